//! Game of Life that writes results straight into the board, remembering the rows it overwrites.
//!
//! Going down the board, the new row needs three old ones. The row below is still in the board. The
//! row above has been overwritten and the current one is about to be, so those two are kept aside.
//!
//! ```text
//!     the board            kept aside
//!     new new new
//!     new new new   ....   above:    old old old
//!  -> being written ....   current:  old old old
//!     old old old
//!     old old old
//! ```
//!
//! On a torus the last row needs the old first row, so that is kept too. A generation takes
//! O(width × height) time in one pass, and O(width) extra space.
//!
//! ```
//! let mut board = [[0u8, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
//! life_rowbuffer::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_core::Error>(())
//! ```

#![forbid(unsafe_code)]

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::matrix::{Cell, Matrix, Nested};
use life_core::{Edges, Factory, Result, Rule};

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
    let mut board = Nested::new(board)?;
    if board.width() > 0 {
        let mut scratch = vec![0; scratch_len(board.width())];
        step_rows(&mut board, &mut scratch, rule, edges);
    }
    Ok(())
}

/// The engine `rowbuffer`.
pub fn factory() -> Factory {
    let summary = "a byte per cell, with the previous row remembered; O(width) extra space";
    let step = |board: &mut ByteBoard, scratch: &mut Scratch| {
        step_rows(board, scratch, board.rule(), board.edges());
    };
    bytes::factory("rowbuffer", summary, |width, _| scratch_len(width), step)
}

/// Puts the sum of column 0 on a 16-byte boundary, if the rows end on one. Aligned stores are faster.
const PADDING: usize = 15;

/// Three remembered rows, and a row of column sums with an extra one at each end.
fn scratch_len(width: usize) -> usize {
    3 * width + PADDING + (width + 2)
}

fn step_rows(board: &mut impl Matrix, scratch: &mut [u8], rule: Rule, edges: Edges) {
    let (width, height) = (board.width(), board.height());
    let (mut above, scratch) = scratch.split_at_mut(width);
    let (mut current, scratch) = scratch.split_at_mut(width);
    let (below_last, scratch) = scratch.split_at_mut(width);
    let columns = &mut scratch[PADDING..];

    remember(board, edges.before(0, height), above);
    remember(board, edges.after(height - 1, height), below_last);
    for y in 0..height {
        // Column x of the board is at `columns[x + 1]`.
        if y + 1 < height {
            count_columns(above, board.row(y), board.row(y + 1), &mut columns[1..]);
        } else {
            count_columns(above, board.row(y), below_last, &mut columns[1..]);
        }
        columns[0] = edges.before(0, width).map_or(0, |x| columns[x + 1]);
        columns[width + 1] = edges.after(width - 1, width).map_or(0, |x| columns[x + 1]);

        write_row(board.row_mut(y), current, columns, rule);
        std::mem::swap(&mut above, &mut current);
    }
}

/// Copies row `y` aside. Where there is no row, the cells are dead.
fn remember(board: &impl Matrix, y: Option<usize>, copy: &mut [u8]) {
    let Some(y) = y else { return copy.fill(0) };
    for (copy, cell) in copy.iter_mut().zip(board.row(y)) {
        *copy = cell.code() as u8;
    }
}

/// Counts the live cells in each column of three.
fn count_columns(above: &[u8], row: &[impl Cell], below: &[impl Cell], counts: &mut [u8]) {
    for (((count, above), cell), below) in counts.iter_mut().zip(above).zip(row).zip(below) {
        *count = above + cell.code() as u8 + below.code() as u8;
    }
}

/// Overwrites `row`, moving its old cells to `kept`. Three columns hold a cell and its neighbours.
fn write_row(row: &mut [impl Cell], kept: &mut [u8], columns: &[u8], rule: Rule) {
    for ((cell, old), three) in row.iter_mut().zip(kept).zip(columns.windows(3)) {
        *old = cell.code() as u8;
        let neighbours = three[0] + three[1] + three[2] - *old;
        *cell = Cell::from_code(rule.next(*old & 1 == 1, neighbours).into());
    }
}
