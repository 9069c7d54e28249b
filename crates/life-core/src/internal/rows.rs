//! Row-wise access to caller-provided arrays, and validation that they are rectangular and contain
//! only 0 and 1.

use alloc::format;
use core::fmt::Display;
use core::marker::PhantomData;

use multiversion::multiversion;

use crate::matrix::{Cell, Value};
use crate::{Error, ErrorKind, Result};

/// A rectangle of cells that is accessed one row at a time.
///
/// A step function that is generic over this trait works on both caller-provided [`Nested`] rows
/// and an engine's [`ByteBoard`](crate::bytes::ByteBoard).
pub trait Matrix {
    /// The type of a cell.
    type Cell: Cell;

    /// Returns the number of columns.
    fn width(&self) -> usize;

    /// Returns the number of rows.
    fn height(&self) -> usize;

    /// Returns the cells of row `y`.
    ///
    /// # Panics
    /// Panics if `y` is out of bounds.
    fn row(&self, y: usize) -> &[Self::Cell];

    /// Returns the cells of row `y` as a mutable slice.
    ///
    /// # Panics
    /// Panics if `y` is out of bounds.
    fn row_mut(&mut self, y: usize) -> &mut [Self::Cell];

    /// Returns row `y` as a mutable slice, together with row `y + 1` if it exists.
    ///
    /// # Panics
    /// Panics if `y` is out of bounds.
    fn row_and_next(&mut self, y: usize) -> (&mut [Self::Cell], Option<&[Self::Cell]>);
}

/// Borrowed rows, such as those of a `Vec<Vec<i32>>`, that have been validated as a rectangle of 0s
/// and 1s.
#[derive(Debug)]
pub struct Nested<'a, T, R> {
    rows: &'a mut [R],
    width: usize,
    cell: PhantomData<T>,
}

impl<'a, T: Cell, R: AsRef<[T]>> Nested<'a, T, R> {
    /// Validates and wraps `rows`. Does not allocate unless validation fails.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the rows differ in length or a value is not 0 or 1. The message
    /// gives the zero-based row and column.
    pub fn new(rows: &'a mut [R]) -> Result<Self> {
        Ok(Self { width: check_rows(rows)?, rows, cell: PhantomData })
    }
}

impl<T: Cell, R: AsRef<[T]> + AsMut<[T]>> Matrix for Nested<'_, T, R> {
    type Cell = T;

    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn row(&self, y: usize) -> &[T] {
        self.rows[y].as_ref()
    }

    fn row_mut(&mut self, y: usize) -> &mut [T] {
        self.rows[y].as_mut()
    }

    fn row_and_next(&mut self, y: usize) -> (&mut [T], Option<&[T]>) {
        let (so_far, rest) = self.rows.split_at_mut(y + 1);
        (so_far[y].as_mut(), rest.first().map(R::as_ref))
    }
}

/// Checks that `rows` are a rectangle of 0s and 1s, and returns its width.
///
/// # Errors
/// Returns the same errors as [`Nested::new`].
#[multiversion(targets("x86_64+avx2"))]
pub fn check_rows<T: Value, R: AsRef<[T]>>(rows: &[R]) -> Result<usize> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    for (y, row) in rows.iter().enumerate() {
        let row = row.as_ref();
        if row.len() != width {
            let cause = format!("this row's length is {}, but row 0's is {width}", row.len());
            return Err(invalid_at(row.len().min(width), y, &cause));
        }
        if let Some(x) = find_bad_value(row) {
            return Err(bad_value_at(x, y, row[x]));
        }
    }
    Ok(width)
}

/// Checks that all rows have the same length. This is cheap, because the cells are read only to
/// build an error message.
///
/// Call this before allocating a board based on the first row's length. Otherwise, one very long
/// row could cause a huge allocation for invalid input.
///
/// # Errors
/// Returns the error from [`check_rows`] if the lengths differ.
pub fn check_row_lengths<T: Value, R: AsRef<[T]>>(rows: &[R]) -> Result<()> {
    if rows.windows(2).any(|pair| pair[0].as_ref().len() != pair[1].as_ref().len()) {
        check_rows(rows)?;
    }
    Ok(())
}

/// Checks that `cells` is a row-major board of `width` × `height` values, each 0 or 1.
///
/// # Errors
/// Returns `InvalidInput` if the slice has the wrong length or a value is not 0 or 1. For an
/// invalid value, the message gives the row and column.
pub fn check_flat<T: Value>(cells: &[T], width: usize, height: usize) -> Result<()> {
    check_len(cells.len(), width, height)?;
    match find_bad_value(cells) {
        Some(index) => Err(bad_value_at(index % width, index / width, cells[index])),
        None => Ok(()),
    }
}

/// Returns the number of `width` × `height` boards in a buffer of `len` cells. `width` and `height`
/// must be nonzero.
///
/// # Errors
/// Returns `InvalidInput` if `len` is not a multiple of the board size.
#[inline]
pub fn count_boards(len: usize, width: usize, height: usize) -> Result<usize> {
    let board_len = width as u128 * height as u128;
    let whole = len / width / height;
    let left_over = len as u128 - whole as u128 * board_len;
    if left_over == 0 {
        return Ok(whole);
    }
    let message = format!(
        "board {whole} has only {left_over} of the {board_len} cells of a {width}x{height} board"
    );
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// Runs [`check_flat`] on each board in a buffer of consecutive boards. If there is more than one
/// board, an error message includes the index of the invalid board.
///
/// # Errors
/// Returns the same errors as [`check_flat`].
pub fn check_boards<T: Value>(boards: &[T], width: usize, height: usize) -> Result<()> {
    let is_one_board = boards.len() == width * height;
    for (index, board) in boards.chunks(width * height).enumerate() {
        check_flat(board, width, height).map_err(|error| {
            if is_one_board { error } else { error.context(format_args!("board {index}")) }
        })?;
    }
    Ok(())
}

/// Checks that `len` is the number of cells in a `width` × `height` board.
///
/// # Errors
/// Returns `InvalidInput` if the length does not match.
#[inline]
pub fn check_len(len: usize, width: usize, height: usize) -> Result<()> {
    let needed = width as u128 * height as u128;
    if len as u128 == needed {
        return Ok(());
    }
    let message = format!("a {width}x{height} board has {needed} cells, not {len}");
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// Returns the index of the first value that is neither 0 nor 1.
#[inline(always)]
pub fn find_bad_value<T: Value>(cells: &[T]) -> Option<usize> {
    let one = T::from_bit(1);
    // A search with an early exit is not vectorised, so first OR all the cells together. Any
    // invalid value sets a bit above bit 0 in the result, and only then is the search needed.
    if cells.iter().copied().fold(one, T::bitwise_or) == one {
        return None;
    }
    cells.iter().position(|&cell| cell.bitwise_or(one) != one)
}

#[cold]
fn bad_value_at(x: usize, y: usize, value: impl Display) -> Error {
    invalid_at(x, y, &format!("a cell must be 0 or 1, not {value}"))
}

fn invalid_at(x: usize, y: usize, cause: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, format!("row {y}, column {x}: {cause}"))
}
