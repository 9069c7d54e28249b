//! Boards as rows of integers, for step functions that work on the caller's own memory.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use crate::{Error, ErrorKind, Result};

/// A primitive integer type that holds a cell: 0 or 1, or a small code while a step is under way.
pub trait Cell: Copy + Eq + Debug + Display + sealed::Sealed {
    /// The cell that holds `code`. An unsigned type wraps a negative code.
    fn from_code(code: i8) -> Self;

    /// The code that this cell holds.
    fn code(self) -> i8;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::bytes::ByteBoard {}
    impl<T, R> Sealed for super::Nested<'_, T, R> {}
}

macro_rules! cells {
    ($($int:ty)*) => {$(
        impl sealed::Sealed for $int {}

        impl Cell for $int {
            #[inline]
            fn from_code(code: i8) -> Self {
                code as Self
            }

            #[inline]
            fn code(self) -> i8 {
                self as i8
            }
        }
    )*};
}

cells!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// A rectangle of cells that can be reached a row at a time.
///
/// A step function written against this trait serves both a caller's [`Nested`] rows and an
/// engine's [`ByteBoard`](crate::bytes::ByteBoard).
pub trait Matrix: sealed::Sealed {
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
        Ok(Self { width: validate(rows)?, rows, cell: PhantomData })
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
}

/// Returns the width of a rectangle of 0s and 1s.
pub(crate) fn validate<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> Result<usize> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    for (y, row) in rows.iter().map(R::as_ref).enumerate() {
        let invalid = |x: usize, cause: String| {
            Err(Error::new(ErrorKind::InvalidInput, format!("row {y}, column {x}: {cause}")))
        };
        if row.len() != width {
            let cause = format!("this row's length is {}, but row 0's is {width}", row.len());
            return invalid(row.len().min(width), cause);
        }
        if let Some(x) = row.iter().position(|&c| c != T::from_code(0) && c != T::from_code(1)) {
            return invalid(x, format!("a cell is 0 or 1, not {}", row[x]));
        }
    }
    Ok(width)
}
