//! The 512-bit vector type for x86-64 CPUs with AVX-512.

use std::arch::x86_64::*;

use super::avx2::Ymm;
use super::intrinsics::intrinsics;
use crate::vector::{Bits, ByteTable, Job, Wide};

/// Returns `true` if the CPU supports AVX-512 F, VL and BW, and the features that AVX-512 F
/// implies: FMA, F16C and AVX2 (which `Ymm` also uses).
pub(super) fn detected() -> bool {
    super::avx2::detected()
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Zmm, Ymm<true>>()
}

/// Runs `job` like [`run`], but with VBMI2 enabled, which lets the compiler fuse two shifts and an
/// OR into one funnel shift.
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512vbmi2")]
pub(super) fn run_with_vbmi2<J: Job>(job: J) -> J::Output {
    job.run::<Zmm, Ymm<true>>()
}

/// Runs `job` in a separate function, because inlining a large job at every call site would slow
/// the build. This wrapper is never inlined into its caller. The compiler cannot inline `run` into
/// the wrapper either, because `run` enables AVX-512 and the wrapper does not.
#[inline(never)]
fn run_out_of_line<J: Job>(job: J) -> J::Output {
    // SAFETY: only `Zmm` calls this function, and `Zmm` is only used on a CPU that has every
    // feature that `run` enables.
    unsafe { run(job) }
}

/// A 512-bit register.
#[derive(Clone, Copy)]
struct Zmm(__m512i);

impl Zmm {
    intrinsics! {
        fn shuffled(self, entries: &[u8; 16]) -> Self {
            Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(bytemuck::cast(*entries)), self.0))
        }
        fn lowered_by(self, amount: i8) -> Self { Self(_mm512_sub_epi8(self.0, _mm512_set1_epi8(amount))) }
    }
}

impl Bits for Zmm {
    const TERNARY: bool = true;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: `Zmm` is only instantiated by `run` and `run_with_vbmi2`, which both require
        // AVX-512 F.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}

impl Wide for Zmm {
    type Words = [u64; 8];

    #[cfg_attr(optimised, inline(always))]
    fn load(words: &[u64; 8]) -> Self {
        Self(bytemuck::cast(*words))
    }

    #[cfg_attr(optimised, inline(always))]
    fn words(self) -> [u64; 8] {
        bytemuck::cast(self.0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_out_of_line<J: Job>(job: J) -> J::Output {
        run_out_of_line(job)
    }

    intrinsics! {
        fn look_up(self, table: &ByteTable, bits: Self) -> Self {
            let mut entries = self.shuffled(&table.differences[0]);
            for quarter in 1..4 {
                entries = entries.xor(self.lowered_by(16 * quarter as i8).shuffled(&table.differences[quarter]));
            }
            let wanted = entries.and(bits.shuffled(&ByteTable::SINGLE_BITS));
            Self(_mm512_min_epu8(wanted.0, _mm512_set1_epi8(1)))
        }

        fn shl(self, bits: i32) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits))) }
        fn shr(self, bits: i32) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits))) }
        fn previous_lanes(self) -> Self { Self(_mm512_alignr_epi64::<7>(self.0, _mm512_setzero_si512())) }
        fn next_lanes(self) -> Self { Self(_mm512_alignr_epi64::<1>(_mm512_setzero_si512(), self.0)) }
        fn previous_rows(self) -> Self { Self(_mm512_alignr_epi32::<15>(self.0, _mm512_setzero_si512())) }
        fn next_rows(self) -> Self { Self(_mm512_alignr_epi32::<1>(_mm512_setzero_si512(), self.0)) }

        fn from_halves(halves: [[u64; 4]; 2]) -> Self {
            let low = _mm512_castsi256_si512(bytemuck::cast(halves[0]));
            Self(_mm512_inserti64x4::<1>(low, bytemuck::cast(halves[1])))
        }

        fn halves(self) -> [[u64; 4]; 2] {
            let high = _mm512_extracti64x4_epi64::<1>(self.0);
            [bytemuck::cast(_mm512_castsi512_si256(self.0)), bytemuck::cast(high)]
        }

        fn gather_low_bits(self, size: usize) -> u64 {
            match size {
                1 => _mm512_test_epi8_mask(self.0, self.0),
                2 => _mm512_test_epi16_mask(self.0, self.0).into(),
                4 => _mm512_test_epi32_mask(self.0, self.0).into(),
                _ => _mm512_test_epi64_mask(self.0, self.0).into(),
            }
        }

        fn spread_low_bits(bits: u64, size: usize) -> Self {
            Self(match size {
                1 => _mm512_maskz_set1_epi8(bits, 1),
                2 => _mm512_maskz_set1_epi16(bits as u32, 1),
                4 => _mm512_maskz_set1_epi32(bits as u16, 1),
                _ => _mm512_maskz_set1_epi64(bits as u8, 1),
            })
        }
    }
}
