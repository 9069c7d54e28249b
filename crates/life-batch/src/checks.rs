//! Checks that the caller's cells are whole boards of 0s and 1s.

use life_core::Result;
use life_core::internal::rows;
use life_core::matrix::Value;
use life_kernel::Kernel;

use crate::threads;

/// Values are checked in runs of about this many.
const CELLS_PER_CHECK: usize = 1 << 20;

/// A failure must leave every board as it was, so all are checked before the first is written.
pub(crate) fn check_boards<T: Value>(
    kernel: Kernel,
    boards: &[T],
    width: usize,
    height: usize,
) -> Result<()> {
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
