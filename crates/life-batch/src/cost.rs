//! A cost model that estimates running time, so that a long run can call the progress callback at
//! regular intervals without reading a clock.
//!
//! The number of cells alone predicts the time poorly, for three reasons. A row costs at least one
//! 64-bit word, however narrow it is. A wide board has a minimum cost per 64 columns, however few
//! rows it has. And small boards are stepped in groups, with one board per bit of a SIMD vector, so
//! a partly filled group costs as much as a full one.

use life_core::Rule;
use life_core::internal::cost::Costs;

/// Target interval between calls to the progress callback: 50 ms of work on one core.
pub(crate) const PICOSECONDS_BETWEEN_POLLS: u64 = 50_000_000_000;

/// The time to validate a board, pack its cells into bits and unpack them again, expressed as the
/// number of generations that would take equally long.
pub(crate) const GENERATIONS_PER_PACKING: u64 = 16;

const BOARDS_PER_GROUP: u64 = 512;
const PICOSECONDS_PER_GROUP_CELL: u64 = 2_500;
/// Overhead per row when several boards are stepped together as a group. Starting a row takes as
/// long as stepping this many cells.
const GROUP_CELLS_PER_ROW_START: u64 = 3;

const PICOSECONDS_PER_WORD: u64 = 500;
const PICOSECONDS_PER_ROW: u64 = 2_000;
const PICOSECONDS_PER_BOARD: u64 = 50_000;
/// Minimum board height assumed when estimating the time of a generation. A board that is advanced
/// by many generations is first converted to a memory layout made for taller boards. In that
/// layout, having fewer rows than this saves no time.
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
/// The callback is skipped if the work would end before the first call is due. It is also skipped
/// if there are very few generations. The callback can cancel the run, so using it requires a
/// backup copy of the boards. For so few generations, that copy would take almost as long as the
/// work.
pub fn is_short(width: usize, height: usize, count: usize, rule: Rule, generations: u64) -> bool {
    let per_generation =
        picoseconds_per_generation(width, height, count).saturating_mul(relative_cost(rule));
    let total = per_generation.saturating_mul(generations.saturating_add(GENERATIONS_PER_PACKING));
    let fills_words = width >= 64 || is_worth_groups(width, height, count);
    total <= PICOSECONDS_BETWEEN_POLLS || (fills_words && generations <= GENERATIONS_PER_PACKING)
}

/// Size limit, in cells, for boards that are stepped together with one board per bit of a SIMD
/// vector. Larger boards are stepped one at a time. They would not fit in the CPU cache together,
/// and each can fill SIMD vectors on its own.
const MAX_CELLS_FOR_GROUPS: usize = 96 * 96;

/// Returns `true` if it is faster to step `count` boards of this size together, as a group, than
/// one by one.
///
/// When a board is stepped alone, each SIMD lane holds a row of cells. In a group, a vector instead
/// holds the same cell of every board, one board per bit. A group is therefore slower if it has
/// fewer boards than a row has cells.
pub(crate) fn is_worth_groups(width: usize, height: usize, count: usize) -> bool {
    width.saturating_mul(height) <= MAX_CELLS_FOR_GROUPS && count >= width
}
