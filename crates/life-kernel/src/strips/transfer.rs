//! Copies cells between row-major buffers and [`Strips`], which stores a board as vertical strips
//! that are 128 cells wide. Also computes the population and bounding box of such a board.
//!
//! Each SIMD lane of a vector holds a different row, so every operation processes several rows at
//! once. Only the copy between the lanes and the row-major buffer works one word at a time.

use std::ops::Range;

use bytemuck::Zeroable;

use super::{Strips, masks_of_first};
use crate::kernel::Kernel;
use crate::packing::bytes::union_of_lanes;
use crate::packing::transpose::delta_swap;
use crate::vector::{Job, Narrow, Wide};

/// Number of 128-cell-wide strips that are copied to or from row-major order at a time. This sets
/// the size of the temporary buffer on the stack.
const STRIPS_PER_CHUNK: usize = 16;
const WORDS_PER_CHUNK: usize = 2 * STRIPS_PER_CHUNK;

/// The position and layout of a rectangle of cells that is copied to or from a [`Strips`] board.
/// The rectangle is stored in a row-major slice of words, and bit 0 of each word is its leftmost
/// cell.
#[derive(Clone, Debug)]
pub struct View {
    /// The rows of the board that the rectangle covers. The slice begins at row `rows.start`.
    pub rows: Range<usize>,
    /// The x coordinate on the board of the rectangle's left edge. It may be negative, because the
    /// rectangle may extend past either side of the board.
    pub left: i64,
    /// The number of cells in a row.
    pub width: usize,
    /// The number of words from one row to the next.
    pub stride: usize,
}

#[doc(hidden)]
impl Kernel {
    /// Copies the cells that `view` covers from `strips` to `out`. Words of `out` that are entirely
    /// outside `strips` are left unchanged.
    #[inline(never)]
    pub fn read_strips(self, strips: &Strips, view: View, out: &mut [u64]) {
        self.0.run(Read { strips, view, out });
    }

    /// Replaces the cells of `strips` that `view` covers with the row-major `cells`.
    #[inline(never)]
    pub fn write_strips(self, strips: &mut Strips, view: View, cells: &[u64]) {
        self.0.run(Write { strips, view, cells });
    }

    /// Returns the number of live cells in `rows`.
    #[inline(never)]
    pub fn count_strips(self, strips: &Strips, rows: Range<usize>) -> u64 {
        self.0.run(Count { strips, rows })
    }

    /// Returns the bounding box of the live cells in `rows` as `[x range, y range]`, or `None` if
    /// those rows are empty.
    #[inline(never)]
    pub fn bound_strips(self, strips: &Strips, rows: Range<usize>) -> Option<[Range<usize>; 2]> {
        self.0.run(Bounds { strips, rows })
    }
}

/// A group of rows that one SIMD load can read together, because they are stored in the same
/// vector, one row per lane. [`RowGroup::all`] divides a range of rows into such groups.
struct RowGroup {
    /// The offset of the group's vector, in words, from the start of a column. [`Strips`] stores
    /// the board as several columns, which are arrays with one word per row. The offset is the same
    /// in all of them.
    slot: usize,
    lanes: Range<usize>,
    /// The row stored in lane `lanes.start`, as an offset from the start of the range that was
    /// passed to [`RowGroup::all`].
    first_row: usize,
    /// The difference between the y coordinates of the rows in adjacent lanes.
    section_rows: usize,
}

impl RowGroup {
    #[cfg_attr(optimised, inline(always))]
    fn all<V: Wide>(strips: &Strips, rows: Range<usize>) -> impl Iterator<Item = Self> + use<V> {
        let section_rows = strips.column_len / V::LANES;
        (0..rows.len().min(section_rows)).map(move |first_row| {
            let y = rows.start + first_row;
            let first_lane = y / section_rows;
            let lanes = first_lane..first_lane + (rows.end - y).div_ceil(section_rows);
            Self { slot: y % section_rows * V::LANES, lanes, first_row, section_rows }
        })
    }

