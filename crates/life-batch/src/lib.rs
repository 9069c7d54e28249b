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

use life_core::internal::rows;
use life_core::matrix::Value;
use life_core::{Config, Error, ErrorKind, Poll, Result, check};
pub use life_kernel::Kernel;
pub use run::Run;
pub use settle::Fate;

/// For the other crates of this workspace. Nothing here is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::cost::is_short;
    pub use crate::pairing::Axis;
}

/// A group of larger boards would not stay in the cache, and each of them fills vectors by itself.
const MAX_CELLS_FOR_GROUPS: usize = 96 * 96;

/// Values are checked in runs of about this many.
const CELLS_PER_CHECK: usize = 1 << 20;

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

/// A board alone puts a row in each lane, and a group a cell of each board. So a group of fewer
/// boards than a row has cells would be the slower.
fn is_worth_groups(width: usize, height: usize, count: usize) -> bool {
    width.saturating_mul(height) <= MAX_CELLS_FOR_GROUPS && count >= width
}

/// A failure must leave every board as it was, so all are checked before the first is written.
fn check_boards<T: Value>(kernel: Kernel, boards: &[T], width: usize, height: usize) -> Result<()> {
    rows::count_boards(boards.len(), width, height)?;
    if threads::all_chunks(boards, CELLS_PER_CHECK, |cells| are_0_or_1(kernel, cells)) {
        return Ok(());
    }
    rows::check_boards(boards, width, height)
}

/// A core that reads straight through memory mostly waits for it. The CPU fetches ahead for each
/// place that is being read, so with eight places in turn the cells come about half as fast again.
fn are_0_or_1<T: Value>(kernel: Kernel, cells: &[T]) -> bool {
    const PLACES: usize = 8;
    const PIECE_LEN: usize = 256;

    let pieces_per_place = cells.len() / (PLACES * PIECE_LEN);
    let in_turns = (0..PLACES * pieces_per_place).map(|turn| {
        let piece = turn % PLACES * pieces_per_place + turn / PLACES;
        &cells[piece * PIECE_LEN..][..PIECE_LEN]
    });
    let rest = &cells[PLACES * pieces_per_place * PIECE_LEN..];
    kernel.are_0_or_1(in_turns.chain([rest]))
}
