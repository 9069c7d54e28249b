//! Advances many boards of the same size in one call, for search programs and training data.
//!
//! A row of a small board is too short to fill a SIMD vector. So the boards are bit-sliced instead:
//! a vector holds the same cell of 256 or 512 boards, one board per bit:
//!
//! ```text
//!    board 0    board 1    board 2              cell 0    cell 1    cell 2
//!    a b c      j k l      s t u        ->      a j s     b k t     c l u    ...
//!    d e f      m n o      v w x
//! ```
//!
//! Each neighbour of a cell is then a whole vector, and the bitwise circuit in `life-kernel` steps
//! all the boards with the instructions that a single board would take. Such a set of boards is
//! called a *group*. A group is packed, advanced through all its generations and unpacked while it
//! stays in the CPU cache, and each thread works on its own group. The working memory therefore
//! does not grow with the number of boards.
//!
//! [`advance`] computes the last generation only. A [`Run`] can also record intermediate
//! generations or their populations, find when each board becomes periodic, and use a different
//! rule for each board.
//!
//! ```
//! # mod life_engines { pub use life_batch as batch; pub use life_core::*; }
//! use life_engines::{Config, Edges};
//!
//! let blinker = [0u8, 1, 0, 0, 1, 0, 0, 1, 0];
//! let mut boards = blinker.repeat(1000);
//! life_engines::batch::advance(&mut boards, &Config::board(3, 3, Edges::Dead), 5)?;
//! assert_eq!(boards, [0, 0, 0, 1, 1, 1, 0, 0, 0].repeat(1000));
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod checks;
mod cost;
mod cycles;
mod group;
mod pairing;
mod places;
mod plan;
mod run;
mod settle;
mod shared;
mod threads;
mod undo;
mod work_queue;
mod worker;

use std::ops::ControlFlow;

use life_core::matrix::Value;
use life_core::{Config, Error, ErrorKind, Poll, Result, check};
pub use life_kernel::Kernel;
pub use run::Run;
pub use settle::Fate;

use crate::checks::check_boards;

/// Internal items for the other crates of this workspace. They are not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::cost::is_short;
    pub use crate::pairing::Axis;
}

/// Advances each board in `boards` by `generations`, in place.
///
/// The boards are stored consecutively, each in row-major order, and all have the size, edges and
/// rule of `config`. The cells may be of any integer type, or `bool`. In a long run, boards that
/// have become periodic skip whole periods.
///
/// # Errors
/// - `InvalidInput` if the length is not a whole number of boards, or if a cell is neither 0 nor 1.
///   For an invalid cell, the message gives its board, row and column.
/// - `Unsupported` if `config` describes the unbounded plane.
/// - `MemoryLimit` if the working memory for one board exceeds the memory limit.
///
/// After an error, every board is unchanged.
pub fn advance<T: Value>(boards: &mut [T], config: &Config, generations: u64) -> Result<()> {
    advance_on(Kernel::best(), boards, config, generations)
}

/// Advances the boards in `from` as [`advance`] does, but writes the result to `to`. This saves a
/// copy when the input must be kept.
///
/// # Errors
/// Returns the errors of [`advance`], or `InvalidInput` if the slices differ in length. After an
/// error, `to` is unchanged.
pub fn advance_into<T: Value>(
    from: &[T],
    to: &mut [T],
    config: &Config,
    generations: u64,
) -> Result<()> {
    if from.len() != to.len() {
        let message =
            format!("the input has {} cells, but the output has {}", from.len(), to.len());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    Run::new(config, generations).last(from, to, &mut |_| ControlFlow::Continue(()))
}

/// Advances the boards as [`advance`] does, with a callback that can cancel the run.
///
/// A long run calls `poll` about twenty times a second, as described for [`Run`]. It also backs up
/// the boards, at one bit per cell, so that it can restore them if it is cancelled. A short run
/// finishes without calling `poll`.
///
/// # Errors
/// Returns the errors of [`advance`], or `Interrupted` if `poll` cancels the run. After an error,
/// every board is unchanged.
pub fn advance_with<T: Value>(
    boards: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    let (width, height, _) = check::board(config)?;
    let count = boards.len() / width / height;
    if count == 0 || cost::is_short(width, height, count, config.rule(), generations) {
        return advance(boards, config, generations);
    }
    let kernel = Kernel::best();
    check_boards(kernel, boards, width, height)?;
    undo::on_failure(kernel, boards, config, |boards, config| {
        Run::new(config, generations).in_place(boards, poll)
    })
}

/// Advances the boards as [`advance`] does, using the given SIMD kernel.
///
/// # Errors
/// Returns the same errors as [`advance`].
pub fn advance_on<T: Value>(
    kernel: Kernel,
    boards: &mut [T],
    config: &Config,
    generations: u64,
) -> Result<()> {
    let (width, height, _) = check::board(config)?;
    check_boards(kernel, boards, width, height)?;
    let run = Run::new(config, generations).with_kernel(kernel);
    run.in_place(boards, &mut |_| ControlFlow::Continue(()))
}
