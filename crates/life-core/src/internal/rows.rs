//! A caller's rows, and the checks that they are a rectangle of 0s and 1s.

use alloc::format;
use core::fmt::Display;
use core::marker::PhantomData;

use multiversion::multiversion;

use crate::matrix::{Cell, Value};
use crate::{Error, ErrorKind, Result};

/// A rectangle of cells that can be reached a row at a time.
///
/// A step function written against this trait serves both a caller's [`Nested`] rows and an
/// engine's [`ByteBoard`](crate::bytes::ByteBoard).
pub trait Matrix {
    /// The type of a cell.
    type Cell: Cell;

    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// Row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    fn row(&self, y: usize) -> &[Self::Cell];

    /// Row `y`, to write to.
    ///
    /// # Panics
    /// If there is no such row.
    fn row_mut(&mut self, y: usize) -> &mut [Self::Cell];

    /// Row `y` to write to, and the row after it to read, if there is one.
    ///
    /// # Panics
    /// If there is no row `y`.
    fn row_and_next(&mut self, y: usize) -> (&mut [Self::Cell], Option<&[Self::Cell]>);
}

/// A caller's rows, such as a `Vec<Vec<i32>>`, known to be a rectangle of 0s and 1s.
#[derive(Debug)]
pub struct Nested<'a, T, R> {
    rows: &'a mut [R],
    width: usize,
    cell: PhantomData<T>,
}

impl<'a, T: Cell, R: AsRef<[T]>> Nested<'a, T, R> {
    /// Checks the rows, without allocating if they are good.
    ///
    /// # Errors
    /// `InvalidInput` for ragged rows or a value other than 0 and 1. The message gives the row and
    /// the column, counted from 0 as the caller indexes them.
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
/// As for [`Nested::new`].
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

/// Checks that all rows are equally long, and reads no cell if they are. It is for callers that
/// allocate by the first row's length.
///
/// # Errors
/// If they are not, the error of [`check_rows`].
pub fn check_row_lengths<T: Value, R: AsRef<[T]>>(rows: &[R]) -> Result<()> {
    if rows.windows(2).any(|pair| pair[0].as_ref().len() != pair[1].as_ref().len()) {
        check_rows(rows)?;
    }
    Ok(())
}

/// Checks that `cells` are `height` rows of `width` 0s and 1s, one row after another.
///
/// # Errors
/// `InvalidInput` for another length, and for another value, with its row and column.
pub fn check_flat<T: Value>(cells: &[T], width: usize, height: usize) -> Result<()> {
    check_len(cells.len(), width, height)?;
    match find_bad_value(cells) {
        Some(index) => Err(bad_value_at(index % width, index / width, cells[index])),
        None => Ok(()),
    }
}

/// How many boards of this size, which have cells, lie in `len` cells.
///
/// # Errors
/// `InvalidInput` if that is no whole number.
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

/// [`check_flat`] for each of some whole boards. If there are several, the error names the board.
///
/// # Errors
/// As for [`check_flat`].
pub fn check_boards<T: Value>(boards: &[T], width: usize, height: usize) -> Result<()> {
    let is_one_board = boards.len() == width * height;
    for (index, board) in boards.chunks(width * height).enumerate() {
        check_flat(board, width, height).map_err(|error| {
            if is_one_board { error } else { error.context(format_args!("board {index}")) }
        })?;
    }
    Ok(())
}

/// Checks that `len` is the number of cells on a board of this size.
///
/// # Errors
/// `InvalidInput` if it is not.
#[inline]
pub fn check_len(len: usize, width: usize, height: usize) -> Result<()> {
    let needed = width as u128 * height as u128;
    if len as u128 == needed {
        return Ok(());
    }
    let message = format!("a {width}x{height} board has {needed} cells, not {len}");
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// The index of the first value that is neither 0 nor 1.
#[inline(always)]
pub fn find_bad_value<T: Value>(cells: &[T]) -> Option<usize> {
    let one = T::from_bit(1);
    // A loop that can end early is not vectorised. So the cells are ORed together first, which
    // leaves a higher bit set if any has one, and are searched only then.
    if cells.iter().copied().fold(one, T::bitwise_or) == one {
        return None;
    }
    cells.iter().position(|&cell| cell.bitwise_or(one) != one)
}

#[cold]
fn bad_value_at(x: usize, y: usize, value: impl Display) -> Error {
    invalid_at(x, y, &format!("a cell is 0 or 1, not {value}"))
}

fn invalid_at(x: usize, y: usize, cause: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, format!("row {y}, column {x}: {cause}"))
}
