//! Detects the instruction sets that the CPU supports, and dispatches each SIMD computation to the
//! code compiled for the chosen one.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon;
#[cfg(not(life_only_simd128))]
use super::portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::simd128;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::vector::Job;

/// An instruction set that this CPU is known to support.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Isa(Level);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
}

impl Isa {
    pub(crate) const PORTABLE: Self = Self(Level::Portable);

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512Vbmi2, avx512::detected() && is_x86_feature_detected!("avx512vbmi2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, avx512::detected()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, avx2::detected()),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            (Level::Neon, true),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Level::Simd128, true),
            (Level::Portable, true),
        ];
        levels.into_iter().filter(|&(_, is_present)| is_present).map(|(level, _)| Self(level))
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vbmi2 => "avx512-vbmi2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Level::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128 => "simd128",
            Level::Portable => "portable",
        }
    }

    pub(crate) fn lanes(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vbmi2 | Level::Avx512 => 8,
            _ => 4,
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` creates this level, after detecting VBMI2 and every feature
            // that `avx512::detected` checks.
            Level::Avx512Vbmi2 if const { J::USES_FUNNEL_SHIFTS } => unsafe {
                avx512::run_with_vbmi2(job)
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` creates these levels, after `avx512::detected` succeeds.
            Level::Avx512Vbmi2 | Level::Avx512 => unsafe { avx512::run(job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` creates this level, after `avx2::detected` succeeds.
            Level::Avx2 => unsafe { avx2::run(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Level::Neon => neon::run(job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128 => simd128::run(job),
            // `life_only_simd128` is set when building the npm package, which never selects the
            // portable (non-SIMD) code. Compiling that code would make the package about 14%
            // larger.
            #[cfg(life_only_simd128)]
            Level::Portable => simd128::run(job),
            #[cfg(not(life_only_simd128))]
            Level::Portable => portable::run(job),
        }
    }
}
