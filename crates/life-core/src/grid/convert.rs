//! Converts between a grid and arrays with one element per cell.

use alloc::vec;
use alloc::vec::Vec;

use super::Grid;
use crate::Result;
use crate::bits::{pack_rows, unpack_rows};
use crate::internal::rows;
use crate::matrix::Value;

impl Grid {
    /// Creates a grid from rows of 0 and 1, such as a `Vec<Vec<i32>>` or arrays of `bool`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the rows differ in length or a value is not 0 or 1. The message
    /// gives the row and column.
    pub fn from_rows<T: Value, R: AsRef<[T]>>(rows: &[R]) -> Result<Self> {
        let width = rows::check_rows(rows)?;
        let mut grid = Self::new(width, rows.len())?;
        pack_rows(rows.iter().map(R::as_ref).zip(grid.rows_mut()), |cell| cell.to_bit() != 0);
        Ok(grid)
    }

    /// Creates a grid from a row-major slice of `width` × `height` values, each 0 or 1.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the slice has the wrong length or a value is not 0 or 1. For an
    /// invalid value, the message gives the row and column.
    pub fn from_flat<T: Value>(cells: &[T], width: usize, height: usize) -> Result<Self> {
        rows::check_flat(cells, width, height)?;
        let mut grid = Self::new(width, height)?;
        grid.copy_from(cells, |cell| cell.to_bit() != 0)?;
        Ok(grid)
    }

    /// Overwrites all cells from a row-major slice of any type, calling `is_alive` on each element.
    ///
    /// ```
    /// # mod life_engines { pub use life_core::*; }
    /// let mut grid = life_engines::Grid::new(2, 2)?;
    /// grid.copy_from(&['#', ' ', ' ', '#'], |&cell| cell == '#')?;
    /// assert_eq!(grid.to_string(), "O.\n.O\n");
    /// # Ok::<(), life_engines::Error>(())
    /// ```
    ///
    /// # Errors
    /// Returns `InvalidInput`, leaving the grid unchanged, if `cells` does not have exactly one
    /// element per cell.
    pub fn copy_from<T>(&mut self, cells: &[T], is_alive: impl FnMut(&T) -> bool) -> Result<()> {
        rows::check_len(cells.len(), self.width, self.height)?;
        pack_rows(cells.chunks(self.width.max(1)).zip(self.rows_mut()), is_alive);
        Ok(())
    }

    /// Fills a row-major slice of any type, writing `dead` or `alive` for each cell.
    ///
    /// ```
    /// # mod life_engines { pub use life_core::*; }
    /// let grid = life_engines::Grid::from_rows(&[[1, 0], [0, 1]])?;
    /// let mut pixels = [0; 4];
    /// grid.copy_to(&mut pixels, 0xff000000_u32, 0xffffffff)?;
    /// assert_eq!(pixels, [0xffffffff, 0xff000000, 0xff000000, 0xffffffff]);
    /// # Ok::<(), life_engines::Error>(())
    /// ```
    ///
    /// # Errors
    /// Returns `InvalidInput`, leaving `out` unchanged, if `out` does not have exactly one element
    /// per cell.
    pub fn copy_to<T: Copy>(&self, out: &mut [T], dead: T, alive: T) -> Result<()> {
        rows::check_len(out.len(), self.width, self.height)?;
        unpack_rows(self.rows().zip(out.chunks_mut(self.width.max(1))), dead, alive);
        Ok(())
    }

    /// Replaces the contents of `out` with one byte per cell, 0 or 1, in row-major order. Does not
    /// allocate if `out` already has enough capacity.
    pub fn copy_to_bytes(&self, out: &mut Vec<u8>) {
        out.resize(self.width * self.height, 0);
        unpack_rows(self.rows().zip(out.chunks_mut(self.width.max(1))), 0, 1);
    }

    /// Returns the cells as rows of 0 and 1, in any integer type or as `bool`.
    ///
    /// # Panics
    /// Panics or aborts, like any `Vec` allocation, if the rows do not fit in memory.
    pub fn to_rows<T: Value>(&self) -> Vec<Vec<T>> {
        let (dead, alive) = (T::from_bit(0), T::from_bit(1));
        let mut rows = vec![vec![dead; self.width]; self.height];
        unpack_rows(self.rows().zip(rows.iter_mut().map(Vec::as_mut_slice)), dead, alive);
        rows
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(self.width.div_ceil(64).max(1))
    }

    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.words.chunks_mut(self.width.div_ceil(64).max(1))
    }
}
