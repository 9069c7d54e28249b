//! Access to a grid 64 cells at a time, at any offset.

use super::Grid;
use crate::Point;

/// Up to this zoom, a word is shrunk as a whole. Beyond it, it covers so few squares that they are
/// drawn one by one.
const MAX_ZOOM_BY_HALVING: u32 = 3;

impl Grid {
    /// Returns the 64 cells of row `y` that start at column `x`.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let row = usize::try_from(y).map_or(&[][..], |y| self.row(y));
        let at = |i: i64| usize::try_from(i).ok().and_then(|i| row.get(i)).map_or(0, |&word| word);
        join(at(x >> 6), at((x >> 6) + 1), x)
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
        let halves = split(bits, x).into_iter().zip(split(mask & inside, x));
        for (index, (bits, mask)) in (x >> 6..).zip(halves) {
            if let Some(word) = row.get_mut(index as usize) {
                *word ^= (*word ^ bits) & mask;
            }
        }
    }

    /// Adds the live cells of one word for each row from `y` down, all starting at column `x`.
    #[doc(hidden)]
    #[inline]
    pub fn draw_column<const ROWS: usize>(&mut self, x: i64, y: i64, words: [u64; ROWS]) {
        let stride = self.width.div_ceil(64);
        // Two whole stored words lie under each row, so nothing needs clipping.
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

    /// Draws the live cells of a word at `at` into this grid, seen as the viewport of
    /// [`Engine::read_zoomed`](crate::Engine::read_zoomed) with the same `origin` and `zoom`.
    #[inline]
    pub fn draw_word(&mut self, origin: Point, zoom: u32, at: Point, mut bits: u64) {
        let zoom = zoom.min(63);
        let y = (at.y >> zoom).saturating_sub(origin.y);
        if zoom <= MAX_ZOOM_BY_HALVING {
            // Aligning the word to a square may push some of its cells into one more square.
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
            // One live cell is enough to set the square's bit, so skip its other cells.
            let last_in_square = (x | i64::MAX >> (63 - zoom)).abs_diff(at.x).min(63);
            bits &= !1 << last_in_square;
        }
    }
}

/// Returns the 64 cells that start at column `x`, which lies in `low`.
#[inline]
fn join(low: u64, high: u64, x: i64) -> u64 {
    // Two shifts avoid a shift by 64.
    low >> (x & 63) | high << 1 << (63 - (x & 63))
}

/// Returns the two stored words that hold 64 cells which start at column `x`.
#[inline]
fn split(bits: u64, x: i64) -> [u64; 2] {
    [bits << (x & 63), bits >> 1 >> (63 - (x & 63))]
}

/// Returns 32 cells, each of which is alive if either of the next two cells of `bits` is.
#[inline]
fn halve(bits: u64) -> u64 {
    // Each round closes the gaps between groups, which doubles their length.
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, len| {
        let every_other_group = u64::MAX / ((1 << len) + 1);
        (bits | bits >> (len / 2).max(1)) & every_other_group
    })
}
