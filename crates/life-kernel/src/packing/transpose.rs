//! Transposes squares of bits.
//!
//! To transpose a square, trade its top right quarter for its bottom left one, and then transpose
//! each quarter. All the quarters of one size are traded by the same few instructions, so 64×64
//! bits take six rounds. The rounds can come in any order.

use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

#[doc(hidden)]
impl Kernel {
    /// Transposes 64×64 bits in each lane of each 64 vectors: bit `i` of a word in vector `j`
    /// trades places with bit `j` of the same word in vector `i`. That turns 64 cells of each of
    /// many boards into the cells of a [`Stack`](crate::Stack), and back.
    ///
    /// # Panics
    /// If `words` is not a multiple of 64 vectors, of [`lanes`](crate::Stepper::lanes) words each.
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

/// The rounds for quarters of 1, 2 and 4 times `GAP` bits a side. They mix only eight rows that lie
/// `GAP` apart, which stay in registers.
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

/// Transposes squares of 8×8 pieces, each `piece` bits long.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn transpose_eight<V: Wide>(rows: &mut [V; 8], piece: usize) {
    round(rows, [(0, 1), (2, 3), (4, 5), (6, 7)], piece);
    round(rows, [(0, 2), (1, 3), (4, 6), (5, 7)], 2 * piece);
    round(rows, [(0, 4), (1, 5), (2, 6), (3, 7)], 4 * piece);
}

#[cfg_attr(optimised, inline(always))]
fn round<V: Wide>(rows: &mut [V; 8], pairs: [(usize, usize); 4], side: usize) {
    for (upper, lower) in pairs {
        [rows[upper], rows[lower]] = trade(rows[upper], rows[lower], side);
    }
}

/// Cuts both rows into pieces of `side` bits, and trades the odd pieces of `upper` for the even
/// pieces of `lower`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn trade<V: Wide>(upper: V, lower: V, side: usize) -> [V; 2] {
    // Dividing all ones by 2^side + 1 gives `side` ones and `side` zeros in turn.
    let even_pieces = V::splat(u64::MAX / ((1 << side) + 1));
    let difference = upper.shr(side as i32).xor(lower).and(even_pieces);
    [upper.xor(difference.shl(side as i32)), lower.xor(difference)]
}
