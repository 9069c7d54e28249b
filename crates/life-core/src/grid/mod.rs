//! [`Grid`], a bit-packed rectangle of cells.

mod convert;
mod words;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::bits::{count_ones, occupied_span, ones};
use crate::memory::{too_large, zeroed};
use crate::{Point, Rect, Result};

/// A dense rectangle of cells, one bit each, for moving cells in and out of an engine.
///
/// Cells outside the rectangle read as dead, and writes to them are ignored. A *word* is a `u64`
/// holding 64 adjacent cells of a row, with bit 0 leftmost.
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
    // Each row starts on a new word, and the unused bits of its last word are zero.
    words: Vec<u64>,
}

/// A cell that differs between two grids, identified by column and row. See
/// [`Grid::changes_since`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// The cell at this column and row was born.
    Born(usize, usize),
    /// The cell at this column and row died.
    Died(usize, usize),
}

impl Grid {
    /// Creates a grid in which every cell is dead.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if allocation fails.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let words = zeroed(width.div_ceil(64) as u128 * height as u128)?;
        Ok(Self { width, height, words })
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns the rectangle that the grid covers when its top-left cell is placed at `origin`, or
    /// `None` if the width or height is 0.
    pub fn rect_at(&self, origin: Point) -> Option<Rect> {
        let x = origin.x.saturating_add_unsigned(self.width.checked_sub(1)? as u64);
        let y = origin.y.saturating_add_unsigned(self.height.checked_sub(1)? as u64);
        Some(Rect::spanning(origin, Point::new(x, y)))
    }

    /// Returns `true` if the cell at column `x` and row `y` is alive.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.row(y).get(x / 64).is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    /// Sets the cell at column `x` and row `y`.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.put_word(x as i64, y as i64, alive.into(), 1);
    }

    /// Sets every cell to dead.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u128 {
        count_ones(&self.words).into()
    }

    /// Returns the bounding box of the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let [columns, rows] = occupied_span(&self.words, self.width.div_ceil(64))?;
        let union_of = |index: usize| rows.clone().fold(0, |union, y| union | self.row(y)[index]);
        let corner = |index: usize, y| (Point::new(64 * index as i64, y as i64), union_of(index));
        Rect::around_words([
            corner(columns.start, rows.start),
            corner(columns.end - 1, rows.end - 1),
        ])
    }

    /// Returns the column and row of each live cell, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.words().flat_map(|(x, y, word)| ones(word).map(move |bit| (x + bit, y)))
    }

    /// Returns the cells that were born or died between `before` and this grid, in row-major order.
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

    /// Returns the bit-packed storage, 64 cells per word. Each row starts on a new word.
    #[doc(hidden)]
    pub fn as_words(&self) -> &[u64] {
        &self.words
    }

    /// Returns the bit-packed storage for writing. The caller must keep the unused bits in the last
    /// word of each row zero.
    #[doc(hidden)]
    pub fn as_words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Returns the words of row `y`, or an empty slice if `y` is outside the grid.
    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        let stride = self.width.div_ceil(64);
        if y < self.height { &self.words[y * stride..][..stride] } else { &[] }
    }

    /// Creates an all-dead grid of the same size as `area`. Fails if the grid would need more than
    /// `memory_limit` bytes.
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

    /// Returns `(x, y, word)` for each word that has a live cell, in row-major order. `word` holds
    /// the 64 cells of row `y` from column `x` onwards.
    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        (0..self.height_with_cells()).flat_map(|y| {
            let live = self.row(y).iter().enumerate().filter(|&(_, &word)| word != 0);
            live.map(move |(i, &word)| (i * 64, y, word))
        })
    }

    /// Fills the grid in row-major order, calling `next` for each word of up to 64 cells. `next`
    /// receives the number of cells in that word, which is less than 64 only at the end of a row.
    pub(crate) fn fill_with(&mut self, mut next: impl FnMut(usize) -> u64) {
        for row in self.words.chunks_mut(self.width.div_ceil(64).max(1)) {
            for (i, word) in row.iter_mut().enumerate() {
                let cells = (self.width - i * 64).min(64);
                *word = next(cells) & u64::MAX >> (64 - cells);
            }
        }
    }

    /// Returns the number of rows to iterate over: the height, or 0 if the width is 0. A zero-width
    /// grid uses no memory, so its height can be too large to loop over.
    fn height_with_cells(&self) -> usize {
        if self.width == 0 { 0 } else { self.height }
    }
}

/// Prints one line per row, with `.` for a dead cell and `O` for a live cell.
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
