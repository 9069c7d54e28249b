//! Game of Life with no second board: the next state is encoded in the board itself.
//!
//! A cell cannot simply be overwritten, because its neighbours still need its old state. But a cell
//! is an integer and can hold more than two values. So a first pass marks each change with a
//! code from which both states can be read, and a second pass turns the codes back into 0 and 1.
//!
//! ```text
//!    before       marked       decoded
//!    0 1 0        0 2 0        0 0 0       2: was alive, and dies
//!    0 1 0   ->   3 1 3   ->   1 1 1       3: was dead, and is born
//!    0 1 0        0 2 0        0 0 0
//! ```
//!
//! Another well-known encoding, with the marks -1 and 2, works equally well. A generation takes
//! O(width × height) time and O(1) extra space. Nothing is allocated, even on a *torus*, a board
//! whose edges wrap around: the first row is still readable when the last row needs it.
//!
//! Read [`textbook`] first for the simplest version. [`step`] makes the same two passes, but counts
//! the neighbours of many cells at once, in loops that the compiler turns into SIMD. It uses AVX2
//! if the CPU has it. Both versions run Conway's rule, B3/S23. [`factory`] builds an *engine*,
//! which keeps a board of its own between steps.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_inplace as inplace; }
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::inplace::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! Without the `std` feature, which is on by default, this crate needs only `core` and `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod encoding;
// The `textbook` module needs `std`. Its code is meant to be submitted to LeetCode unchanged, so it
// uses the `std` prelude instead of importing from `alloc`.
#[cfg(feature = "std")]
pub mod textbook;

use alloc::vec::Vec;

use encoding::{Encoding, Parity, Signed};
use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::neighbours::{Counter, LONG_RUN, Rows, SHORT_RUN};
use life_core::internal::rows::{Matrix, Nested};
use life_core::matrix::Cell;
use life_core::{Edges, Factory, Result, Rule};
use multiversion::multiversion;

/// Advances `board` in place by one generation of Conway's Life (B3/S23), treating cells outside
/// the board as dead. A first pass marks dying cells with 2 and newborn cells with 3, and a second
/// pass turns those marks into 0 and 1.
///
/// # Errors
/// Returns `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message
/// gives the row and column, and the board is unchanged.
pub fn step<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances `board` in place by one generation of any rule, with dead or wrapping edges. Like
/// [`step`], it temporarily marks dying cells with 2 and newborn cells with 3.
///
/// # Errors
/// Returns the same errors as [`step`].
#[inline(always)]
pub fn step_with<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    mark_and_decode::<Parity>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Advances `board` as [`step`] does, but temporarily marks dying cells with -1 and newborn cells
/// with 2. An unsigned cell type stores -1 as its maximum value.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_signed<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_signed_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances `board` in place by one generation of any rule, with dead or wrapping edges. Like
/// [`step_signed`], it temporarily marks dying cells with -1 and newborn cells with 2.
///
/// # Errors
/// Returns the same errors as [`step`].
#[inline(always)]
pub fn step_signed_with<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    mark_and_decode::<Signed>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Runs only the first of the two passes of [`step_with`], so that its result can be displayed.
/// Cells that are about to die are left as 2, and cells that are about to be born as 3.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn first_pass(board: &mut [Vec<i8>], rule: Rule, edges: Edges) -> Result<()> {
    mark::<Parity, LONG_RUN>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Runs only the first of the two passes of [`step_signed_with`]. Cells that are about to die are
/// left as -1, and cells that are about to be born as 2.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn first_pass_signed(board: &mut [Vec<i8>], rule: Rule, edges: Edges) -> Result<()> {
    mark::<Signed, LONG_RUN>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Returns the factory for the `inplace` engine. During a step, this engine marks dying cells with
/// 2 and newborn cells with 3.
pub fn factory() -> Factory {
    let summary = "a byte per cell, changes marked in the board as 2 and 3; O(1) extra space";
    bytes::factory("inplace", summary, no_scratch, step_engine::<Parity>).with_any_rule()
}

/// Returns the factory for the `inplace-signed` engine. During a step, this engine marks dying
/// cells with -1 and newborn cells with 2.
pub fn signed_factory() -> Factory {
    let summary = "a byte per cell, changes marked in the board as -1 and 2; O(1) extra space";
    bytes::factory("inplace-signed", summary, no_scratch, step_engine::<Signed>).with_any_rule()
}

fn no_scratch(_width: usize, _height: usize) -> usize {
    0
}

fn step_engine<E: Encoding>(board: &mut ByteBoard, _scratch: &mut Scratch) {
    mark_and_decode::<E>(board, board.rule(), board.edges());
}

#[inline(always)]
fn mark_and_decode<E: Encoding>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    if board.width() > SHORT_RUN {
        return mark_and_decode_with_vectors::<E>(board, rule, edges);
    }
    mark::<E, SHORT_RUN>(board, rule, edges);
    decode::<E>(board);
}

/// Advances a board with long rows by one generation, by running [`mark`] and then [`decode`]. This
/// function is compiled twice: for the baseline CPU, and for CPUs that have AVX2.
#[multiversion(targets("x86_64+avx2"))]
fn mark_and_decode_with_vectors<E: Encoding>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    mark::<E, LONG_RUN>(board, rule, edges);
    decode::<E>(board);
}

/// Runs the first pass of a step, which replaces each cell with an integer code that records both
/// its old and its new state. New states are computed `RUN` cells at a time, because buffering a
/// whole row would take O(width) space.
#[inline(always)]
fn mark<E: Encoding, const RUN: usize>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    let (width, height) = (board.width(), board.height());
    let mut counter = Counter::<RUN>::new(rule, edges);
    let mut next_states = [false; RUN];
    for y in 0..height {
        for left in (0..width).step_by(RUN) {
            // Some cells in these rows have already been replaced by codes, but `E::was_alive` can
            // still read the old state from a code.
            let rows = Rows {
                above: edges.before(y, height).map(|y| board.row(y)),
                middle: board.row(y),
                below: edges.after(y, height).map(|y| board.row(y)),
            };
            let was_alive = |code| u8::from(E::was_alive(code));
            let next_states = &mut next_states[..RUN.min(width - left)];
            counter.next_cells(rows, was_alive, left, next_states);

            let cells = &mut board.row_mut(y)[left..];
            for (cell, &will_be_alive) in cells.iter_mut().zip(&*next_states) {
                *cell = Cell::from_code(E::mark(cell.code() == 1, will_be_alive));
            }
        }
    }
}

/// Runs the second pass of a step, which replaces each code that [`mark`] wrote with the cell's new
/// state, 0 or 1.
#[inline(always)]
fn decode<E: Encoding>(board: &mut impl Matrix) {
    for y in 0..board.height() {
        for cell in board.row_mut(y) {
            *cell = Cell::from_code(E::will_be_alive(cell.code()).into());
        }
    }
}
