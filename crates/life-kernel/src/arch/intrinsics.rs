//! A macro that wraps SIMD intrinsics in safe methods.

/// Defines safe, inlined methods whose bodies call SIMD intrinsics. The bodies must only use
/// intrinsics that operate on values and do not access memory.
#[allow(unused_macros)]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:tt)*) -> $result:ty $body:block)*) => {$(
        #[cfg_attr(optimised, inline(always))]
        fn $name($($argument)*) -> $result {
            // SAFETY: a vector type is only used on a CPU that supports its instructions. See the
            // module documentation in `arch/mod.rs`.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports)]
pub(super) use intrinsics;
