//! The strip layout, which is the fastest memory layout for stepping one board.
//!
//! The board is divided into vertical *strips* that are 128 cells wide. Two layout choices make
//! most neighbours available as whole vectors, without any shifting:
//!
//! - Each row of a strip is two words, one for the cells at even x and one for the cells at odd x.
//!   The east neighbour of an even cell is then the same bit of the other word. A strip is stored
//!   as two *columns* (arrays with one word per row): the even column and the odd column.
//! - The rows are divided into *sections* of consecutive rows, one section per 64-bit SIMD lane.
//!   Row `r` of section `b` is at index `r * lanes + b` of a column, so the cell below is the same
//!   bit of the next vector.
//!
//! [`mod@column`] steps one strip, [`wave`] schedules the strips and generations for cache
//! locality, and [`transfer`] converts to and from row-major order.

mod column;
mod transfer;
pub(crate) mod wave;

use life_core::{Edges, Result};
pub use transfer::View;

use crate::words::Words;

/// Maximum number of generations computed in one sweep across the width of the board. See [`wave`].
const MAX_WAVE_DEPTH: usize = 8;

/// Number of strips per spare buffer, which limits the extra memory used for stepping. A strip is a
/// vertical band of the board, 128 cells wide.
///
/// Strips are stepped in place, one after another. Each needs old cells of the previous strip, so a
/// spare buffer keeps that strip's cells at odd x.
///
/// Each extra buffer lets one sweep across the board compute one more generation, which reduces
/// cache misses (see [`wave`]). A board with fewer strips than this fits in the L2 cache, so it
/// would gain nothing from extra buffers.
const STRIPS_PER_SPARE: usize = 16;

/// A rectangle of cells, stored as vertical strips that are 128 cells wide. The cells above and
/// below the rectangle are dead, unless [`join_rows`](Self::join_rows) makes it wrap vertically.
#[derive(Debug)]
pub struct Strips {
    /// Storage for all the *columns*, which are arrays with one word per row. Each strip has an
    /// even column for its cells at even x, and an odd column for those at odd x. The even columns
    /// come first, in order. The odd columns follow in arbitrary order, because stepping swaps them
    /// with spare columns, which are also stored here.
    words: Words,
    /// The offset in `words` of each strip's odd column, followed by the offset of each spare
    /// column.
    odd_columns: Vec<usize>,
    width: usize,
    height: usize,
    /// True if the board wraps horizontally.
    wraps: bool,
    joins_rows: bool,
    lanes: usize,
    column_len: usize,
}

impl Strips {
    /// The number of cells in a row of one strip.
    pub const WIDTH: usize = 128;

    /// Creates an empty rectangle, laid out for a kernel with the given number of SIMD
    /// [`lanes`](crate::Stepper::lanes). `edges` applies only to the west and east edges.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if the allocation fails.
    pub fn new(width: usize, height: usize, edges: Edges, lanes: usize) -> Result<Self> {
        let strips = width.div_ceil(Self::WIDTH);
        let column_len = Self::column_len(height, lanes);
        let columns = Self::columns(width, edges);
        let words = Words::new(column_len.saturating_mul(columns))?;
        let odd_columns = (strips..columns).map(|column| column * column_len).collect();
        Ok(Self {
            words,
            odd_columns,
            width,
            height,
            wraps: edges == Edges::Wrap,
            joins_rows: false,
            lanes,
            column_len,
        })
    }

    /// Makes the rectangle wrap vertically, so that the first and last rows are neighbours.
    ///
    /// # Panics
    /// Panics if the height is not a multiple of twice the number of SIMD lanes. Any other height
    /// is padded with extra rows, which would separate the last row from the first.
    pub fn join_rows(&mut self) {
        assert_eq!(self.height, self.column_len);
        self.joins_rows = true;
    }

    /// Returns the length of a *column*, an array that holds one word for each row of a strip. The
    /// length is `height` rounded up to a multiple of `2 * lanes`, because the kernel steps two
    /// rows per SIMD lane at a time.
    pub fn column_len(height: usize, lanes: usize) -> usize {
        height.next_multiple_of(2 * lanes)
    }

    /// Returns the number of arrays of [`column_len`](Self::column_len) words that a board needs.
    /// Each 128-cell-wide strip is stored in two such arrays. Stepping needs a few more, to keep a
    /// strip's old cells until its neighbour has read them.
    pub fn columns(width: usize, edges: Edges) -> usize {
        let strips = width.div_ceil(Self::WIDTH);
        let has_neighbours = strips > 1 || edges == Edges::Wrap;
        2 * strips + if has_neighbours { wave_depth(strips) } else { 0 }
    }

