//! Steps many boards of one size in one call, for search programs and training data.
//!
//! A small board cannot fill a vector with one of its rows. So the boards are laid over one
//! another instead, and a vector holds the same cell of 256 or 512 of them, a board for each bit:
//!
//! ```text
//!    board 0    board 1    board 2              cell 0    cell 1    cell 2
//!    a b c      j k l      s t u        ->      a j s     b k t     c l u    ...
//!    d e f      m n o      v w x
//! ```
//!
//! Every neighbour is then a whole vector, and `life-kernel`'s circuit steps all those boards with
//! the instructions that one would take. Such a *group* is packed, taken through all its
//! generations and unpacked while it stays in the cache, and each thread works on a group of its
//! own. So the working memory does not grow with the number of boards.
//!
//! [`advance`] gives the last generation. A [`Run`] gives every frame, its populations, or when each
//! board settles, and can have a rule for each board.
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

/// For the other crates of this workspace. Nothing here is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::cost::is_short;
    pub use crate::pairing::Axis;
}

/// Advances each of `boards` by `generations`. They lie one after another, each row after row, and
/// all have the size, edges and rule of `config`. The cells are of any integer type, or `bool`.
/// In a long run, boards that have begun to repeat skip whole periods.
///
/// # Errors
/// `InvalidInput` if the length is not a whole number of boards, and with the board, row and column
/// for a value other than 0 and 1; `Unsupported` for the plane; and `MemoryLimit` if the working
/// memory for one board is over the limit. Every board is then untouched.
pub fn advance<T: Value>(boards: &mut [T], config: &Config, generations: u64) -> Result<()> {
    advance_on(Kernel::best(), boards, config, generations)
}

/// [`advance`] from one slice into another, which spares a copy.
///
/// # Errors
/// As for [`advance`], and `InvalidInput` if the lengths differ. `to` is then untouched.
pub fn advance_into<T: Value>(
    from: &[T],
    to: &mut [T],
    config: &Config,
    generations: u64,
) -> Result<()> {
    if from.len() != to.len() {
        let message = format!("the boards have {} cells, and the result {}", from.len(), to.len());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    Run::new(config, generations).last(from, to, &mut |_| ControlFlow::Continue(()))
}

/// [`advance`] with a callback that can cancel it.
///
/// Long work calls `poll` as a [`Run`] does, and needs a bit for each cell, to be undone from.
/// Short work is done as by [`advance`], and ends without a poll.
///
/// # Errors
/// As for [`advance`], and `Interrupted` if `poll` breaks. Every board is then as it was.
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

/// [`advance`], on a kernel of the caller's choice.
///
/// # Errors
/// As for [`advance`].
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
