//! Estimates how long boards take, so that long work can poll without a clock.
//!
//! The number of cells is a poor guide. A row costs at least a word however narrow it is, a wide
//! board costs many rows however flat it is, and a group costs the same however few boards it holds.

use life_core::Rule;
use life_core::internal::cost::Costs;

/// A twentieth of a second on one core.
pub(crate) const PICOSECONDS_BETWEEN_POLLS: u64 = 50_000_000_000;

/// Checking, packing and unpacking a cell take about as long as this many generations.
pub(crate) const GENERATIONS_PER_PACKING: u64 = 16;

const BOARDS_PER_GROUP: u64 = 512;
const PICOSECONDS_PER_GROUP_CELL: u64 = 2_500;
/// Starting a row of a group costs as much as this many of its cells.
const GROUP_CELLS_PER_ROW_START: u64 = 3;

const PICOSECONDS_PER_WORD: u64 = 500;
const PICOSECONDS_PER_ROW: u64 = 2_000;
const PICOSECONDS_PER_BOARD: u64 = 50_000;
/// In a long run, a column of words costs as much as this many rows, however short it is.
const MIN_COSTED_ROWS: u64 = 64;

/// How many times as long as B3/S23 a rule takes.
pub(crate) fn slowness(rule: Rule) -> u64 {
    Costs::of(rule).packed_cell.div_ceil(Costs::LIFE.packed_cell)
}

/// The time of one generation of `count` boards under B3/S23.
pub(crate) fn picoseconds_per_generation(width: usize, height: usize, count: usize) -> u64 {
    let has_groups = is_worth_groups(width, height, count);
    let width = width as u64;
    let height = height as u64;
    let count = count as u64;
    if has_groups {
        let group = height * (width + GROUP_CELLS_PER_ROW_START) * PICOSECONDS_PER_GROUP_CELL;
        group.saturating_mul(count.div_ceil(BOARDS_PER_GROUP))
    } else {
        let words = width.div_ceil(64).saturating_mul(height.max(MIN_COSTED_ROWS));
        let board = words
            .saturating_mul(PICOSECONDS_PER_WORD)
            .saturating_add(height.saturating_mul(PICOSECONDS_PER_ROW))
            .saturating_add(PICOSECONDS_PER_BOARD);
        board.saturating_mul(count)
    }
}

/// Whether [`advance_with`](crate::advance_with) does this work in one go, without a poll.
///
/// That is so if it ends before the first poll, or if it takes little longer than a copy of the boards,
/// which an interruption would need.
pub fn is_short(width: usize, height: usize, count: usize, rule: Rule, generations: u64) -> bool {
    let per_generation =
        picoseconds_per_generation(width, height, count).saturating_mul(slowness(rule));
    let total = per_generation.saturating_mul(generations.saturating_add(GENERATIONS_PER_PACKING));
    let fills_words = width >= 64 || is_worth_groups(width, height, count);
    total <= PICOSECONDS_BETWEEN_POLLS || (fills_words && generations <= GENERATIONS_PER_PACKING)
}

/// A group of larger boards would not stay in the cache, and each of them fills vectors by itself.
const MAX_CELLS_FOR_GROUPS: usize = 96 * 96;

/// A board alone puts a row in each lane, and a group a cell of each board. So a group of fewer
/// boards than a row has cells would be the slower.
pub(crate) fn is_worth_groups(width: usize, height: usize, count: usize) -> bool {
    width.saturating_mul(height) <= MAX_CELLS_FOR_GROUPS && count >= width
}
