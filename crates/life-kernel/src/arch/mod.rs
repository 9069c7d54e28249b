//! Architecture-specific code: a vector type for each instruction set, and run-time dispatch.
//!
//! | Module | Contents |
//! |---|---|
//! | [`isa`] | CPU feature detection, and dispatch of jobs to an instruction set |
//! | `avx2`, `avx512`, `neon`, `simd128` | The SIMD vector types, each built only for its target |
//! | [`portable`] | The fallback vector type, made of plain arrays |
//! | [`intrinsics`](mod@intrinsics) | A macro that wraps intrinsics in safe methods |
//! | [`cells`] | Byte-level access to a caller's integer or `bool` cells |
//! | [`lookup`] | Prefetching and SIMD comparison for hash tables |
//!
//! # Safety
//!
//! The SIMD vector types are private to this module. Other code receives them only as type
//! arguments of `Job::run`, which is called from a function compiled with the required target
//! features. An `Isa` that dispatches to such a function can only be constructed after those
//! features have been detected, at run time or at compile time. Code that uses a vector type
//! therefore always runs on a CPU that supports its intrinsics.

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
