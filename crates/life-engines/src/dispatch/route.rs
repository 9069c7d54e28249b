//! Chooses the fastest *route* (implementation) for advancing a caller's array. All front ends
//! share this choice.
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

/// Approximate generation at which period detection starts. A shorter run of an active board has
/// nothing to skip.
const MIN_GENERATIONS_TO_SKIP: u64 = 1000;

/// Minimum run length for using `auto` on a mostly empty board. Copying such a board into `auto`
/// and back costs about 35 generations of the packed route.
const MIN_GENERATIONS_IF_QUIET: u64 = 40;

/// Minimum board size for the `auto` route. A smaller board has few inactive regions to skip, and
/// `batch` detects its period in half the time.
const MIN_CELLS_FOR_AUTO: usize = 512 * 512;

/// Sampling parameters for the test of whether a board is *quiet* (mostly empty). It is quiet if at
/// most `MAX_OCCUPIED_SAMPLES` of `SAMPLES` runs of `CELLS_PER_SAMPLE` cells contain a live cell.
/// That is about the density below which `auto` starts with the `sparse` engine.
const SAMPLES: usize = 512;
const CELLS_PER_SAMPLE: usize = 64;
const MAX_OCCUPIED_SAMPLES: usize = 4;

/// Minimum board size for the `auto` route when there are several boards. `auto` processes one
/// board at a time, whereas `batch` gives each thread its own board. From this size on, a single
/// board keeps all threads busy.
const MIN_CELLS_FOR_AUTO_ON_MANY: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Packed,
    Batch,
    Auto,
}

/// The properties of a request that determine its route.
#[derive(Clone, Copy)]
pub(super) struct Work<'a, T> {
    pub(super) cells: &'a [T],
    pub(super) board_len: usize,
    /// The number of boards in the result. Several may start from the same cells.
    pub(super) boards: usize,
    pub(super) generations: u64,
    /// Number of generations between reads of the cells, such as for recording frames.
    pub(super) stride: u64,
    /// Whether the caller gave a progress callback and the run is long enough to need it.
    pub(super) must_poll: bool,
}

impl<T: Value> Work<'_, T> {
    /// Returns the fastest route for this workload. Routes whose Cargo feature is disabled are
    /// skipped, and `Auto` is the fallback.
    pub(super) fn route(self) -> Route {
        let has_packed = cfg!(feature = "bitpacked");
        let is_long = self.generations >= MIN_GENERATIONS_TO_SKIP;
        // If the cells are read too often, reading an active board from `auto` costs as much as the
        // generations that it would skip.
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
