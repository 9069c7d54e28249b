//! Game of Life that writes results straight into the board, keeping copies of the rows it
//! overwrites.
//!
//! The rows are updated from top to bottom, and each new row depends on three old rows. The old row
//! below is still in the board. The row above has been overwritten and the middle row is about to
//! be, so copies of those two are kept aside.
//!
//! ```text
//!     the board            kept aside
//!     new new new
//!     new new new   ....   above:    old old old
//!  -> being written ....   middle:   old old old
//!     old old old
//!     old old old
//! ```
//!
//! If the edges wrap around, the last row has the first row as its neighbour below, so a copy of
//! the first row is kept too. A generation takes O(width × height) time in one pass, and O(width)
//! extra space.
//!
//! Read [`textbook`] first. [`step`] is the same algorithm, but counts the neighbours of a whole
//! row at once, in loops that the compiler turns into SIMD.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_rowbuffer as rowbuffer; }
//! let mut board = [[0u8, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
//! life_engines::rowbuffer::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! Without the `std` feature, which is on by default, this crate needs only `core` and `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

// The `textbook` module needs `std`. Its code is meant to be submitted to LeetCode unchanged, so it
// uses the `std` prelude instead of importing from `alloc`.
#[cfg(feature = "std")]
pub mod textbook;

use alloc::vec;

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::neighbours::{Counter, LONG_RUN, Rows, SHORT_RUN};
use life_core::internal::rows::{Matrix, Nested};
use life_core::matrix::{Cell, Value};
use life_core::{Edges, Factory, Result, Rule};
use multiversion::multiversion;

/// Number of rows that are buffered during a step. Two are copies of the current row and the row
/// above it. The third stands in for the row beyond the bottom edge: it is a copy of the first row
/// on a torus, and is all dead otherwise.
const KEPT_ROWS: usize = 3;

/// Advances `board` in place by one generation of Conway's Life (B3/S23), treating cells outside
/// the board as dead.
///
/// # Errors
/// Returns `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message
/// gives the row and column, and the board is unchanged.
pub fn step<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances the caller's board by one generation of any rule, with dead or wrapping edges.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_with<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    step_watched(board, rule, edges, |_, _, _| {})
}

/// Advances the board as [`step_with`] does, with a callback for visualising the algorithm. Before
/// each row is overwritten, `watch` receives its index, the old cells of the row above, and the
/// row's own old cells.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_watched<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
    watch: impl FnMut(usize, &[u8], &[u8]),
) -> Result<()> {
    let mut board = Nested::new(board)?;
    match board.width() {
        // There are no cells to update. This includes a board with no rows, whose width is 0.
        0 => {}
        1..=SHORT_RUN => {
            let scratch = &mut [0; KEPT_ROWS * SHORT_RUN][..KEPT_ROWS * board.width()];
            step_rows::<SHORT_RUN>(&mut board, scratch, rule, edges, watch);
        }
        width => {
            let scratch = &mut vec![0; KEPT_ROWS * width];
            step_rows::<LONG_RUN>(&mut board, scratch, rule, edges, watch);
        }
    }
    Ok(())
}

/// Returns the factory for the `rowbuffer` engine.
pub fn factory() -> Factory {
    let summary = "a byte per cell, with a copy of the previous row; O(width) extra space";
    bytes::factory("rowbuffer", summary, |width, _| KEPT_ROWS * width, step_engine).with_any_rule()
}

fn step_engine(board: &mut ByteBoard, scratch: &mut Scratch) {
    step_rows::<LONG_RUN>(board, scratch, board.rule(), board.edges(), |_, _, _| {});
}

#[multiversion(targets("x86_64+avx2"))]
fn step_rows<const RUN: usize>(
    board: &mut impl Matrix,
    scratch: &mut [u8],
    rule: Rule,
    edges: Edges,
    mut watch: impl FnMut(usize, &[u8], &[u8]),
) {
    let (width, height) = (board.width(), board.height());
    let (mut above, scratch) = scratch.split_at_mut(width);
    let (mut middle, below_last) = scratch.split_at_mut(width);
    let mut counter = Counter::<RUN>::new(rule, edges);

    // Fill in the rows just beyond the top and bottom edges. On a torus, each is a copy of the row
    // at the opposite edge. Otherwise, both are all dead.
    copy_row(board, edges.before(0, height), above);
    copy_row(board, edges.after(height - 1, height), below_last);
    for y in 0..height {
        copy_row(board, Some(y), middle);
        watch(y, above, middle);
        match board.row_and_next(y) {
            (row, Some(below)) => {
                counter.next_row(Rows { above: Some(above), middle, below: Some(below) }, row);
            }
            (row, None) => {
                counter.next_row(Rows { above: Some(above), middle, below: Some(below_last) }, row);
            }
        }
        core::mem::swap(&mut above, &mut middle);
    }
}

/// Copies row `y` to `copy`, or fills `copy` with dead cells if `y` is `None`.
#[inline(always)]
fn copy_row(board: &impl Matrix, y: Option<usize>, copy: &mut [u8]) {
    let Some(y) = y else { return copy.fill(0) };
    for (copy, cell) in copy.iter_mut().zip(board.row(y)) {
        *copy = cell.to_bit();
    }
}