    /// Returns a `(lane, row)` pair for each row in the group: the SIMD lane that holds the row,
    /// and the row's offset from the start of the range that was passed to [`all`](Self::all).
    #[cfg_attr(optimised, inline(always))]
    fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let row = |lane| self.first_row + (lane - self.lanes.start) * self.section_rows;
        self.lanes.clone().map(move |lane| (lane, row(lane)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn mask<V: Wide>(&self) -> V {
        const WIDEST: usize = 8;
        // `RAMP` is `WIDEST` words of zeros followed by `WIDEST` words of ones. A vector loaded
        // from offset `WIDEST - n` therefore has zeros in its first `n` lanes and ones in the rest.
        static RAMP: [[u64; WIDEST]; 2] = [[0; WIDEST], [!0; WIDEST]];
        let from_start = V::read_from(&RAMP.as_flattened()[WIDEST - self.lanes.start..]);
        from_start.and_not(V::read_from(&RAMP.as_flattened()[WIDEST - self.lanes.end..]))
    }

    /// Loads the cells of this group's rows from `strip`, a 128-cell-wide vertical band of the
    /// board. Returns two vectors: the cells at even x, and the cells at odd x.
    #[cfg_attr(optimised, inline(always))]
    fn load<V: Wide>(&self, strips: &Strips, strip: usize) -> [V; 2] {
        let [even, odd] = strips.columns_of(strip);
        let words = &*strips.words;
        [V::read_from(&words[even + self.slot..]), V::read_from(&words[odd + self.slot..])]
    }
}

/// Puts a row of 128 cells into left-to-right order. The input is one word with the cells at even x
/// and one with the cells at odd x. The output is the left 64 cells and the right 64 cells. Each
/// SIMD lane holds a separate row.
///
/// A cell's position is a 7-bit index: one bit selects the word, and six select the bit within the
/// word. Interleaving rotates that index by one bit. Each `delta_swap` exchanges the word-selecting
/// bit with one of the other six, and the six exchanges together form the rotation.
#[cfg_attr(optimised, inline(always))]
fn interleave<V: Wide>(mut words: [V; 2]) -> [V; 2] {
    for side in [1, 2, 4, 8, 16, 32] {
        words = delta_swap(words[0], words[1], side);
    }
    words
}

#[cfg_attr(optimised, inline(always))]
fn deinterleave<V: Wide>(mut words: [V; 2]) -> [V; 2] {
    for side in [32, 16, 8, 4, 2, 1] {
        words = delta_swap(words[0], words[1], side);
    }
    words
}

/// Shifts a multi-word row right by `bits`, discarding its first `bits` cells. The last word only
/// supplies bits to the preceding word, and is left unchanged.
#[cfg_attr(optimised, inline(always))]
fn drop_cells<V: Wide>(words: &mut [V::Words], bits: i32) {
    if bits == 0 {
        return;
    }
    for index in 1..words.len() {
        let next = V::load(&words[index]).shl(64 - bits);
        words[index - 1] = V::load(&words[index - 1]).shr(bits).or(next).words();
    }
}

#[cfg_attr(optimised, inline(always))]
fn lanes_of<V: Wide>(words: &V::Words) -> &[u64] {
    bytemuck::cast_slice(std::slice::from_ref(words))
}

struct Read<'a> {
    strips: &'a Strips,
    view: View,
    out: &'a mut [u64],
}

impl Job for Read<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        let Self { strips, view: View { rows, left, width, stride }, out } = self;
        let first_word = (-left).max(0) as usize / 64;
        let end_word = width.min((strips.width as i64 - left) as usize).div_ceil(64);
        let last_word_mask = u64::MAX >> (64 * end_word).saturating_sub(width);
        // The buffer needs one extra word at each end. A row is loaded in aligned pairs of words,
        // so the first word loaded may be unwanted. At the other end, `drop_cells` shifts in bits
        // from the word after the last wanted one.
        let mut chunk = [W::Words::zeroed(); WORDS_PER_CHUNK + 2];
        for group in RowGroup::all::<W>(strips, rows) {
            for start in (first_word..end_word).step_by(WORDS_PER_CHUNK) {
                let len = WORDS_PER_CHUNK.min(end_word - start);
                let x = left + 64 * start as i64;
                let skipped = (x >> 6 & 1) as usize;
                let pairs = &mut chunk.as_chunks_mut().0[..(skipped + len + 1).div_ceil(2)];
                for (strip, pair) in (x >> 7..).zip(pairs) {
                    *pair = [W::Words::zeroed(); 2];
                    if (0..strips.strips() as i64).contains(&strip) {
                        let [first, second] = interleave::<W>(group.load(strips, strip as usize));
                        *pair = [first.words(), second.words()];
                    }
                }
                let words = &mut chunk[skipped..=skipped + len];
                drop_cells::<W>(words, (x & 63) as i32);
                if start + len == end_word {
                    words[len - 1] = W::load(&words[len - 1]).and(W::splat(last_word_mask)).words();
                }
                for (lane, row) in group.rows() {
                    for (to, from) in out[row * stride + start..][..len].iter_mut().zip(&*words) {
                        *to = lanes_of::<W>(from)[lane];
                    }
                }
            }
        }
    }
}

struct Write<'a> {
    strips: &'a mut Strips,
    view: View,
    cells: &'a [u64],
}

