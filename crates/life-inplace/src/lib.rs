//! Game of Life with no second board: the next state is encoded in the board itself.
//!
//! A cell cannot simply be overwritten, because its neighbours still need its old state. But a cell
//! is an integer and has room for more than two values. So a first pass marks each change with a
//! code from which both states can be read, and a second pass turns the codes back into 0 and 1.
//!
//! ```text
//!    before       marked       decoded          was  will be   inplace   inplace-signed
//!    0 1 0        0 2 0        0 0 0             0      0         0            0
//!    0 1 0   ->   3 1 3   ->   1 1 1             1      1         1            1
//!    0 1 0        0 2 0        0 0 0             1      0         2           -1
//!                                                0      1         3            2
//! ```
//!
//! A generation takes O(width × height) time and O(1) extra space. Nothing is allocated, on a torus
//! either: the first row is still readable when the last row needs it.
//!
//! ```
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_inplace::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_core::Error>(())
//! ```

#![forbid(unsafe_code)]

mod encoding;

use encoding::{Encoding, Parity, Signed};
use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::matrix::{Cell, Matrix, Nested};
use life_core::{Edges, Factory, Result, Rule};

/// Cells are marked this many at a time, so that the compiler can use vector instructions. It is a
/// constant, so the extra space does not grow with the board.
const RUN: usize = 256;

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
    mark_and_decode::<Parity>(&mut Nested::new(board)?, rule, edges);
    Ok(())
}

/// The engine `inplace`, which marks changes with 2 and 3.
pub fn factory() -> Factory {
    let summary = "a byte per cell, changes marked in the board as 2 and 3; O(1) extra space";
    bytes::factory("inplace", summary, |_, _| 0, step_bytes::<Parity>)
}

/// The engine `inplace-signed`, which marks changes with -1 and 2.
pub fn signed_factory() -> Factory {
    let summary = "a byte per cell, changes marked in the board as -1 and 2; O(1) extra space";
    bytes::factory("inplace-signed", summary, |_, _| 0, step_bytes::<Signed>)
}

fn step_bytes<E: Encoding>(board: &mut ByteBoard, _scratch: &mut Scratch) {
    mark_and_decode::<E>(board, board.rule(), board.edges());
}

fn mark_and_decode<E: Encoding>(board: &mut impl Matrix, rule: Rule, edges: Edges) {
    for y in 0..board.height() {
        for x in (0..board.width()).step_by(RUN) {
            mark_run::<E>(board, x, y, rule, edges);
        }
    }
    for y in 0..board.height() {
        for cell in board.row_mut(y) {
            *cell = Cell::from_code(E::will_be_alive(cell.code()).into());
        }
    }
}

/// Marks the changes in up to `RUN` cells of row `y`, from column `left` on.
fn mark_run<E: Encoding>(board: &mut impl Matrix, left: usize, y: usize, rule: Rule, edges: Edges) {
    let (width, height) = (board.width(), board.height());
    let len = RUN.min(width - left);
    let (west, east) = (edges.before(left, width), edges.after(left + len - 1, width));

    // Count the cells that were alive in each column of three, including one column to either side.
    let mut columns = [0; RUN + 2];
    for y in edges.around(y, height) {
        let row = board.row(y);
        let was_alive = |x: usize| u8::from(E::was_alive(row[x].code()));
        columns[0] += west.map_or(0, was_alive);
        columns[len + 1] += east.map_or(0, was_alive);
        for (column, cell) in columns[1..].iter_mut().zip(&row[left..left + len]) {
            *column += u8::from(E::was_alive(cell.code()));
        }
    }

    // The run itself is not marked yet, so its cells are plain 0 and 1.
    for (cell, three) in board.row_mut(y)[left..left + len].iter_mut().zip(columns.windows(3)) {
        let was_alive = cell.code() != 0;
        let neighbours = three[0] + three[1] + three[2] - u8::from(was_alive);
        *cell = Cell::from_code(E::mark(was_alive, rule.next(was_alive, neighbours)));
    }
}
