//! The best way to advance a caller's array. Every front end comes through here.
//!
//! | Route | What it does | It wins |
//! |---|---|---|
//! | packed | packs one board into bits, steps every cell, and unpacks it | in a short run of one board |
//! | batch | the same with a board for each bit, and skips periods in a long run | on many boards, and on small ones |
//! | `auto` | skips the parts of a board that have settled, and whole periods | in a long run of a large board |
//!
//! `compare front-door` times each route, and is where the limits below come from.

/// Moving the cells into `auto` and out again takes as long as about 200 packed generations, and
/// it first looks for a period after 1024. Before that it gains only on a quiet board.
const MIN_GENERATIONS_TO_SKIP: u64 = 1000;

/// `auto` uses `sparse` from 256 cells a side. On a smaller board it can only skip periods, which
/// `batch` does with less set-up.
const MIN_CELLS_FOR_AUTO: usize = 256 * 256;

/// `auto` takes boards one at a time, while `batch` gives each thread a board of its own. From this
/// size on, one board keeps all threads busy.
const MIN_CELLS_FOR_AUTO_ON_MANY: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Packed,
    Batch,
    Auto,
}

/// What is asked for.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) boards: usize,
    pub(super) cells_per_board: usize,
    pub(super) generations: u64,
    /// Whether the caller has a poll, and the work is long enough to need it.
    pub(super) must_poll: bool,
}

impl Work {
    /// A feature that is off takes its route away, and `auto` does what is left.
    pub(super) fn route(self) -> Route {
        let least_cells =
            if self.boards == 1 { MIN_CELLS_FOR_AUTO } else { MIN_CELLS_FOR_AUTO_ON_MANY };
        let is_long = self.generations >= MIN_GENERATIONS_TO_SKIP;
        let has_packed = cfg!(feature = "bitpacked");
        if has_packed && self.boards == 1 && !is_long && !self.must_poll {
            Route::Packed
        } else if has_packed && is_long && self.cells_per_board >= least_cells {
            Route::Auto
        } else if cfg!(feature = "batch") {
            Route::Batch
        } else {
            Route::Auto
        }
    }
}
