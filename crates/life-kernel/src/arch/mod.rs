//! A vector type for each CPU, and the one place that chooses among them.
//!
//! The vector types are private to this module. They reach other code only as the type arguments
//! of [`Job::run`], from a function that needs their instructions, and an [`Isa`] that calls such a
//! function exists only after the CPU has been asked. That is what makes each intrinsic sound.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod cells;
pub(crate) mod lookup;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
pub(crate) mod portable;

use crate::Job;

/// An instruction set that this CPU is known to have.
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
            (Level::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            (Level::Neon, true),
            (Level::Portable, true),
        ];
        levels.into_iter().filter_map(|(level, present)| present.then_some(Self(level)))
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
            // SAFETY: `available` found VBMI2 and all that `detected` asks for before it gave out this level.
            Level::Avx512Vbmi2 => unsafe { avx512::run_with_vbmi2(job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found all that `detected` asks for before it gave out this level.
            Level::Avx512 => unsafe { avx512::run(job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found AVX2 before it gave out this level.
            Level::Avx2 => unsafe { avx2::run(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Level::Neon => neon::run(job),
            Level::Portable => portable::run(job),
        }
    }
}

/// Defines methods whose bodies call intrinsics on values, with no access to memory.
#[allow(unused_macros)]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($argument)*) -> $result {
            // SAFETY: the CPU has this type's instructions; see the top of `arch/mod.rs`.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports)]
use intrinsics;
