//! Chooses the fastest of three implementations, called *routes*, for advancing boards that are
//! stored in a caller's array. All front ends share this choice.
//!
//! | Route | Method | Fastest for |
//! |---|---|---|
//! | packed | packs a board into bits, and steps every cell | a short run of one board |
//! | batch | steps many boards at once, one per bit of a SIMD vector | many or small boards |
//! | `auto` | skips inactive regions | large boards (mostly empty, or long runs) |
//!
//! In a long run, the batch and `auto` routes also skip ahead once a board starts to repeat.
//!
//! The thresholds in this module come from the `compare dispatch` benchmark, which times each
//! route.

use life_core::matrix::Value;

/// Minimum number of generations for a run to count as long. After about this many, the engines
/// start to check whether the board repeats, so that they can skip whole periods. A shorter run
/// must compute every generation.
const MIN_GENERATIONS_TO_SKIP: u64 = 1000;

/// A mostly empty board uses the `auto` engine only if it is advanced by at least this many
/// generations. Copying the board into `auto` and back costs as much as stepping every cell for
/// about 35 generations with [`Route::Packed`].
const MIN_GENERATIONS_IF_QUIET: u64 = 40;

/// Minimum size, in cells, at which a single board uses the `auto` engine. A smaller board has few
/// inactive regions for `auto` to skip. Also, [`Route::Batch`] is twice as fast as `auto` at
/// detecting that a smaller board repeats.
const MIN_CELLS_FOR_AUTO: usize = 512 * 512;

/// Number of samples taken to test whether a board is mostly empty. Each sample is
/// `CELLS_PER_SAMPLE` consecutive cells. The board counts as mostly empty if at most
/// `MAX_OCCUPIED_SAMPLES` samples contain a live cell. These numbers are chosen so that the test
/// accepts roughly the same boards that `auto` would start on the `sparse` engine.
const SAMPLES: usize = 512;
const CELLS_PER_SAMPLE: usize = 64;
const MAX_OCCUPIED_SAMPLES: usize = 4;

/// Minimum board size, in cells, for using the `auto` engine when there are several boards. The
/// `batch` implementation gives each thread its own board. `auto` processes one board at a time, so
/// each board must be large enough to keep all threads busy.
const MIN_CELLS_FOR_AUTO_ON_MANY: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Packed,
    Batch,
    Auto,
}

/// A summary of a request to advance boards, used to choose the fastest implementation for it.
#[derive(Clone, Copy)]
pub(super) struct Work<'a, T> {
    pub(super) cells: &'a [T],
    pub(super) board_len: usize,
    /// The number of output boards. This can exceed the number of boards in `cells`, because
    /// several outputs may start from the same input board.
    pub(super) boards: usize,
    pub(super) generations: u64,
    /// Number of generations between the intermediate states that the caller reads, for example to
    /// record them as frames.
    pub(super) stride: u64,
    /// Whether the caller gave a progress callback and the run is long enough to need it.
    pub(super) must_poll: bool,
}

impl<T: Value> Work<'_, T> {
    /// Returns the fastest implementation for this workload among those whose Cargo features are
    /// enabled. `Route::Auto` is the fallback.
    pub(super) fn route(self) -> Route {
        let has_packed = cfg!(feature = "bitpacked");
        let is_long = self.generations >= MIN_GENERATIONS_TO_SKIP;
        // In a long run, the `auto` engine can save time by skipping ahead once the board repeats.
        // But the cells must be copied out of it every `stride` generations, so with a small
        // `stride` the copying cancels out the saving.
        let can_skip = is_long && self.stride >= MIN_GENERATIONS_IF_QUIET;
        if has_packed && self.is_large() && (can_skip || self.is_quiet_for_long_enough()) {
            Route::Auto
        } else if has_packed && self.boards == 1 && !is_long && !self.must_poll {
            Route::Packed
        } else if cfg!(feature = "batch") {
            Route::Batch
        } else {
            Route::Auto
        }
    }

    fn is_large(self) -> bool {
        match self.boards {
            0 => false,
            1 => self.board_len >= MIN_CELLS_FOR_AUTO,
            _ => self.board_len >= MIN_CELLS_FOR_AUTO_ON_MANY,
        }
    }

    fn is_quiet_for_long_enough(self) -> bool {
        if self.generations < MIN_GENERATIONS_IF_QUIET {
            return false;
        }
        // An odd spacing keeps the samples from all falling in the same column.
        let parts = self.cells.chunks_exact((self.cells.len() / SAMPLES + CELLS_PER_SAMPLE) | 1);
        let dead = [T::from_bit(0); CELLS_PER_SAMPLE];
        let mut occupied = parts.filter(|part| part[..CELLS_PER_SAMPLE] != dead);
        occupied.nth(MAX_OCCUPIED_SAMPLES).is_none()
    }
}
