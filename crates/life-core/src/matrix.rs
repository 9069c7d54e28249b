//! The types that the cells of a caller's own array can have.

use alloc::format;
use core::fmt::{Debug, Display};
use core::marker::PhantomData;

use multiversion::multiversion;

use crate::{Error, ErrorKind, Result};

/// A type that a caller's array can have: a primitive integer that holds 0 or 1, or `bool`.
pub trait Value: Copy + Eq + Debug + Display + Send + Sync + sealed::Primitive {
    /// A dead cell for 0, and a live one for 1.
    fn from_bit(bit: u8) -> Self;

    /// 0 for a dead cell, and 1 for a live one.
    fn to_bit(self) -> u8;
}

/// A primitive integer type that holds a cell: 0 or 1, or a small code while a step is under way.
pub trait Cell: Value + Copy + Eq + Debug + Display + Sealed {
    /// The cell that holds `code`. An unsigned type wraps a negative code.
    fn from_code(code: i8) -> Self;

    /// The code that this cell holds.
    fn code(self) -> i8;
}

mod sealed {
    pub trait Sealed {}

    impl<T, R> Sealed for super::Nested<'_, T, R> {}

    /// `life-kernel` writes cells as bytes, so only the integers and `bool` may ever have this.
    pub trait Primitive: bytemuck::NoUninit {
        fn bitwise_or(self, other: Self) -> Self;
    }
}
pub(crate) use sealed::Sealed;

impl sealed::Primitive for bool {
    #[inline]
    fn bitwise_or(self, other: Self) -> Self {
        self | other
    }
}

impl Value for bool {
    #[inline]
    fn from_bit(bit: u8) -> Self {
        bit != 0
    }

    #[inline]
    fn to_bit(self) -> u8 {
        self.into()
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Sealed for $int {}

        impl sealed::Primitive for $int {
            #[inline]
            fn bitwise_or(self, other: Self) -> Self {
                self | other
            }
        }

        impl Value for $int {
            #[inline]
            fn from_bit(bit: u8) -> Self {
                bit as Self
            }

            #[inline]
            fn to_bit(self) -> u8 {
                self as u8
            }
        }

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

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// A rectangle of cells that can be reached a row at a time.
///
/// A step function written against this trait serves both a caller's [`Nested`] rows and an
/// engine's [`ByteBoard`](crate::bytes::ByteBoard).
#[doc(hidden)]
pub trait Matrix: Sealed {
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
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
pub fn check_flat<T: Value>(cells: &[T], width: usize, height: usize) -> Result<()> {
    check_len(cells.len(), width, height)?;
    match find_bad_value(cells) {
        Some(index) => Err(bad_value_at(index % width, index / width, cells[index])),
        None => Ok(()),
    }
}

/// Checks that `len` is the number of cells on a board of this size.
///
/// # Errors
/// `InvalidInput` if it is not.
#[inline]
#[doc(hidden)]
pub fn check_len(len: usize, width: usize, height: usize) -> Result<()> {
    let needed = width as u128 * height as u128;
    if len as u128 == needed {
        return Ok(());
    }
    let message = format!("a {width}x{height} board has {needed} cells, not {len}");
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// The index of the first value that is neither 0 nor 1.
#[doc(hidden)]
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
