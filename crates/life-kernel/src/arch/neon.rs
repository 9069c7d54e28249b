use std::arch::aarch64::*;

use super::intrinsics;
use crate::Job;
use crate::vector::{Bits, Narrow, Wide};

/// This file is compiled only for targets that always have NEON.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Pair, Pair>()
}

/// Two 128-bit registers. NEON has 32, so pairs fit as well as AVX2's 16 do.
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
    #[inline(always)]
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

    #[inline(always)]
    fn load(words: &[u64; 4]) -> Self {
        let [low, high] = bytemuck::cast(*words);
        Self(low, high)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        bytemuck::cast([self.0, self.1])
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.shift_lanes(bits)
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.shift_lanes(-bits)
    }

    intrinsics! {
        fn previous_lanes(self) -> Self {
            Self(vextq_u32::<2>(vdupq_n_u32(0), self.0), vextq_u32::<2>(self.0, self.1))
        }
        fn next_lanes(self) -> Self {
            Self(vextq_u32::<2>(self.0, self.1), vextq_u32::<2>(self.1, vdupq_n_u32(0)))
        }
    }
}

impl Narrow for Pair {
    #[inline(always)]
    fn shr_rows(self, bits: i32) -> Self {
        self.shl_rows(-bits)
    }

    intrinsics! {
        fn shl_rows(self, bits: i32) -> Self {
            Self(vshlq_u32(self.0, vdupq_n_s32(bits)), vshlq_u32(self.1, vdupq_n_s32(bits)))
        }
        fn previous_rows(self) -> Self {
            Self(vextq_u32::<3>(vdupq_n_u32(0), self.0), vextq_u32::<3>(self.0, self.1))
        }
        fn next_rows(self) -> Self {
            Self(vextq_u32::<1>(self.0, self.1), vextq_u32::<1>(self.1, vdupq_n_u32(0)))
        }
        fn with_ends(self, first: Self, last: Self) -> Self {
            Self(vcopyq_laneq_u32::<0, 0>(self.0, first.0), vcopyq_laneq_u32::<3, 3>(self.1, last.1))
        }
        fn wrap_ends(self) -> Self {
            Self(vcopyq_laneq_u32::<0, 2>(self.0, self.1), vcopyq_laneq_u32::<3, 1>(self.1, self.0))
        }
    }
}
