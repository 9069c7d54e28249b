//! A cost model that estimates running time, so that a long run can call the progress callback at
//! regular intervals without reading a clock.
//!
//! The number of cells alone predicts the time poorly. A row costs at least one word however narrow
//! it is, a wide board has a minimum cost per column of words however few rows it has, and a group
//! costs the same however few boards it holds.

use life_core::Rule;
use life_core::internal::cost::Costs;

/// Target interval between calls to the progress callback: 50 ms of work on one core.
pub(crate) const PICOSECONDS_BETWEEN_POLLS: u64 = 50_000_000_000;

/// Cost of validating, packing and unpacking a board, expressed as a number of generations.
pub(crate) const GENERATIONS_PER_PACKING: u64 = 16;

const BOARDS_PER_GROUP: u64 = 512;
const PICOSECONDS_PER_GROUP_CELL: u64 = 2_500;
/// Fixed overhead per row of a group, expressed as a number of cells.
const GROUP_CELLS_PER_ROW_START: u64 = 3;

const PICOSECONDS_PER_WORD: u64 = 500;
const PICOSECONDS_PER_ROW: u64 = 2_000;
const PICOSECONDS_PER_BOARD: u64 = 50_000;
/// Minimum height that the estimate assumes. In a long run, a column of words costs as much as this
/// many rows even if the board has fewer.
const MIN_COSTED_ROWS: u64 = 64;

/// Returns the cost of a generation under `rule` as a multiple of the cost under Conway's rule
/// (B3/S23), rounded up.
pub(crate) fn relative_cost(rule: Rule) -> u64 {
    Costs::of(rule).packed_cell.div_ceil(Costs::LIFE.packed_cell)
}

/// Returns the estimated time in picoseconds to advance `count` boards by one generation of B3/S23.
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

/// Returns `true` if [`advance_with`](crate::advance_with) would finish this work without calling
/// the progress callback.
///
/// That is the case if the work would end before the first call is due, or if it takes little
/// longer than making the backup of the boards that cancellation requires.
pub fn is_short(width: usize, height: usize, count: usize, rule: Rule, generations: u64) -> bool {
    let per_generation =
        picoseconds_per_generation(width, height, count).saturating_mul(relative_cost(rule));
    let total = per_generation.saturating_mul(generations.saturating_add(GENERATIONS_PER_PACKING));
    let fills_words = width >= 64 || is_worth_groups(width, height, count);
    total <= PICOSECONDS_BETWEEN_POLLS || (fills_words && generations <= GENERATIONS_PER_PACKING)
}

/// Maximum cells per board for bit-sliced groups. A group of larger boards would not fit in the CPU
/// cache, and a larger board fills SIMD vectors on its own.
const MAX_CELLS_FOR_GROUPS: usize = 96 * 96;

/// Returns `true` if `count` boards of this size are faster as a bit-sliced group than one by one.
///
/// A single board processes a row per SIMD lane, whereas a group processes one cell of each board.
/// A group is therefore slower if it has fewer boards than a row has cells.
pub(crate) fn is_worth_groups(width: usize, height: usize, count: usize) -> bool {
    width.saturating_mul(height) <= MAX_CELLS_FOR_GROUPS && count >= width
}
