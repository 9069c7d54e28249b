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
//! Read [`textbook`] first. [`step`] makes the same two passes, but counts the neighbours of many
//! cells at once, in loops that the compiler turns into SIMD, with a second version for CPUs that
//! have AVX2. Both run B3/S23, which is Conway's rule. An *engine*, built by [`factory`], keeps a
//! board of its own between steps.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_inplace as inplace; }
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::inplace::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! Without its default feature `std`, this crate needs only `core` and `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod encoding;
// The textbook solutions are written as LeetCode accepts them, so they need the `std` prelude.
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

/// Advances the caller's board by one generation of B3/S23 with dead edges, marking changes with
/// 2 and 3.
///
/// # Errors
/// Returns `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message
/// gives the row and column, and the board is unchanged.
pub fn step<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances the caller's board by one generation of any rule, with dead or wrapping edges, marking
/// changes with 2 and 3.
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

/// Advances the caller's board as [`step`] does, but marks changes with -1 and 2. An unsigned cell
/// type stores -1 as its maximum value.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_signed<T: Cell, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    step_signed_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances the caller's board by one generation of any rule, with dead or wrapping edges, marking
/// changes with -1 and 2.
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

/// Runs only the first pass of [`step_with`], leaving the marks 2 and 3 in the board so that they
/// can be displayed.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn first_pass(board: &mut [Vec<i8>], rule: Rule, edges: Edges) -> Result<()> {
    mark::<Parity, LONG_RUN>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Runs only the first pass of [`step_signed_with`], leaving the marks -1 and 2 in the board.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn first_pass_signed(board: &mut [Vec<i8>], rule: Rule, edges: Edges) -> Result<()> {
    mark::<Signed, LONG_RUN>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// Returns the factory for the `inplace` engine, which marks changes with 2 and 3.
pub fn factory() -> Factory {
    let summary = "a byte per cell, changes marked in the board as 2 and 3; O(1) extra space";
    bytes::factory("inplace", summary, no_scratch, step_engine::<Parity>).with_any_rule()
}

/// Returns the factory for the `inplace-signed` engine, which marks changes with -1 and 2.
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

/// Runs the mark and decode passes on a board with long rows. It is compiled twice: for the
/// baseline CPU, and for CPUs that have AVX2.
#[multiversion(targets("x86_64+avx2"))]
fn mark_and_decode_with_vectors<E: Encoding>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    mark::<E, LONG_RUN>(board, rule, edges);
    decode::<E>(board);
}

/// Runs the first pass, which replaces each cell with the code for its old and new state. New
/// states are computed `RUN` cells at a time, because buffering a whole row would take O(width)
/// space.
#[inline(always)]
fn mark<E: Encoding, const RUN: usize>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    let (width, height) = (board.width(), board.height());
    let mut counter = Counter::<RUN>::new(rule, edges);
    let mut next_states = [false; RUN];
    for y in 0..height {
        for left in (0..width).step_by(RUN) {
            // Some of these cells are marked already, but their old state can still be read.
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

/// Runs the second pass, which replaces each code with the cell's new state.
#[inline(always)]
fn decode<E: Encoding>(board: &mut impl Matrix) {
    for y in 0..board.height() {
        for cell in board.row_mut(y) {
            *cell = Cell::from_code(E::will_be_alive(cell.code()).into());
        }
    }
}