    /// Returns the amount of scratch memory that [stepping](crate::Stepper::step_strips) needs, in
    /// units of [`column_len`](Self::column_len) words. Only a torus needs any.
    pub fn scratch_columns(width: usize, edges: Edges) -> usize {
        if edges == Edges::Wrap { wave_depth(width.div_ceil(Self::WIDTH)) + 1 } else { 0 }
    }

    /// Sets every cell to dead.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Copies the cells of `other`.
    ///
    /// # Panics
    /// Panics if `self` and `other` have different storage sizes.
    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
        self.odd_columns.copy_from_slice(&other.odd_columns);
    }

    /// Returns whether a cell is alive.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.words[self.column_of(x) + self.slot(y)] & bit_of(x) != 0
    }

    /// Sets a cell.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        let index = self.column_of(x) + self.slot(y);
        self.words[index] = self.words[index] & !bit_of(x) | if alive { bit_of(x) } else { 0 };
    }

    /// Copies `count` rows, starting at row `first`, into `copy`. The format is opaque and is meant
    /// for [`import_rows`](Self::import_rows). Each row takes two words for every 128 cells of
    /// width, rounded up.
    pub fn export_rows(&self, first: usize, count: usize, copy: &mut [u64]) {
        let (strips, words) = (self.strips(), &*self.words);
        for (slot, row) in self.slots(first).zip(copy.chunks_exact_mut(2 * strips)).take(count) {
            for (strip, pair) in row.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = self.columns_of(strip).map(|column| words[column + slot]);
            }
        }
    }

    /// Replaces `count` rows, starting at row `first`, with rows that
    /// [`export_rows`](Self::export_rows) copied from a `Strips` of the same width.
    pub fn import_rows(&mut self, first: usize, count: usize, copy: &[u64]) {
        let strips = self.strips();
        let slots = self.slots(first);
        let words = &mut *self.words;
        for (slot, row) in slots.zip(copy.chunks_exact(2 * strips)).take(count) {
            let pairs = row.as_chunks().0.iter().zip(&self.odd_columns);
            for (strip, (&[even, odd], odd_column)) in pairs.enumerate() {
                words[strip * self.column_len + slot] = even;
                words[odd_column + slot] = odd;
            }
        }
    }

    #[inline]
    fn strips(&self) -> usize {
        self.width.div_ceil(Self::WIDTH)
    }

    /// Returns the offsets in `words` of the two arrays that store a strip: one for its cells at
    /// even x, and one for its cells at odd x.
    #[inline]
    fn columns_of(&self, strip: usize) -> [usize; 2] {
        [strip * self.column_len, self.odd_columns[strip]]
    }

    /// Returns the offset in `words` of the array that holds the cells at `x`. The array has one
    /// word per row.
    #[inline]
    fn column_of(&self, x: usize) -> usize {
        self.columns_of(x / Self::WIDTH)[x % 2]
    }

    /// Returns the index at which row `y` is stored in an array that has one word per row. The rows
    /// are interleaved so that each SIMD lane gets a range of consecutive rows. For example, with
    /// two lanes, four rows are stored in the order 0, 2, 1, 3.
    #[inline]
    fn slot(&self, y: usize) -> usize {
        let section_rows = self.column_len / self.lanes;
        y % section_rows * self.lanes + y / section_rows
    }

    /// Returns the storage index of each row from `first` onwards. This is equivalent to calling
    /// [`slot`](Self::slot) for each row, but avoids a division per row.
    #[inline]
    fn slots(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        let Self { lanes, column_len, .. } = *self;
        let next = move |&slot: &usize| {
            let in_next_vector = slot + lanes;
            Some(if in_next_vector < column_len {
                in_next_vector
            } else {
                in_next_vector + 1 - column_len
            })
        };
        std::iter::successors(Some(self.slot(first)), next)
    }
}

fn wave_depth(strips: usize) -> usize {
    (strips / STRIPS_PER_SPARE).clamp(1, MAX_WAVE_DEPTH)
}

/// Returns the bitmask of the cell at `x` within its 64-bit word. Each run of 128 cells in a row is
/// stored as two words, one for even x and one for odd x, hence the division by 2.
#[inline]
fn bit_of(x: usize) -> u64 {
    1 << (x % Strips::WIDTH / 2)
}

/// Returns two masks that together select the leftmost `cells` cells of a 128-cell row. Such a row
/// is stored as two words. The first mask is for the word with the cells at even x, and the second
/// is for the word with those at odd x.
#[inline]
fn masks_of_first(cells: usize) -> [u64; 2] {
    [cells.div_ceil(2), cells / 2].map(|bits| ((1u128 << bits) - 1) as u64)
}
