//! Transposes square bit matrices.
//!
//! To transpose a matrix, swap its top right and bottom left quadrants, and then transpose each
//! quadrant recursively. The same few instructions swap all quadrants of a given size, so a 64×64
//! matrix takes six rounds. The rounds can run in any order.

use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

#[doc(hidden)]
impl Kernel {
    /// Transposes 64×64 bit matrices in place. `words` is treated as groups of 64 SIMD vectors, and
    /// each 64-bit lane of a group holds one matrix: bit `i` of the lane in vector `j` is swapped
    /// with bit `j` of the same lane in vector `i`.
    ///
    /// This converts words that each hold 64 cells of one board to the layout of a
    /// [`Stack`](crate::Stack), where each word holds one cell of 64 boards. A second call converts
    /// them back.
    ///
    /// # Panics
    /// Panics if the length of `words` is not a multiple of 64 × [`lanes`](crate::Stepper::lanes).
    #[inline(never)]
    pub fn transpose(self, words: &mut [u64]) {
        self.0.run(Transpose(words));
    }
}

struct Transpose<'a>(&'a mut [u64]);

impl Job for Transpose<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        let (squares, rest) = bytemuck::cast_slice_mut::<u64, W::Words>(self.0).as_chunks_mut();
        assert!(rest.is_empty());
        for square in squares {
            for first in 0..8 {
                three_rounds::<W, 1>(square, 8 * first);
            }
            for first in 0..8 {
                three_rounds::<W, 8>(square, first);
            }
        }
    }
}

/// Performs three of the six rounds of a 64×64 transposition on eight rows: `first`, `first + GAP`,
/// `first + 2 * GAP` and so on.
///
/// Each round swaps the top-right and bottom-left quadrants of every block of a given size. Here
/// the quadrants are `GAP`, `2 * GAP` and `4 * GAP` bits wide. These rounds only exchange bits
/// among the eight rows, so the rows can stay in registers.
#[cfg_attr(optimised, inline(always))]
fn three_rounds<V: Wide, const GAP: usize>(square: &mut [V::Words; 64], first: usize) {
    let row = |index: usize| first + index * GAP;
    let mut rows = [V::splat(0); 8];
    for index in 0..8 {
        rows[index] = V::load(&square[row(index)]);
    }
    transpose_eight(&mut rows, GAP);
    for index in 0..8 {
        square[row(index)] = rows[index].words();
    }
}

/// Transposes each of the 8×8 matrices that lie side by side in `rows`. Each matrix element is
/// `piece` bits wide.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn transpose_eight<V: Wide>(rows: &mut [V; 8], piece: usize) {
    round(rows, [(0, 1), (2, 3), (4, 5), (6, 7)], piece);
    round(rows, [(0, 2), (1, 3), (4, 6), (5, 7)], 2 * piece);
    round(rows, [(0, 4), (1, 5), (2, 6), (3, 7)], 4 * piece);
}

#[cfg_attr(optimised, inline(always))]
fn round<V: Wide>(rows: &mut [V; 8], pairs: [(usize, usize); 4], side: usize) {
    for (upper, lower) in pairs {
        [rows[upper], rows[lower]] = delta_swap(rows[upper], rows[lower], side);
    }
}

/// Splits both rows into fields of `side` bits, and swaps the odd-numbered fields of `upper` with
/// the even-numbered fields of `lower`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn delta_swap<V: Wide>(upper: V, lower: V, side: usize) -> [V; 2] {
    // Dividing `u64::MAX` by 2^side + 1 gives alternating runs of `side` ones and `side` zeros: for
    // example, `0x0f0f…0f` if `side` is 4.
    let even_pieces = V::splat(u64::MAX / ((1 << side) + 1));
    let difference = upper.shr(side as i32).xor(lower).and(even_pieces);
    [upper.xor(difference.shl(side as i32)), lower.xor(difference)]
}
