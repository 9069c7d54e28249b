//! Input validation: the caller's slice must hold whole boards of 0s and 1s.

use life_core::Result;
use life_core::internal::rows;
use life_core::matrix::Value;
use life_kernel::Kernel;

use crate::threads;

/// Number of cells in each chunk that is validated, possibly on a separate thread.
const CELLS_PER_CHECK: usize = 1 << 20;

/// Checks that `boards` holds a whole number of `width` × `height` boards, and that every cell is 0
/// or 1. This must run before any board is modified, so that an error leaves them all unchanged.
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

/// Returns `true` if every cell is 0 or 1.
///
/// A single sequential scan would mostly wait for memory. So the slice is divided into eight parts,
/// and the scan alternates between them, 256 cells at a time. This is about 1.5 times as fast,
/// because the CPU prefetches all eight parts at once.
fn are_0_or_1<T: Value>(kernel: Kernel, cells: &[T]) -> bool {
    const STREAMS: usize = 8;
    const PIECE_LEN: usize = 256;

    let pieces_per_stream = cells.len() / (STREAMS * PIECE_LEN);
    let interleaved = (0..STREAMS * pieces_per_stream).map(|turn| {
        let piece = turn % STREAMS * pieces_per_stream + turn / STREAMS;
        &cells[piece * PIECE_LEN..][..PIECE_LEN]
    });
    let rest = &cells[STREAMS * pieces_per_stream * PIECE_LEN..];
    kernel.are_0_or_1(interleaved.chain([rest]))
}
