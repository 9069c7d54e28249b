//! Access to a grid 64 cells at a time, at any offset.

use super::Grid;
use crate::Point;

/// Highest `zoom` at which a 64-cell word is downsampled with bitwise operations on the whole word.
/// Each output bit covers 2^`zoom` cells. At a higher zoom, a word yields at most five output bits,
/// so they are set one at a time.
const MAX_ZOOM_BY_HALVING: u32 = 3;

impl Grid {
    /// Returns the 64 cells of row `y` that start at column `x`.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let row = usize::try_from(y).map_or(&[][..], |y| self.row(y));
        let at = |i: i64| usize::try_from(i).ok().and_then(|i| row.get(i)).map_or(0, |&word| word);
        join(at(x >> 6), at((x >> 6) + 1), x)
    }

    /// Writes up to 64 cells of row `y`, starting at column `x`. Each cell whose bit is set in
    /// `mask` takes its state from `bits`, and the other cells are unchanged.
    #[inline]
    pub fn put_word(&mut self, x: i64, y: i64, bits: u64, mask: u64) {
        let stride = self.width.div_ceil(64);
        if !(0..self.height as i64).contains(&y) || !(-63..self.width as i64).contains(&x) {
            return;
        }
        let row = &mut self.words[y as usize * stride..][..stride];
        let inside = u64::MAX >> (64 - (self.width as i64 - x).min(64));
        let halves = split(bits, x).into_iter().zip(split(mask & inside, x));
        for (index, (bits, mask)) in (x >> 6..).zip(halves) {
            if let Some(word) = row.get_mut(index as usize) {
                *word ^= (*word ^ bits) & mask;
            }
        }
    }

    /// ORs a 64-cell-wide block into the grid. `words[i]` holds the cells of row `y + i`, starting
    /// at column `x`.
    #[doc(hidden)]
    #[inline]
    pub fn draw_column<const ROWS: usize>(&mut self, x: i64, y: i64, words: [u64; ROWS]) {
        let stride = self.width.div_ceil(64);
        // If `x` is not a multiple of 64, each input word overlaps two of the grid's stored words.
        // No clipping is needed if both lie entirely inside the grid for every row.
        let is_inside = (0..self.width as i64 - 127).contains(&x)
            && (0..=self.height as i64 - ROWS as i64).contains(&y);
        if !is_inside {
            for (row, bits) in (0..).zip(words) {
                self.put_word(x, y.saturating_add(row), bits, bits);
            }
            return;
        }
        let first = y as usize * stride + x as usize / 64;
        for (row, bits) in words.into_iter().enumerate() {
            let [low, high] = split(bits, x);
            self.words[first + row * stride] |= low;
            self.words[first + row * stride + 1] |= high;
        }
    }

    /// Draws up to 64 live cells into this grid, which holds a zoomed-out view. `origin` and `zoom`
    /// have the same meaning as in [`Engine::read_zoomed`](crate::Engine::read_zoomed). Bit *i* of
    /// `bits` is the cell *i* columns to the right of `at`.
    #[inline]
    pub fn draw_word(&mut self, origin: Point, zoom: u32, at: Point, mut bits: u64) {
        let zoom = zoom.min(63);
        let y = (at.y >> zoom).saturating_sub(origin.y);
        if zoom <= MAX_ZOOM_BY_HALVING {
            // Each output bit covers 2^zoom cells, starting at a multiple of 2^zoom. Shift the word
            // so that bit 0 is at such a multiple. Any cells that are shifted out of the word go to
            // `overflow`, and belong to one extra output bit.
            let [aligned, overflow] = split(bits, at.x & ((1 << zoom) - 1));
            let mut squares = (0..zoom).fold(aligned, |bits, _| halve(bits));
            if overflow != 0 {
                squares |= 1 << (64 >> zoom);
            }
            return self.put_word((at.x >> zoom).saturating_sub(origin.x), y, squares, squares);
        }
        while bits != 0 {
            let x = at.x.saturating_add(bits.trailing_zeros().into());
            self.put_word((x >> zoom).saturating_sub(origin.x), y, 1, 1);
            // One live cell is enough to set an output bit, so skip the other cells that map to it.
            let last_in_square = (x | i64::MAX >> (63 - zoom)).abs_diff(at.x).min(63);
            bits &= !1 << last_in_square;
        }
    }
}

/// Extracts 64 cells starting at column `x` from two adjacent stored words. `low` is the word that
/// contains column `x`.
#[inline]
fn join(low: u64, high: u64, x: i64) -> u64 {
    // Shift `high` in two steps, because a single shift by 64 would overflow.
    low >> (x & 63) | high << 1 << (63 - (x & 63))
}

/// Splits 64 cells starting at column `x` across the two aligned words that they overlap.
#[inline]
fn split(bits: u64, x: i64) -> [u64; 2] {
    [bits << (x & 63), bits >> 1 >> (63 - (x & 63))]
}

/// Downsamples 64 cells to 32: bit `i` of the result is the OR of bits `2 * i` and `2 * i + 1`.
#[inline]
fn halve(bits: u64) -> u64 {
    // The first iteration ORs adjacent bits, which leaves the 32 result bits with gaps between
    // them. Each later iteration closes every other gap, joining the bits into runs of 2, 4, 8, 16
    // and finally 32.
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, len| {
        let every_other_group = u64::MAX / ((1 << len) + 1);
        (bits | bits >> (len / 2).max(1)) & every_other_group
    })
}
