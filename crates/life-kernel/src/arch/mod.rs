//! A vector type for each CPU, and the one place that chooses among them.
//!
//! The vector types are private to this module. They reach other code only as the type arguments
//! of `Job::run`, from a function that needs their instructions, and an `Isa` that calls such a
//! function exists only after the CPU has been asked. That is what makes each intrinsic sound.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod cells;
mod intrinsics;
pub(crate) mod isa;
pub(crate) mod lookup;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
pub(crate) mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
