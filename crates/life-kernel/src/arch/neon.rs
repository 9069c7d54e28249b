//! The 256-bit vector type for AArch64, made of two NEON registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::intrinsics::intrinsics;
use crate::vector::{Bits, ByteTable, Job, Narrow, Wide};

/// Shift amounts for the 16 bytes of a register. In each 64-bit half, byte `i` is shifted by `i`.
/// Shifting left moves its bit 0 to bit `i`, and shifting right does the reverse.
const BYTE_INDICES: [[i8; 8]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7]; 2];

/// Runs `job` with NEON vectors. No run-time detection is needed, because this module is compiled
/// only for targets that always have NEON.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Pair, Pair>()
}

/// A 256-bit vector made of two 128-bit registers. NEON has 32 registers, so it can hold 16 such
/// vectors, the same number as AVX2.
#[derive(Clone, Copy)]
struct Pair(uint32x4_t, uint32x4_t);

impl Pair {
    intrinsics! {
        fn shift_lanes(self, left: i32) -> Self {
            let by = vdupq_n_s64(left.into());
            let (low, high) = (vreinterpretq_u64_u32(self.0), vreinterpretq_u64_u32(self.1));
            Self(vreinterpretq_u32_u64(vshlq_u64(low, by)), vreinterpretq_u32_u64(vshlq_u64(high, by)))
        }
    }
}

impl Bits for Pair {
    #[cfg_attr(optimised, inline(always))]
    fn splat(word: u64) -> Self {
        Self::load(&[word; 4])
    }

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(vandq_u32(self.0, other.0), vandq_u32(self.1, other.1)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u32(self.0, other.0), vorrq_u32(self.1, other.1)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u32(self.0, other.0), veorq_u32(self.1, other.1)) }
        fn and_not(self, other: Self) -> Self { Self(vbicq_u32(self.0, other.0), vbicq_u32(self.1, other.1)) }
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

    #[cfg_attr(optimised, inline(always))]
    fn shl(self, bits: i32) -> Self {
        self.shift_lanes(bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn shr(self, bits: i32) -> Self {
        self.shift_lanes(-bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_out_of_line<J: Job>(job: J) -> J::Output {
        run(job)
    }

    intrinsics! {
        fn look_up(self, table: &ByteTable, bits: Self) -> Self {
            let [a, b, c, d] = cast(table.entries);
            let half = |indices: uint32x4_t, bits: uint32x4_t| {
                let entries = vqtbl4q_u8(uint8x16x4_t(a, b, c, d), cast(indices));
                cast(vandq_u8(vshlq_u8(entries, vnegq_s8(cast(bits))), vdupq_n_u8(1)))
            };
            Self(half(self.0, bits.0), half(self.1, bits.1))
        }

        fn previous_lanes(self) -> Self {
            Self(vextq_u32::<2>(vdupq_n_u32(0), self.0), vextq_u32::<2>(self.0, self.1))
        }
        fn previous_rows(self) -> Self {
            Self(vextq_u32::<3>(vdupq_n_u32(0), self.0), vextq_u32::<3>(self.0, self.1))
        }
        fn next_rows(self) -> Self {
            Self(vextq_u32::<1>(self.0, self.1), vextq_u32::<1>(self.1, vdupq_n_u32(0)))
        }
        fn next_lanes(self) -> Self {
            Self(vextq_u32::<2>(self.0, self.1), vextq_u32::<2>(self.1, vdupq_n_u32(0)))
        }

        fn gather_low_bits(self, size: usize) -> u64 {
            // Each cell is a vector element of `size` bytes, holding 0 or 1. Shift each cell left
            // by its index, and then combine the bits into one integer by adding the elements
            // together.
            match size {
                1 => {
                    let low = vshlq_u8(cast(self.0), cast(BYTE_INDICES));
                    let high = vshlq_u8(cast(self.1), cast(BYTE_INDICES));
                    let twos = vpaddq_u8(low, high);
                    let fours = vpaddq_u8(twos, twos);
                    vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours))).into()
                }
                2 => {
                    let low = vshlq_u16(cast(self.0), cast([0i16, 1, 2, 3, 4, 5, 6, 7]));
                    let high = vshlq_u16(cast(self.1), cast([8i16, 9, 10, 11, 12, 13, 14, 15]));
                    vaddvq_u16(vaddq_u16(low, high)).into()
                }
                4 => {
                    let low = vshlq_u32(self.0, cast([0i32, 1, 2, 3]));
                    let high = vshlq_u32(self.1, cast([4i32, 5, 6, 7]));
                    vaddvq_u32(vaddq_u32(low, high)).into()
                }
                _ => {
                    let low = vshlq_u64(cast(self.0), cast([0i64, 1]));
                    let high = vshlq_u64(cast(self.1), cast([2i64, 3]));
                    vaddvq_u64(vaddq_u64(low, high))
                }
            }
        }

        fn spread_low_bits(bits: u64, size: usize) -> Self {
            // Each cell is a vector element of `size` bytes. Copy `bits` into every cell, and then
            // shift each cell right by its index, so that cell `i` has bit `i` as its low bit.
            match size {
                1 => {
                    let bytes = cast(vdupq_n_u64(bits));
                    let right = vnegq_s8(cast(BYTE_INDICES));
                    let low = vqtbl1q_u8(bytes, cast([[0u8; 8], [1; 8]]));
                    let high = vqtbl1q_u8(bytes, cast([[2u8; 8], [3; 8]]));
                    Self(cast(vshlq_u8(low, right)), cast(vshlq_u8(high, right)))
                }
                2 => {
                    let copies = vdupq_n_u16(bits as u16);
                    let low = vshlq_u16(copies, cast([0i16, -1, -2, -3, -4, -5, -6, -7]));
                    Self(cast(low), cast(vshrq_n_u16::<8>(low)))
                }
                4 => {
                    let low = vshlq_u32(vdupq_n_u32(bits as u32), cast([0i32, -1, -2, -3]));
                    Self(low, vshrq_n_u32::<4>(low))
                }
                _ => {
                    let low = vshlq_u64(vdupq_n_u64(bits), cast([0i64, -1]));
                    Self(cast(low), cast(vshrq_n_u64::<2>(low)))
                }
            }
        }
    }
}

impl Narrow for Pair {
    #[cfg_attr(optimised, inline(always))]
    fn shr_rows(self, bits: i32) -> Self {
        self.shl_rows(-bits)
    }

    intrinsics! {
        fn shl_rows(self, bits: i32) -> Self {
            Self(vshlq_u32(self.0, vdupq_n_s32(bits)), vshlq_u32(self.1, vdupq_n_s32(bits)))
        }
        fn with_ends(self, first: Self, last: Self) -> Self {
            Self(vcopyq_laneq_u32::<0, 0>(self.0, first.0), vcopyq_laneq_u32::<3, 3>(self.1, last.1))
        }
        fn wrap_ends(self) -> Self {
            Self(vcopyq_laneq_u32::<0, 2>(self.0, self.1), vcopyq_laneq_u32::<3, 1>(self.1, self.0))
        }
    }
}
