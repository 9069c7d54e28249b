//! Game of Life that writes results straight into the board, remembering the rows it overwrites.
//!
//! Going down the board, the new row needs three old ones. The row below is still in the board. The
//! row above has been overwritten and the middle one is about to be, so those two are kept aside.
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
//! On a *torus*, whose edges wrap around, the first row is below the last, so it is kept too. A
//! generation takes O(width × height) time in one pass, and O(width) extra space.
//!
//! Read [`textbook`] first. [`step`] is the same walk, but counts the neighbours of a whole row at
//! once, in loops that the compiler turns into SIMD.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_rowbuffer as rowbuffer; }
//! let mut board = [[0u8, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
//! life_engines::rowbuffer::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! Without its default feature `std`, this crate needs only `core` and `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

// The solutions are as LeetCode takes them, with the prelude of `std`.
#[cfg(feature = "std")]
pub mod textbook;

use alloc::vec;

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::neighbours::{Counter, LONG_RUN, Rows, SHORT_RUN};
use life_core::internal::rows::{Matrix, Nested};
use life_core::matrix::{Cell, Value};
use life_core::{Edges, Factory, Result, Rule};
use multiversion::multiversion;

/// The rows that are copied: the one above, the middle one, and the one below the board's last row.
/// That is a row of dead cells, or on a torus the first row.
const KEPT_ROWS: usize = 3;

/// Advances the caller's board by one generation of B3/S23 with dead edges.
///
/// # Errors
/// `InvalidInput`, with the row and column, for ragged rows or a value other than 0 and 1. The
/// board is then untouched.
pub fn step<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances the caller's board by one generation of any rule, with either kind of edge.
///
/// # Errors
/// As for [`step`].
pub fn step_with<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    step_watched(board, rule, edges, |_, _, _| {})
}

/// [`step_with`], for a person to follow. Before each row is overwritten, `watch` is given its
/// index and the two rows that are kept aside: the one above, and its own old cells.
///
/// # Errors
/// As for [`step`].
pub fn step_watched<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
    watch: impl FnMut(usize, &[u8], &[u8]),
) -> Result<()> {
    let mut board = Nested::new(board)?;
    match board.width() {
        // A board with no rows has no width either.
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

/// The engine `rowbuffer`.
pub fn factory() -> Factory {
    let summary = "a byte per cell, with the previous row remembered; O(width) extra space";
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

    // Beyond a dead edge there is no row. On a torus there is the one at the far side.
    remember(board, edges.before(0, height), above);
    remember(board, edges.after(height - 1, height), below_last);
    for y in 0..height {
        remember(board, Some(y), middle);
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

/// Copies row `y` aside. Where there is no row, the cells are dead.
#[inline(always)]
fn remember(board: &impl Matrix, y: Option<usize>, copy: &mut [u8]) {
    let Some(y) = y else { return copy.fill(0) };
    for (copy, cell) in copy.iter_mut().zip(board.row(y)) {
        *copy = cell.to_bit();
    }
}
