use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::bits::{ones, pack, unpack};
use crate::internal::rows;
use crate::matrix::Value;
use crate::memory::{too_large, zeroed};
use crate::{Point, Rect, Result};

/// A dense rectangle of cells, one bit each, for moving cells in and out of an engine.
///
/// Everything outside the rectangle reads as dead, and writes there are dropped. A *word* is 64
/// cells of a row, with bit 0 leftmost.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::Grid;
///
/// let mut grid = Grid::from_rows(&[[0, 1, 0], [0, 0, 0]])?;
/// grid.set(2, 1, true);
/// assert_eq!(grid.to_string(), ".O.\n..O\n");
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    // Each row starts on a new word, and its unused last bits are zero.
    words: Vec<u64>,
}

/// A cell that differs between two grids, by its place in them. See [`Grid::changes_since`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// The cell at this column and row was born.
    Born(usize, usize),
    /// The cell at this column and row died.
    Died(usize, usize),
}

impl Grid {
    /// A grid of dead cells.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let words = zeroed(width.div_ceil(64) as u128 * height as u128)?;
        Ok(Self { width, height, words })
    }

    /// A grid from rows of 0 and 1, such as a `Vec<Vec<i32>>` or an array of arrays of `bool`.
    ///
    /// # Errors
    /// `InvalidInput`, with the row and column, for ragged rows or another value.
    pub fn from_rows<T: Value, R: AsRef<[T]>>(rows: &[R]) -> Result<Self> {
        let width = rows::check_rows(rows)?;
        let mut grid = Self::new(width, rows.len())?;
        grid.pack_rows(rows.iter().map(R::as_ref));
        Ok(grid)
    }

    /// A grid from `height` rows of `width` 0s and 1s, one row after another.
    ///
    /// # Errors
    /// `InvalidInput` for another length, and for another value, with its row and column.
    pub fn from_flat<T: Value>(cells: &[T], width: usize, height: usize) -> Result<Self> {
        rows::check_flat(cells, width, height)?;
        let mut grid = Self::new(width, height)?;
        grid.pack_rows(cells.chunks(width.max(1)));
        Ok(grid)
    }

    fn pack_rows<'a, T: Value>(&mut self, rows: impl Iterator<Item = &'a [T]>) {
        let stride = self.width.div_ceil(64).max(1);
        for (words, row) in self.words.chunks_mut(stride).zip(rows) {
            for (word, cells) in words.iter_mut().zip(row.chunks(64)) {
                *word = pack(cells);
            }
        }
    }

    /// The cells as rows of 0 and 1, in any integer type or as `bool`.
    ///
    /// # Panics
    /// Like any `Vec`, if the rows do not fit in memory.
    pub fn to_rows<T: Value>(&self) -> Vec<Vec<T>> {
        let mut rows = Vec::with_capacity(self.height);
        for y in 0..self.height {
            let mut row = Vec::with_capacity(self.width);
            self.append_row(y, &mut row);
            rows.push(row);
        }
        rows
    }

    fn append_row<T: Value>(&self, y: usize, out: &mut Vec<T>) {
        let (whole, last) = self.row(y).split_at(self.width / 64);
        for &word in whole {
            out.extend_from_slice(&unpack(word));
        }
        if let [word] = *last {
            out.extend_from_slice(&unpack(word)[..self.width % 64]);
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cells that this grid covers with its top left at `origin`, or `None` if it has none.
    pub fn rect_at(&self, origin: Point) -> Option<Rect> {
        let x = origin.x.saturating_add_unsigned(self.width.checked_sub(1)? as u64);
        let y = origin.y.saturating_add_unsigned(self.height.checked_sub(1)? as u64);
        Some(Rect::spanning(origin, Point::new(x, y)))
    }

    /// Whether the cell at column `x` and row `y` is alive.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.row(y).get(x / 64).is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    /// Sets the cell at column `x` and row `y`.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.put_word(x as i64, y as i64, alive.into(), 1);
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    /// The box around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let row_ends = (0..self.height_with_cells()).filter_map(|y| {
            let row = self.row(y);
            let ends = [row.iter().position(|&w| w != 0)?, row.iter().rposition(|&w| w != 0)?];
            Some(ends.map(|i| (Point::new(i as i64 * 64, y as i64), row[i])))
        });
        Rect::around_words(row_ends.flatten())
    }

    /// The column and row of each live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.words().flat_map(|(x, y, word)| ones(word).map(move |bit| (x + bit, y)))
    }

    /// What was born and what died between `before` and this grid, in reading order.
    pub fn changes_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = Change> + 'a {
        let columns = (0..self.width.max(before.width)).step_by(64);
        let rows = 0..self.height_with_cells().max(before.height_with_cells());
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).flat_map(|(x, y)| {
            let old = Self::word(before, x as i64, y as i64);
            let new = Self::word(self, x as i64, y as i64);
            ones(old ^ new).map(move |bit| match new >> bit & 1 {
                1 => Change::Born(x + bit, y),
                _ => Change::Died(x + bit, y),
            })
        })
    }

    /// Replaces the contents of `out` with a byte per cell, 0 or 1, row after row. A buffer that is
    /// reused is not reallocated.
    pub fn copy_to_bytes(&self, out: &mut Vec<u8>) {
        out.clear();
        for y in 0..self.height_with_cells() {
            self.append_row(y, out);
        }
    }

    /// The words of row `y`. A row outside the grid has none.
    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        let stride = self.width.div_ceil(64);
        if y < self.height { &self.words[y * stride..][..stride] } else { &[] }
    }

    /// The 64 cells of row `y` that start at column `x`.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let row = usize::try_from(y).map_or(&[][..], |y| self.row(y));
        let at = |i: i64| usize::try_from(i).ok().and_then(|i| row.get(i)).map_or(0, |&word| word);
        // The cells lie across two stored words.
        let low = u128::from(at(x >> 6));
        let high = u128::from(at((x >> 6) + 1));
        ((high << 64 | low) >> (x & 63)) as u64
    }

    /// Of the 64 cells of row `y` that start at column `x`, sets those in `mask` from `bits`.
    #[inline]
    pub fn put_word(&mut self, x: i64, y: i64, bits: u64, mask: u64) {
        let stride = self.width.div_ceil(64);
        if !(0..self.height as i64).contains(&y) || !(-63..self.width as i64).contains(&x) {
            return;
        }
        let row = &mut self.words[y as usize * stride..][..stride];
        let inside = u64::MAX >> (64 - (self.width as i64 - x).min(64));
        // Shifted into place, the cells lie across two stored words.
        let bits = u128::from(bits) << (x & 63);
        let mask = u128::from(mask & inside) << (x & 63);
        for (i, shift) in [(x >> 6, 0), ((x >> 6) + 1, 64)] {
            if let Some(word) = row.get_mut(i as usize) {
                *word ^= (*word ^ (bits >> shift) as u64) & (mask >> shift) as u64;
            }
        }
    }

    /// Draws the live cells of a word at `at` into this grid, seen as the viewport of
    /// [`Engine::read_zoomed`](crate::Engine::read_zoomed) with the same `origin` and `zoom`.
    #[inline]
    pub fn draw_word(&mut self, origin: Point, zoom: u32, at: Point, mut bits: u64) {
        let zoom = zoom.min(63);
        let y = (at.y >> zoom).saturating_sub(origin.y);
        if zoom == 0 {
            return self.put_word(at.x.saturating_sub(origin.x), y, bits, bits);
        }
        while bits != 0 {
            let x = at.x.saturating_add(bits.trailing_zeros().into());
            self.put_word((x >> zoom).saturating_sub(origin.x), y, 1, 1);
            // One live cell is enough to set the square's bit, so skip its other cells.
            let last_in_square = (x | i64::MAX >> (63 - zoom)).abs_diff(at.x).min(63);
            bits &= !1 << last_in_square;
        }
    }

    /// Dead cells in the shape of `area`, unless that is over the memory limit.
    pub(crate) fn covering(area: Rect, memory_limit: u64) -> Result<Self> {
        let (width, height) = (area.width(), area.height());
        let bytes = 8 * u128::from(width.div_ceil(64)) * u128::from(height);
        if bytes > memory_limit.into() {
            return Err(too_large("the pattern", bytes, memory_limit));
        }
        let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
        Self::new(side(width), side(height))
    }

    pub(crate) fn single(alive: bool) -> Self {
        Self { width: 1, height: 1, words: vec![alive.into()] }
    }

    /// The column, row and bits of each word that has live cells, in reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        (0..self.height_with_cells()).flat_map(|y| {
            let live = self.row(y).iter().enumerate().filter(|&(_, &word)| word != 0);
            live.map(move |(i, &word)| (i * 64, y, word))
        })
    }

    /// Fills the words in reading order. `next` is told how many cells of each word are inside.
    pub(crate) fn fill_with(&mut self, mut next: impl FnMut(usize) -> u64) {
        for row in self.words.chunks_mut(self.width.div_ceil(64).max(1)) {
            for (i, word) in row.iter_mut().enumerate() {
                let cells = (self.width - i * 64).min(64);
                *word = next(cells) & u64::MAX >> (64 - cells);
            }
        }
    }

    /// The number of rows to loop over. A grid of width 0 takes no memory, so its height can be too
    /// large for a loop.
    fn height_with_cells(&self) -> usize {
        if self.width == 0 { 0 } else { self.height }
    }
}

/// Rows of `.` and `O`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height_with_cells() {
            for x in 0..self.width {
                f.write_str(if self.get(x, y) { "O" } else { "." })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{}, {} alive)", self.width, self.height, self.population())
    }
}
