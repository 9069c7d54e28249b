//! The portable fallback: vectors as plain arrays, which the compiler auto-vectorises with the
//! target's baseline instruction set.

use std::array::from_fn;

use crate::vector::{Bits, ByteTable, Job, Narrow, Wide};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Array<4, false>, Array<4, false>>()
}

/// A vector with a single 64-bit lane, for data that is too short to fill a SIMD vector.
pub(crate) type Word = Array<1, false>;

/// A SIMD vector emulated with an array of `LANES` words. If `TERNARY` is true, generic code treats
/// it as having three-input logic instructions, as AVX-512 does. `Array<8, true>` therefore lets
/// the tests run the AVX-512 memory layouts and logic on any CPU.
#[derive(Clone, Copy)]
pub(crate) struct Array<const LANES: usize, const TERNARY: bool>([u64; LANES]);

impl<const LANES: usize, const TERNARY: bool> Array<LANES, TERNARY> {
    #[cfg_attr(optimised, inline(always))]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<const LANES: usize, const TERNARY: bool> Bits for Array<LANES, TERNARY> {
    const TERNARY: bool = TERNARY;

    #[cfg_attr(optimised, inline(always))]
    fn splat(word: u64) -> Self {
        Self([word; LANES])
    }

    #[cfg_attr(optimised, inline(always))]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const LANES: usize, const TERNARY: bool> Wide for Array<LANES, TERNARY> {
    type Words = [u64; LANES];

    const IS_EMULATED: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn load(words: &[u64; LANES]) -> Self {
        Self(*words)
    }

    #[cfg_attr(optimised, inline(always))]
    fn words(self) -> [u64; LANES] {
        self.0
    }

    #[cfg_attr(optimised, inline(always))]
    fn shl(self, bits: i32) -> Self {
        self.zip(self, |word, _| word << bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn shr(self, bits: i32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }

    #[inline(never)]
    fn look_up(mut self, table: &ByteTable, bits: Self) -> Self {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        for (byte, bit) in bytes.iter_mut().zip(bytemuck::cast_slice::<u64, u8>(&bits.0)) {
            *byte = table.entries[usize::from(*byte % 64)] >> (bit % 8) & 1;
        }
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_out_of_line<J: Job>(job: J) -> J::Output {
        run(job)
    }

    #[cfg_attr(optimised, inline(always))]
    fn previous_lanes(self) -> Self {
        Self(from_fn(|lane| if lane == 0 { 0 } else { self.0[lane - 1] }))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_lanes(self) -> Self {
        Self(from_fn(|lane| if lane == LANES - 1 { 0 } else { self.0[lane + 1] }))
    }
}

impl<const TERNARY: bool> Narrow for Array<4, TERNARY> {
    #[cfg_attr(optimised, inline(always))]
    fn shl_rows(self, bits: i32) -> Self {
        self.shl(bits).and(Self::load_rows(&[!0 << bits; 8]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn shr_rows(self, bits: i32) -> Self {
        self.shr(bits).and(Self::load_rows(&[!0 >> bits; 8]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn with_ends(self, first: Self, last: Self) -> Self {
        let [_, b, c, d, e, f, g, _] = self.rows();
        Self::load_rows(&[first.rows()[0], b, c, d, e, f, g, last.rows()[7]])
    }

    #[cfg_attr(optimised, inline(always))]
    fn wrap_ends(self) -> Self {
        let [_, b, c, d, e, f, g, _] = self.rows();
        Self::load_rows(&[g, b, c, d, e, f, g, b])
    }
}