impl Job for Write<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        let Self { strips, view: View { rows, left, width, stride }, cells } = self;
        let columns = left.max(0) as usize..strips.width.min((left + width as i64) as usize);
        let first_strip = columns.start / Strips::WIDTH;
        let end_strip = columns.end.div_ceil(Strips::WIDTH);
        let left_masks = masks_of_first(columns.start % Strips::WIDTH).map(|mask| !mask);
        let right_masks = masks_of_first(columns.end - (end_strip - 1) * Strips::WIDTH);
        let mut chunk = [W::Words::zeroed(); WORDS_PER_CHUNK + 1];
        for group in RowGroup::all::<W>(strips, rows) {
            for start in (first_strip..end_strip).step_by(STRIPS_PER_CHUNK) {
                let words = &mut chunk[..=2 * STRIPS_PER_CHUNK.min(end_strip - start)];
                let x = (start * Strips::WIDTH) as i64 - left;
                // Words of `chunk` that have no counterpart in `cells` keep stale values, which are
                // masked out below.
                let skipped = (-(x >> 6)).max(0) as usize;
                let sources = (x >> 6).max(0) as usize..width.div_ceil(64);
                for (lane, row) in group.rows() {
                    let row = &cells[row * stride..][sources.clone()];
                    for (to, from) in words[skipped..].iter_mut().zip(row) {
                        bytemuck::cast_slice_mut(std::slice::from_mut(to))[lane] = *from;
                    }
                }
                drop_cells::<W>(words, (x & 63) as i32);
                for (strip, [first, second]) in (start..).zip(words.as_chunks().0) {
                    let new = deinterleave([W::load(first), W::load(second)]);
                    for (half, column) in strips.columns_of(strip).into_iter().enumerate() {
                        let mut mask = group.mask::<W>();
                        if strip == first_strip {
                            mask = mask.and(W::splat(left_masks[half]));
                        }
                        if strip + 1 == end_strip {
                            mask = mask.and(W::splat(right_masks[half]));
                        }
                        let stored = &mut strips.words[column + group.slot..];
                        W::read_from(stored).and_not(mask).or(new[half].and(mask)).write_to(stored);
                    }
                }
            }
        }
    }
}

struct Count<'a> {
    strips: &'a Strips,
    rows: Range<usize>,
}

impl Job for Count<'_> {
    type Output = u64;

    /// Returns the number of live cells in `self.rows`. Few rows lie outside that range, so this
    /// counts the whole board in a loop that the compiler vectorises, and then subtracts those
    /// rows.
    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> u64 {
        let Self { strips, rows } = self;
        let mut count = 0;
        for strip in 0..strips.strips() {
            for column in strips.columns_of(strip) {
                for word in &strips.words[column..][..strips.column_len] {
                    count += u64::from(word.count_ones());
                }
            }
        }
        let below = strips.slots(rows.end).take(strips.column_len - rows.end);
        for slot in strips.slots(0).take(rows.start).chain(below) {
            for strip in 0..strips.strips() {
                for column in strips.columns_of(strip) {
                    count -= u64::from(strips.words[column + slot].count_ones());
                }
            }
        }
        count
    }
}

struct Bounds<'a> {
    strips: &'a Strips,
    rows: Range<usize>,
}

impl Job for Bounds<'_> {
    type Output = Option<[Range<usize>; 2]>;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> Self::Output {
        let Self { strips, rows } = self;
        let (mut top, mut bottom) = (usize::MAX, 0);
        for group in RowGroup::all::<W>(strips, rows.clone()) {
            let mut any_strip = W::splat(0);
            for strip in 0..strips.strips() {
                let [even, odd] = group.load::<W>(strips, strip);
                any_strip = any_strip.or(even).or(odd);
            }
            let any_strip = any_strip.words();
            for (lane, row) in group.rows() {
                if lanes_of::<W>(&any_strip)[lane] != 0 {
                    top = top.min(row);
                    bottom = bottom.max(row);
                }
            }
        }
        if top > bottom {
            return None;
        }
        let rows = rows.start + top..rows.start + bottom + 1;
        let (first, cells) = first_live_strip::<W>(strips, &rows, 0..strips.strips())?;
        let left = first * Strips::WIDTH + cells.trailing_zeros() as usize;
        let (last, cells) = first_live_strip::<W>(strips, &rows, (0..strips.strips()).rev())?;
        let right = last * Strips::WIDTH + cells.ilog2() as usize;
        Some([left..right + 1, rows])
    }
}

/// Searches the board's 128-cell-wide strips, in the order given by `candidates`, for one that has
/// a live cell in `rows`. Returns the index of that strip, and a mask in which bit `x` is set if
/// any of those rows has a live cell at offset `x` in the strip.
#[cfg_attr(optimised, inline(always))]
fn first_live_strip<V: Wide>(
    strips: &Strips,
    rows: &Range<usize>,
    candidates: impl Iterator<Item = usize>,
) -> Option<(usize, u128)> {
    for strip in candidates {
        let mut union = [V::splat(0); 2];
        for group in RowGroup::all::<V>(strips, rows.clone()) {
            let [even, odd] = group.load::<V>(strips, strip);
            union = [union[0].or(even.and(group.mask())), union[1].or(odd.and(group.mask()))];
        }
        let [left, right] = interleave(union);
        let cells = u128::from(union_of_lanes(right)) << 64 | u128::from(union_of_lanes(left));
        if cells != 0 {
            return Some((strip, cells));
        }
    }
    None
}
