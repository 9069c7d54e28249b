//! The 256-bit vector type for x86-64 CPUs with AVX2.

use std::arch::x86_64::*;

use super::intrinsics::intrinsics;
use crate::vector::{Bits, ByteTable, Job, Narrow, Wide};

/// Returns `true` if the CPU supports AVX2 and the features that AVX2 implies. The compiler may use
/// any implied feature, and a virtual machine can disable features individually, so each is
/// checked.
pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("avx")
        && is_x86_feature_detected!("sse4.2")
        && is_x86_feature_detected!("sse4.1")
        && is_x86_feature_detected!("ssse3")
        && is_x86_feature_detected!("sse3")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    // A 32-byte-aligned local variable forces the stack frame to be aligned, so that no spilled
    // register spans two cache lines.
    std::hint::black_box(&Ymm::<false>::splat(0));
    job.run::<Ymm<false>, Ymm<false>>()
}

/// Runs `job` in a separate function, because inlining a large job at every call site would make
/// the build slow. This wrapper is never inlined. The compiler cannot inline `run` into it either,
/// because `run` enables AVX2 and the wrapper does not.
#[inline(never)]
fn run_out_of_line<J: Job>(job: J) -> J::Output {
    // SAFETY: only `Ymm` calls this function, and `Ymm` is only used on a CPU with AVX2. See the
    // module documentation in `arch/mod.rs`.
    unsafe { run(job) }
}

/// A 256-bit register. If `VL` is true, the type also uses AVX-512 VL's ternary logic instruction.
#[derive(Clone, Copy)]
pub(super) struct Ymm<const VL: bool>(__m256i);

impl<const VL: bool> Bits for Ymm<VL> {
    const TERNARY: bool = VL;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        assert!(VL);
        // SAFETY: `Ymm<true>` is only instantiated in `avx512.rs`, by functions that require
        // AVX-512 F and VL.
        Self(unsafe { _mm256_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}

impl<const VL: bool> Ymm<VL> {
    intrinsics! {
        fn low_half_raised(self) -> __m256i { _mm256_permute2x128_si256::<0x08>(self.0, self.0) }
        fn shuffled(self, entries: &[u8; 16]) -> Self {
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytemuck::cast(*entries)), self.0))
        }
        fn lowered_by(self, amount: i8) -> Self { Self(_mm256_sub_epi8(self.0, _mm256_set1_epi8(amount))) }
        fn high_half_lowered(self) -> __m256i { _mm256_permute2x128_si256::<0x81>(self.0, self.0) }
    }
}

impl<const VL: bool> Wide for Ymm<VL> {
    type Words = [u64; 4];

    #[cfg_attr(optimised, inline(always))]
    fn load(words: &[u64; 4]) -> Self {
        Self(bytemuck::cast(*words))
    }

    #[cfg_attr(optimised, inline(always))]
    fn words(self) -> [u64; 4] {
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
            let wanted = bits.shuffled(&ByteTable::SINGLE_BITS);
            let is_set = _mm256_cmpeq_epi8(entries.and(wanted).0, wanted.0);
            Self(_mm256_and_si256(is_set, _mm256_set1_epi8(1)))
        }

        fn shl(self, bits: i32) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits))) }
        fn shr(self, bits: i32) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits))) }
        fn previous_lanes(self) -> Self { Self(_mm256_alignr_epi8::<8>(self.0, self.low_half_raised())) }
        fn next_lanes(self) -> Self { Self(_mm256_alignr_epi8::<8>(self.high_half_lowered(), self.0)) }
        fn previous_rows(self) -> Self { Self(_mm256_alignr_epi8::<12>(self.0, self.low_half_raised())) }
        fn next_rows(self) -> Self { Self(_mm256_alignr_epi8::<4>(self.high_half_lowered(), self.0)) }

        fn gather_low_bits(self, size: usize) -> u64 {
            // `movemask` collects the top bit of each element, so shift each cell's low bit there.
            let tops = _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(8 * size as i32 - 1));
            let bits = match size {
                1 => _mm256_movemask_epi8(tops),
                2 => {
                    let high_half = _mm256_extracti128_si256::<1>(tops);
                    _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(tops), high_half))
                }
                4 => _mm256_movemask_ps(_mm256_castsi256_ps(tops)),
                _ => _mm256_movemask_pd(_mm256_castsi256_pd(tops)),
            };
            u64::from(bits as u32)
        }

        fn spread_low_bits(bits: u64, size: usize) -> Self {
            // Expand `bits` to one cell per vector element, where an element is `size` bytes. Copy
            // `bits` to every element, and then test bit `i` in element `i`.
            let copies = _mm256_set1_epi32(bits as i32);
            Self(match size {
                1 => {
                    let byte_for_each_cell = bytemuck::cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]);
                    let own_bit = bytemuck::cast([[1u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
                    let bytes = _mm256_shuffle_epi8(copies, byte_for_each_cell);
                    _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bit), own_bit)
                }
                2 => {
                    let own_bit = bytemuck::cast(std::array::from_fn::<u16, 16, _>(|cell| 1 << cell));
                    let copies = _mm256_set1_epi16(bits as i16);
                    _mm256_cmpeq_epi16(_mm256_and_si256(copies, own_bit), own_bit)
                }
                4 => _mm256_srlv_epi32(copies, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)),
                _ => _mm256_srlv_epi64(copies, _mm256_setr_epi64x(0, 1, 2, 3)),
            })
        }
    }
}

impl<const VL: bool> Narrow for Ymm<VL> {
    intrinsics! {
        fn shl_rows(self, bits: i32) -> Self { Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits))) }
        fn shr_rows(self, bits: i32) -> Self { Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits))) }
        fn triples(cells: u64) -> Self {
            // Byte `i` of the result must hold bits `i` to `i + 2` of `cells`. Each 16-bit element
            // covers two result bytes, so it needs four consecutive bits of `cells`. First, a
            // shuffle copies the two source bytes that contain those bits into the element. Then a
            // multiplication moves the four bits to the top of the element, and a shift moves them
            // to the bottom.
            let sources = std::array::from_fn::<u8, 32, _>(|byte| (byte / 8 + byte % 2) as u8);
            let to_the_top = std::array::from_fn::<u16, 16, _>(|pair| 1 << (12 - 2 * (pair % 4)));
            let pairs = _mm256_shuffle_epi8(Self::splat(cells).0, bytemuck::cast(sources));
            let fours = _mm256_srli_epi16::<12>(_mm256_mullo_epi16(pairs, bytemuck::cast(to_the_top)));
            // Each element of `fours` holds four cells. Cells 0 to 2 are already at the bottom of
            // the low byte. ORing in a copy shifted left by 7 bits puts cells 1 to 3 at the bottom
            // of the high byte.
            let both = _mm256_or_si256(fours, _mm256_slli_epi16::<7>(fours));
            Self(_mm256_and_si256(both, _mm256_set1_epi8(7)))
        }
        fn live_bytes(self) -> u32 {
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32
        }
        fn with_ends(self, first: Self, last: Self) -> Self {
            Self(_mm256_blend_epi32::<0x80>(_mm256_blend_epi32::<0x01>(self.0, first.0), last.0))
        }
        fn wrap_ends(self) -> Self {
            Self(_mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(6, 1, 2, 3, 4, 5, 6, 1)))
        }
    }
}
