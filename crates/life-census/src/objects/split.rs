//! Splits a periodic pattern into the smallest objects that behave the same in isolation.
//!
//! First, the live cells are joined into *pieces*. Each cell is joined to the live cells that touch
//! it, both in its own generation and in the previous one.
//!
//! Pieces can interact only at a dead cell between them, where one piece may prevent a birth that
//! another would cause. Such a cell is called a *site*. A [search](crate::objects::grouping) then
//! divides the pieces into as many groups as possible, such that no group on its own causes a birth
//! at a site.

use life_core::internal::Block;
use life_core::{Point, Rule};

use crate::cells::{REACH, UnionFind, relative_to, square};
use crate::objects::grouping::{Neighbour, Site, best_grouping};
use crate::objects::orbit::Orbit;

/// Splits the periodic pattern `orbit` into independent objects. Calls `found` once per object,
/// with that object's live cells in each generation of the period.
pub(crate) fn split(orbit: &Orbit, rule: Rule, mut found: impl FnMut(&[Vec<Point>])) {
    let phases = number_cells(orbit);
    let (piece_of, piece_count) = pieces(orbit, &phases).numbered();
    if piece_count == 1 {
        return found(&orbit.phases);
    }
    let sites = sites(&phases, &piece_of, rule);
    let (part_of, _) = best_grouping(piece_count, sites, rule).numbered();

    let part_of_cell = |&number: &usize| part_of[piece_of[number]];
    let mut numbers: Vec<usize> = (0..piece_of.len()).collect();
    numbers.sort_by_key(part_of_cell);
    let mut part = vec![Vec::new(); phases.len()];
    for in_one_part in numbers.chunk_by(|a, b| part_of_cell(a) == part_of_cell(b)) {
        part.iter_mut().for_each(Vec::clear);
        for &number in in_one_part {
            let index = phases.partition_point(|phase| phase.first_number <= number) - 1;
            part[index].push(phases[index].cells[number - phases[index].first_number]);
        }
        found(&part);
    }
}

/// The live cells of one generation of a periodic pattern. The cells of all generations in the
/// period are numbered consecutively, and `cells[0]` has the number `first_number`.
struct Phase<'a> {
    cells: &'a [Point],
    first_number: usize,
}

/// A forward-only cursor that finds the live cells around a position. Queries must be made in
/// row-major order.
struct Sweep<'a> {
    phase: &'a Phase<'a>,
    /// A query searches three adjacent rows. For each of them, this is the index in `phase.cells`
    /// at which the next query resumes.
    next: [usize; 3],
}

impl<'a> Sweep<'a> {
    fn new(phase: &'a Phase<'a>) -> Self {
        Self { phase, next: [0; 3] }
    }

    /// Calls `found` for each live cell in the 3×3 square centred on `place`, in row-major order.
    /// `found` receives the cell's number, which is `self.phase.first_number` plus its index in
    /// `self.phase.cells`.
    fn around(&mut self, place: Point, found: impl FnMut(usize)) {
        self.in_three_rows(Point::new(place.x, place.y - 1), 1, found);
    }

    /// Returns `true` if live cell `number` is close enough to interact with a cell of another
    /// piece. A piece is a connected set of live cells, and `piece_of` maps each cell's number to
    /// its piece.
    ///
    /// Only the cell's own row and the two rows below are searched. A pair of cells in different
    /// rows is therefore found from the upper one.
    fn finds_a_later_piece(&mut self, number: usize, piece_of: &[usize]) -> bool {
        let cell = self.phase.cells[number - self.phase.first_number];
        let mut is_found = false;
        self.in_three_rows(cell, REACH, |near| is_found |= piece_of[near] != piece_of[number]);
        is_found
    }

    /// Calls `found` for each live cell in rows `top.y` to `top.y + 2` that is at most `reach`
    /// columns from `top.x`. `found` receives the cell's number, which is `self.phase.first_number`
    /// plus its index in `self.phase.cells`.
    fn in_three_rows(&mut self, top: Point, reach: i64, mut found: impl FnMut(usize)) {
        let cells = self.phase.cells;
        for (y, next) in (top.y..).zip(&mut self.next) {
            let first = Point::new(top.x - reach, y);
            let last = Point::new(top.x + reach, y);
            *next += cells[*next..].iter().take_while(|&&cell| cell < first).count();
            let count = cells[*next..].iter().take_while(|&&cell| cell <= last).count();
            (*next..*next + count).for_each(|index| found(self.phase.first_number + index));
        }
    }
}

fn number_cells(orbit: &Orbit) -> Vec<Phase<'_>> {
    let mut phases = Vec::new();
    let mut first_number = 0;
    for cells in &orbit.phases {
        phases.push(Phase { cells, first_number });
        first_number += cells.len();
    }
    phases
}

fn pieces(orbit: &Orbit, phases: &[Phase<'_>]) -> UnionFind {
    let mut groups = UnionFind::new(orbit.cell_count());
    for (index, phase) in phases.iter().enumerate() {
        let mut sweep = Sweep::new(phase);
        for (number, &cell) in (phase.first_number..).zip(phase.cells) {
            sweep.around(cell, |neighbour| groups.join(number, neighbour));
        }
        // Join each cell of the next generation to its parents in this one. The last generation of
        // the period is followed by the first, which `cells_at` shifts by the distance that the
        // pattern moves in one period.
        let next = &phases[(index + 1) % phases.len()];
        let mut sweep = Sweep::new(phase);
        for (number, child) in (next.first_number..).zip(orbit.cells_at(index as i64 + 1)) {
            sweep.around(child, |parent| groups.join(number, parent));
        }
    }
    groups
}

/// Returns the distinct *sites* at which pieces interact. A piece is a connected set of live cells.
/// A site is a dead cell where one piece prevents a birth that another piece would cause on its
/// own.
///
/// A cell that is alive, or about to be born, is never a site. Such a cell connects all its live
/// neighbours into one piece, because pieces extend across generations.
fn sites(phases: &[Phase<'_>], piece_of: &[usize], rule: Rule) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut numbers = Vec::new();
    let mut neighbours = Vec::new();
    for phase in phases {
        let mut sweeps = [0; 9].map(|_| Sweep::new(phase));
        let mut within_reach = Sweep::new(phase);
        for (number, &cell) in (phase.first_number..).zip(phase.cells) {
            if !within_reach.finds_a_later_piece(number, piece_of) {
                continue;
            }
            for (place, sweep) in square(cell, 1).zip(&mut sweeps) {
                numbers.clear();
                sweep.around(place, |near| numbers.push(near));
                // The loop may reach `place` from several adjacent live cells. To avoid duplicates,
                // process it only when `cell` is the first of them in row-major order.
                if numbers[0] != number {
                    continue;
                }
                neighbours.clear();
                for &near in &numbers {
                    let offset = relative_to(phase.cells[near - phase.first_number], place);
                    let piece = piece_of[near] as u32;
                    neighbours.push(Neighbour { piece, place: Block::bit(offset.x, offset.y) });
                }
                sites.extend(Site::new(&neighbours, rule));
            }
        }
    }
    sites.sort_unstable();
    sites.dedup();
    sites
}
