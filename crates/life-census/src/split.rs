//! Cuts cells that repeat into the smallest parts that each behave alone as they do together.
//!
//! Live cells that touch belong together, and so does a cell with its parents. That leaves
//! *pieces*, which meet only around dead cells. There, one piece may be keeping another from giving
//! birth. Each such *site* is a condition on how the pieces are grouped, and a small search finds
//! the most groups that meet them all.

use life_core::{Point, Rule};

use crate::cells::{Groups, square};
use crate::course::REACH;
use crate::orbit::Orbit;

/// After trying this many groupings, the search takes the best so far.
const MAX_TRIES: usize = 10_000;

/// The piece of each live neighbour of a dead cell that stays dead.
type Site = Vec<usize>;

/// The cells of each phase.
type Part = Vec<Vec<Point>>;

pub(crate) fn split(orbit: &Orbit, rule: Rule) -> Vec<Part> {
    let phases = number_cells(orbit);
    let (piece_of, piece_count) = pieces(orbit, &phases).numbered();
    let sites = sites(&phases, &piece_of);
    let (part_of, part_count) = best_grouping(piece_count, &sites, rule).numbered();

    let mut parts = vec![vec![Vec::new(); orbit.phases.len()]; part_count];
    for (index, phase) in phases.iter().enumerate() {
        for (number, &cell) in (phase.first_number..).zip(phase.cells) {
            parts[part_of[piece_of[number]]][index].push(cell);
        }
    }
    parts
}

/// The cells of all phases are numbered in one series.
struct Phase<'a> {
    cells: &'a [Point],
    first_number: usize,
}

impl Phase<'_> {
    /// It looks only at later cells, since each pair needs to be found just once.
    fn has_another_piece_in_reach(&self, index: usize, piece_of: &[usize]) -> bool {
        let cell = self.cells[index];
        let own_piece = piece_of[self.first_number + index];
        let later = self.cells[index..].iter().zip(&piece_of[self.first_number + index..]);
        let mut in_near_rows = later.take_while(|(other, _)| other.y <= cell.y + REACH);
        in_near_rows.any(|(other, &piece)| piece != own_piece && (other.x - cell.x).abs() <= REACH)
    }

    /// The numbers of the cells in the 3×3 around `place`.
    fn around(&self, place: Point) -> impl Iterator<Item = usize> {
        let first = self.cells.partition_point(|cell| cell.y < place.y - 1);
        let rows =
            (first..).zip(&self.cells[first..]).take_while(move |(_, cell)| cell.y <= place.y + 1);
        let near = rows.filter(move |(_, cell)| (cell.x - place.x).abs() <= 1);
        near.map(|(index, _)| self.first_number + index)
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

fn pieces(orbit: &Orbit, phases: &[Phase<'_>]) -> Groups {
    let mut groups = Groups::new(orbit.phases.iter().map(Vec::len).sum());
    for (index, phase) in phases.iter().enumerate() {
        let live_cells = (phase.first_number..).zip(phase.cells.iter().copied());
        // After the last phase comes the first, in its new place.
        let next = &phases[(index + 1) % phases.len()];
        let children = (next.first_number..).zip(orbit.cells_at(index as i64 + 1));
        for (number, place) in live_cells.chain(children) {
            phase.around(place).for_each(|neighbour| groups.join(number, neighbour));
        }
    }
    groups
}

/// Around a live or a newborn cell there is only one piece, so no such place is among these.
fn sites(phases: &[Phase<'_>], piece_of: &[usize]) -> Vec<Site> {
    let mut sites = Vec::new();
    for phase in phases {
        for (index, &cell) in phase.cells.iter().enumerate() {
            if !phase.has_another_piece_in_reach(index, piece_of) {
                continue;
            }
            for place in square(cell, 1) {
                let mut site: Site = phase.around(place).map(|number| piece_of[number]).collect();
                site.sort_unstable();
                if site.first() != site.last() {
                    sites.push(site);
                }
            }
        }
    }
    sites.sort_unstable();
    sites.dedup();
    sites
}

/// Starts with each piece alone. While a group would give birth at a site, it is joined with
/// another that is there, in each possible way.
fn best_grouping(piece_count: usize, sites: &[Site], rule: Rule) -> Groups {
    let mut best = Groups::new(piece_count);
    (1..piece_count).for_each(|piece| best.join(0, piece));
    let mut best_count = 1;

    let mut open = vec![(Groups::new(piece_count), piece_count)];
    for _ in 0..MAX_TRIES + piece_count {
        let Some((mut groups, count)) = open.pop() else { break };
        if count <= best_count {
            continue;
        }
        let conflicts = sites.iter().filter_map(|site| Conflict::at(site, &mut groups, rule));
        let Some(conflict) = conflicts.min_by_key(|conflict| conflict.others.len()) else {
            best = groups;
            best_count = count;
            continue;
        };
        for other in conflict.others {
            let mut joined = groups.clone();
            joined.join(conflict.group, other);
            open.push((joined, count - 1));
        }
    }
    best
}

/// A group that alone would give birth at a site, and the other groups there.
struct Conflict {
    group: usize,
    others: Vec<usize>,
}

impl Conflict {
    fn at(site: &Site, groups: &mut Groups, rule: Rule) -> Option<Self> {
        let mut neighbours: Vec<usize> = site.iter().map(|&piece| groups.leader(piece)).collect();
        neighbours.sort_unstable();
        let mut by_group = neighbours.chunk_by(|a, b| a == b);
        let group = by_group.find(|cells| rule.next(false, cells.len() as u8))?[0];
        neighbours.dedup();
        neighbours.retain(|&other| other != group);
        Some(Self { group, others: neighbours })
    }
}
