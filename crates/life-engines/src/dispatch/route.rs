//! Chooses the fastest *route* (implementation) for advancing boards that are stored in a caller's
//! array. All front ends, such as the language bindings, share this choice.
//!
//! | Route | Method | Fastest for |
//! |---|---|---|
//! | packed | packs a board into bits, and steps every cell | a short run of one board |
//! | batch | bit-slices the boards, and skips periods in a long run | many or small boards |
//! | `auto` | skips inactive regions and periods | large boards (mostly empty, or long runs) |
//!
//! The thresholds in this module come from the `compare dispatch` benchmark, which times each
//! route.

use life_core::matrix::Value;

/// Approximate number of generations after which the engines start to check whether a board
/// repeats, so that they can skip whole periods. In a shorter run of a busy board, no work can be
/// skipped.
const MIN_GENERATIONS_TO_SKIP: u64 = 1000;

/// Minimum number of generations for which a mostly empty board is given to the `auto` engine.
/// Copying such a board into `auto` and back takes as long as about 35 generations of
/// [`Route::Packed`], which steps every cell.
const MIN_GENERATIONS_IF_QUIET: u64 = 40;

/// Minimum number of cells for which a single board is given to the `auto` engine. A smaller board
/// has few inactive regions for `auto` to skip, and the `batch` implementation detects its period
/// in half the time that `auto` takes.
const MIN_CELLS_FOR_AUTO: usize = 512 * 512;

/// Number of samples taken to test whether a board is *quiet* (mostly empty). Each sample is
/// `CELLS_PER_SAMPLE` consecutive cells, and the board is quiet if at most `MAX_OCCUPIED_SAMPLES`
/// samples contain a live cell. That is about the density below which `auto` starts with the
/// `sparse` engine.
const SAMPLES: usize = 512;
const CELLS_PER_SAMPLE: usize = 64;
const MAX_OCCUPIED_SAMPLES: usize = 4;

/// Minimum number of cells per board for which several boards are given to the `auto` engine.
/// `auto` processes one board at a time, whereas the `batch` implementation gives each thread its
/// own board. A board must be this large to keep all threads busy on its own.
const MIN_CELLS_FOR_AUTO_ON_MANY: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Packed,
    Batch,
    Auto,
}

/// A request to advance boards, reduced to the properties that determine which [`Route`]
/// (implementation) is fastest.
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
    /// Returns the fastest route (implementation) for this workload. Routes whose Cargo feature is
    /// disabled are not considered, and `Route::Auto` is the fallback.
    pub(super) fn route(self) -> Route {
        let has_packed = cfg!(feature = "bitpacked");
        let is_long = self.generations >= MIN_GENERATIONS_TO_SKIP;
        // `auto` can skip whole periods in a long run, but the cells must be copied out of it every
        // `stride` generations. If that is too frequent, copying a busy board takes as long as
        // computing the skipped generations would.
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
