//! The best way to advance a caller's array. Every front end comes through here.
//!
//! | Route | What it does | It wins |
//! |---|---|---|
//! | packed | packs one board into bits, steps every cell, and unpacks it | in a short run of one board |
//! | batch | the same with a board for each bit, and skips periods in a long run | on many boards, and on small ones |
//! | `auto` | skips the parts of a board that have settled, and whole periods | on a large board, if it is quiet or the run is long |
//!
//! `compare dispatch` times each route, and is where the limits below come from.

use life_core::matrix::Value;

/// Periods are first looked for after about this many generations. A shorter run of a busy board has
/// nothing to skip.
const MIN_GENERATIONS_TO_SKIP: u64 = 1000;

/// Moving a quiet board into `auto` and out again takes as long as about 35 packed generations.
const MIN_GENERATIONS_IF_QUIET: u64 = 40;

/// A smaller board has few quiet parts to skip, and `batch` finds its period twice as soon.
const MIN_CELLS_FOR_AUTO: usize = 512 * 512;

/// A board is quiet if live cells are in at most `MAX_OCCUPIED_SAMPLES` of `SAMPLES` runs of
/// `CELLS_PER_SAMPLE` cells. That is about where `auto` starts in `sparse`.
const SAMPLES: usize = 512;
const CELLS_PER_SAMPLE: usize = 64;
const MAX_OCCUPIED_SAMPLES: usize = 4;

/// `auto` takes boards one at a time, while `batch` gives each thread a board of its own. From this
/// size on, one board keeps all threads busy.
const MIN_CELLS_FOR_AUTO_ON_MANY: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Packed,
    Batch,
    Auto,
}

/// The work that a caller asks for.
#[derive(Clone, Copy)]
pub(super) struct Work<'a, T> {
    pub(super) cells: &'a [T],
    pub(super) board_len: usize,
    /// The number of boards in the result. Several may start from the same cells.
    pub(super) boards: usize,
    pub(super) generations: u64,
    /// The generations from one read of the cells to the next.
    pub(super) stride: u64,
    /// Whether the caller has a poll, and the work is long enough to need it.
    pub(super) must_poll: bool,
}

impl<T: Value> Work<'_, T> {
    /// A feature that is off takes its route away, and `auto` does what is left.
    pub(super) fn route(self) -> Route {
        let has_packed = cfg!(feature = "bitpacked");
        let is_long = self.generations >= MIN_GENERATIONS_TO_SKIP;
        // Reading a busy board costs `auto` as much as the generations that it would skip.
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
        // The odd distance keeps the samples from lying in one column.
        let parts = self.cells.chunks_exact((self.cells.len() / SAMPLES + CELLS_PER_SAMPLE) | 1);
        let dead = [T::from_bit(0); CELLS_PER_SAMPLE];
        let mut occupied = parts.filter(|part| part[..CELLS_PER_SAMPLE] != dead);
        occupied.nth(MAX_OCCUPIED_SAMPLES).is_none()
    }
}
