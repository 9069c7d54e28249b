//! The layout in which boards are stepped fastest.
//!
//! The cells are cut into *strips* of 128 columns. Two choices make most neighbours whole vectors,
//! which need no shifting:
//!
//! - A strip's row is two words, one of its even cells and one of its odd cells. So the cell east of
//!   an even cell is the same bit of the other word. A strip is thus two *columns* of words.
//! - The rows are cut into as many *sections* as a vector has lanes. Row `r` of section `b` is at
//!   index `r * lanes + b` of a column. So the cell below is the same bit of the next vector.
//!
//! [`column`] steps one strip, [`wave`] orders the strips and generations, and [`transfer`] converts
//! to and from rows in reading order.

mod column;
mod transfer;
pub(crate) mod wave;

use life_core::{Edges, Result};
pub use transfer::View;

use crate::words::Words;

/// The most generations that cross the strips together.
const MAX_WAVE_DEPTH: usize = 8;

/// Each generation in a wave needs a spare column, and there is one for every so many strips. Fewer
/// strips fit in the second cache anyway.
const STRIPS_PER_SPARE: usize = 16;

/// A rectangle of cells in strips. The cells above and below it are dead, unless its rows
/// are [joined](Self::join_rows).
#[derive(Debug)]
pub struct Strips {
    /// The even column of each strip, and then the odd and the spare columns in any order.
    words: Words,
    /// The offset in `words` of each strip's odd column, and then of each spare column.
    odd_columns: Vec<usize>,
    width: usize,
    height: usize,
    /// Whether the west and east edges are joined.
    wraps: bool,
    joins_rows: bool,
    lanes: usize,
    column_len: usize,
}

impl Strips {
    /// The number of cells in a row of one strip.
    pub const WIDTH: usize = 128;

    /// Creates dead cells for a kernel whose vectors have this many [`lanes`](crate::Stepper::lanes).
    /// `edges` applies only to the west and east.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory.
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

    /// Makes the first row a neighbour of the last.
    ///
    /// # Panics
    /// If the columns have padding, which would come between the two.
    pub fn join_rows(&mut self) {
        assert_eq!(self.height, self.column_len);
        self.joins_rows = true;
    }

    /// Returns the number of words in a column. The kernel takes two rows of each lane at a time.
    pub fn column_len(height: usize, lanes: usize) -> usize {
        height.next_multiple_of(2 * lanes)
    }

    /// Returns the number of columns, including the spare ones.
    pub fn columns(width: usize, edges: Edges) -> usize {
        let strips = width.div_ceil(Self::WIDTH);
        let has_neighbours = strips > 1 || edges == Edges::Wrap;
        2 * strips + if has_neighbours { wave_depth(strips) } else { 0 }
    }

    /// Returns the number of columns of scratch memory that [stepping](crate::Stepper::step_strips)
    /// needs.
    pub fn scratch_columns(width: usize, edges: Edges) -> usize {
        if edges == Edges::Wrap { wave_depth(width.div_ceil(Self::WIDTH)) + 1 } else { 0 }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Copies the cells of `other`.
    ///
    /// # Panics
    /// If the two differ in shape.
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

    /// Copies `count` rows from row `first` on into `copy`, in an order that only
    /// [`import_rows`](Self::import_rows) knows. Each row takes two words for each strip.
    pub fn export_rows(&self, first: usize, count: usize, copy: &mut [u64]) {
        let (strips, words) = (self.strips(), &*self.words);
        for (slot, row) in self.slots(first).zip(copy.chunks_exact_mut(2 * strips)).take(count) {
            for (strip, pair) in row.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = self.columns_of(strip).map(|column| words[column + slot]);
            }
        }
    }

    /// Replaces `count` rows from row `first` on with rows that were exported from equally wide strips.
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

    /// Returns the offsets of a strip's even and odd columns.
    #[inline]
    fn columns_of(&self, strip: usize) -> [usize; 2] {
        [strip * self.column_len, self.odd_columns[strip]]
    }

    /// Returns the offset of the column that holds the cells at `x`.
    #[inline]
    fn column_of(&self, x: usize) -> usize {
        self.columns_of(x / Self::WIDTH)[x % 2]
    }

    /// Returns the index of row `y` in a column.
    #[inline]
    fn slot(&self, y: usize) -> usize {
        let section_rows = self.column_len / self.lanes;
        y % section_rows * self.lanes + y / section_rows
    }

    /// Returns the slots of the rows from `first` on, without dividing for each.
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

/// Returns the mask of the cell at `x` in its word.
#[inline]
fn bit_of(x: usize) -> u64 {
    1 << (x % Strips::WIDTH / 2)
}

/// Returns the masks of the even and the odd cells among the first `cells` of a strip.
#[inline]
fn masks_of_first(cells: usize) -> [u64; 2] {
    [cells.div_ceil(2), cells / 2].map(|bits| ((1u128 << bits) - 1) as u64)
}
