//! Finds the horizontal runs of live cells in a pattern that has too many cells to iterate over,
//! but few runs.
//!
//! For example, a line of 2^40 cells is a single run, and its quadtree has about 40 distinct nodes.
//! A short RLE file can describe such a pattern, and without this module it could be read but not
//! written back.

use std::collections::HashMap;

use life_core::internal::ones;
use life_core::tree::Square;
use life_core::{Pattern, Point, Result};

/// Minimum number of live cells for which a quadtree is used to find the horizontal runs. A smaller
/// pattern is scanned directly, which takes less than a second.
const MIN_POPULATION: u128 = 1 << 26;

/// Maximum number of 64-cell words to search for a long horizontal run of live cells. The pattern
/// may be too large to search in full. If its first words have no long run, a quadtree is unlikely
/// to save time, so none is built.
const SAMPLED_WORDS: usize = 1 << 20;

const LEFT_COLUMN: u64 = u64::from_le_bytes([1; 8]);

/// An index into `LongRuns::squares`, or `None` for an empty quadtree node.
type Id = Option<usize>;

pub(super) struct LongRuns {
    /// The quadtree's nodes. Children come before their parents, and the root is last.
    squares: Vec<Square<usize>>,
    level: u32,
}

impl LongRuns {
    /// Builds the quadtree of `cells`. Returns `None` if the pattern is small, or if a sample of it
    /// has no long horizontal run of live cells. In those cases it is faster to scan the cells
    /// directly.
    pub(super) fn of(cells: &Pattern) -> Result<Option<Self>> {
        let is_long_run = |(_, bits): (Point, u64)| bits.trailing_ones() >= 32;
        if cells.population() < MIN_POPULATION
            || !cells.words().take(SAMPLED_WORDS).any(is_long_run)
        {
            return Ok(None);
        }
        let mut squares = Vec::new();
        let root = cells.fold(Point::ORIGIN, |square| -> Result<usize> {
            squares.push(square);
            Ok(squares.len() - 1)
        })?;
        Ok(root.map(|(level, _)| Self { squares, level }))
    }

    pub(super) fn count(&self) -> u128 {
        let mut runs: Vec<u128> = Vec::with_capacity(self.squares.len());
        let mut known_joins = HashMap::new();
        for square in &self.squares {
            runs.push(match *square {
                Square::Leaf(bits) => (bits & !(bits << 1 & !LEFT_COLUMN)).count_ones().into(),
                Square::Branch { children: children @ [nw, ne, sw, se], .. } => {
                    let apart: u128 = children.iter().flatten().map(|&child| runs[child]).sum();
                    let north = self.joins(nw, ne, &mut known_joins);
                    let south = self.joins(sw, se, &mut known_joins);
                    apart - north - south
                }
            });
        }
        runs.last().copied().unwrap_or(0)
    }

    /// Returns the number of rows in which a horizontal run of live cells crosses from the quadtree
    /// node `west` into the adjacent node `east`. Results are memoized in `known`.
    fn joins(&self, west: Id, east: Id, known: &mut HashMap<(usize, usize), u128>) -> u128 {
        let (Some(west), Some(east)) = (west, east) else { return 0 };
        if let (Square::Leaf(left), Square::Leaf(right)) = (self.squares[west], self.squares[east])
        {
            return (left >> 7 & right & LEFT_COLUMN).count_ones().into();
        }
        if let Some(&joins) = known.get(&(west, east)) {
            return joins;
        }
        let mut joins = 0;
        for half in 0..2 {
            let [_, left] = self.pair(west, half);
            let [right, _] = self.pair(east, half);
            joins += self.joins(left, right, known);
        }
        known.insert((west, east), joins);
        joins
    }

    /// Returns the west and east children in the upper (`half` = 0) or lower (`half` = 1) half of a
    /// node.
    fn pair(&self, id: usize, half: usize) -> [Id; 2] {
        match self.squares[id] {
            Square::Branch { children, .. } => [children[2 * half], children[2 * half + 1]],
            Square::Leaf(_) => [None; 2],
        }
    }

    /// Calls `visit` with the start and length of each horizontal run of live cells, in row-major
    /// order. A run may be reported in several adjacent pieces.
    pub(super) fn visit(&self, visit: &mut dyn FnMut(Point, u64) -> Result<()>) -> Result<()> {
        let root = self.squares.len() - 1;
        let corner = -(1i128 << (self.level - 1));
        self.visit_live_rows(&[root], self.level, 0, &mut |y| {
            self.visit_row(Some(root), 0, y, &mut |x, len| {
                visit(Point::checked(corner + x, corner + y)?, len)
            })
        })
    }

    /// Scans the 2^`level` rows that start at `top`, and calls `visit` with the y coordinate of
    /// each one that may have live cells. `ids` lists the non-empty quadtree nodes that cover those
    /// rows, without duplicates.
    fn visit_live_rows(
        &self,
        ids: &[usize],
        level: u32,
        top: i128,
        visit: &mut dyn FnMut(i128) -> Result<()>,
    ) -> Result<()> {
        let Some(&first) = ids.first() else { return Ok(()) };
        if let Square::Leaf(_) = self.squares[first] {
            return (top..top + 8).try_for_each(visit);
        }
        for half in 0..2 {
            let mut children: Vec<usize> =
                ids.iter().flat_map(|&id| self.pair(id, half)).flatten().collect();
            children.sort_unstable();
            children.dedup();
            let top = top + ((half as i128) << (level - 1));
            self.visit_live_rows(&children, level - 1, top, visit)?;
        }
        Ok(())
    }

    fn visit_row(
        &self,
        id: Id,
        left: i128,
        y: i128,
        visit: &mut dyn FnMut(i128, u64) -> Result<()>,
    ) -> Result<()> {
        let Some(id) = id else { return Ok(()) };
        match self.squares[id] {
            Square::Leaf(bits) => {
                let row = (bits >> (y % 8 * 8)) & 0xff;
                for x in ones(row) {
                    visit(left + x as i128, 1)?;
                }
                Ok(())
            }
            Square::Branch { .. } if self.row_is_all(false, Some(id), y) => Ok(()),
            Square::Branch { level, .. } if self.row_is_all(true, Some(id), y) => {
                visit(left, 1 << level)
            }
            Square::Branch { level, .. } => {
                let [west, east] = self.pair(id, half_of(y, level));
                self.visit_row(west, left, y, visit)?;
                self.visit_row(east, left + (1 << (level - 1)), y, visit)
            }
        }
    }

    fn row_is_all(&self, alive: bool, id: Id, y: i128) -> bool {
        let Some(id) = id else { return !alive };
        match self.squares[id] {
            Square::Leaf(bits) => (bits >> (y % 8 * 8)) as u8 == if alive { u8::MAX } else { 0 },
            Square::Branch { level, .. } => {
                let [west, east] = self.pair(id, half_of(y, level));
                self.row_is_all(alive, west, y) && (west == east || self.row_is_all(alive, east, y))
            }
        }
    }
}

fn half_of(y: i128, level: u32) -> usize {
    (y >> (level - 1) & 1) as usize
}
