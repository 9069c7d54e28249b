//! The 256-bit vector type for WebAssembly, made of two SIMD128 vectors.

use std::arch::wasm32::*;

use bytemuck::cast;

use crate::vector::{Bits, ByteTable, Job, Narrow, Wide};

/// Runs `job` with SIMD128 vectors. WebAssembly has no run-time feature detection, so this module
/// is compiled only if the build enables SIMD128.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Pair, Pair>()
}

/// A 256-bit vector made of two 128-bit vectors.
#[derive(Clone, Copy)]
struct Pair(v128, v128);

const ZERO: v128 = u64x2(0, 0);

/// Defines methods that apply one instruction to both halves of a `Pair`.
macro_rules! by_halves {
    ($(fn $name:ident(self, other) = $instruction:ident;)*) => {$(
        #[cfg_attr(optimised, inline(always))]
        fn $name(self, other: Self) -> Self {
            Self($instruction(self.0, other.0), $instruction(self.1, other.1))
        }
    )*};
    ($(fn $name:ident(self, bits) = $instruction:ident;)*) => {$(
        #[cfg_attr(optimised, inline(always))]
        fn $name(self, bits: i32) -> Self {
            Self($instruction(self.0, bits as u32), $instruction(self.1, bits as u32))
        }
    )*};
}

impl Bits for Pair {
    #[cfg_attr(optimised, inline(always))]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word), u64x2_splat(word))
    }

    by_halves! {
        fn and(self, other) = v128_and;
        fn or(self, other) = v128_or;
        fn xor(self, other) = v128_xor;
        fn and_not(self, other) = v128_andnot;
    }
}

impl Wide for Pair {
    type Words = [u64; 4];

    #[cfg_attr(optimised, inline(always))]
    fn load(words: &[u64; 4]) -> Self {
        let [low, high] = cast(*words);
        Self(low, high)
    }

    #[cfg_attr(optimised, inline(always))]
    fn words(self) -> [u64; 4] {
        cast([self.0, self.1])
    }

    by_halves! {
        fn shl(self, bits) = u64x2_shl;
        fn shr(self, bits) = u64x2_shr;
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_out_of_line<J: Job>(job: J) -> J::Output {
        run(job)
    }

    #[cfg_attr(optimised, inline(always))]
    fn look_up(self, table: &ByteTable, bits: Self) -> Self {
        Self(look_up(self.0, table, bits.0), look_up(self.1, table, bits.1))
    }

    #[cfg_attr(optimised, inline(always))]
    fn previous_lanes(self) -> Self {
        Self(u64x2_shuffle::<1, 2>(ZERO, self.0), u64x2_shuffle::<1, 2>(self.0, self.1))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_lanes(self) -> Self {
        Self(u64x2_shuffle::<1, 2>(self.0, self.1), u64x2_shuffle::<1, 2>(self.1, ZERO))
    }

    #[cfg_attr(optimised, inline(always))]
    fn previous_rows(self) -> Self {
        Self(u32x4_shuffle::<3, 4, 5, 6>(ZERO, self.0), u32x4_shuffle::<3, 4, 5, 6>(self.0, self.1))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_rows(self) -> Self {
        Self(u32x4_shuffle::<1, 2, 3, 4>(self.0, self.1), u32x4_shuffle::<1, 2, 3, 4>(self.1, ZERO))
    }

    #[cfg_attr(optimised, inline(always))]
    fn gather_low_bits(self, size: usize) -> u64 {
        let Self(low, high) = self.shl(8 * size as i32 - 1);
        let mask = |half| match size {
            1 => u64::from(u8x16_bitmask(half)),
            2 => u64::from(u16x8_bitmask(half)),
            4 => u64::from(u32x4_bitmask(half)),
            _ => u64::from(u64x2_bitmask(half)),
        };
        mask(low) | mask(high) << (16 / size)
    }

    #[cfg_attr(optimised, inline(always))]
    fn spread_low_bits(bits: u64, size: usize) -> Self {
        let copies = u64x2_splat(bits);
        // Output cell `i` is `size` bytes wide, and must receive bit `i` of `bits`. For each byte
        // of the cell, fetch the byte of `bits` that contains that bit, and then test the bit.
        let half = |first_cell: usize| {
            let cell = |byte: usize| first_cell + byte / size;
            let places: [u8; 16] = std::array::from_fn(|byte| (cell(byte) / 8) as u8);
            let masks: [u8; 16] = std::array::from_fn(|byte| 1 << (cell(byte) % 8));
            u8x16_eq(v128_and(u8x16_swizzle(copies, cast(places)), cast(masks)), cast(masks))
        };
        Self(half(0), half(16 / size))
    }
}

/// Implements `Wide::look_up` for 128 bits. Byte `i` of the result is
/// `table.entries[indices[i]] >> bits[i] & 1`.
///
/// The table has 64 entries, but the swizzle instruction can index only 16, and returns 0 for an
/// out-of-range index. So each quarter of the table is looked up separately, and the results are
/// ORed together.
#[cfg_attr(optimised, inline(always))]
fn look_up(indices: v128, table: &ByteTable, bits: v128) -> v128 {
    let quarters: [v128; 4] = cast(table.entries);
    let mut entries = ZERO;
    for (first, quarter) in [0, 16, 32, 48].into_iter().zip(quarters) {
        entries = v128_or(entries, u8x16_swizzle(quarter, u8x16_sub(indices, u8x16_splat(first))));
    }
    let masks = u8x16_swizzle(cast(ByteTable::SINGLE_BITS), bits);
    u8x16_min(v128_and(entries, masks), u8x16_splat(1))
}

impl Narrow for Pair {
    by_halves! {
        fn shl_rows(self, bits) = u32x4_shl;
        fn shr_rows(self, bits) = u32x4_shr;
    }

    #[cfg_attr(optimised, inline(always))]
    fn with_ends(self, first: Self, last: Self) -> Self {
        Self(
            u32x4_shuffle::<4, 1, 2, 3>(self.0, first.0),
            u32x4_shuffle::<0, 1, 2, 7>(self.1, last.1),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn wrap_ends(self) -> Self {
        Self(
            u32x4_shuffle::<6, 1, 2, 3>(self.0, self.1),
            u32x4_shuffle::<0, 1, 2, 5>(self.1, self.0),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn live_bytes(self) -> u32 {
        let live = |half| u32::from(u8x16_bitmask(u8x16_ne(half, ZERO)));
        live(self.0) | live(self.1) << 16
    }
}
