//! Generates a test per SIMD kernel, so that the test harness can run the kernels in parallel.

/// Defines a module of tests named `$name`. The tests call `$check` once with each of `$kernels`. A
/// kernel is the stepping code for one SIMD instruction set, such as AVX2.
///
/// Each x86-64 kernel has its own test, and one more test covers all other kernels.
#[doc(hidden)]
#[macro_export]
macro_rules! test_each_kernel {
    ($name:ident, $kernels:expr, $check:expr) => {
        mod $name {
            use super::*;

            fn check_if_available(name: &str) {
                match $kernels.into_iter().find(|kernel| kernel.name() == name) {
                    Some(kernel) => $check(kernel),
                    None => println!("skipped, because the kernel {name} is not available"),
                }
            }

            #[cfg(target_arch = "x86_64")]
            #[test]
            fn avx512_vbmi2() {
                check_if_available("avx512-vbmi2");
            }

            #[cfg(target_arch = "x86_64")]
            #[test]
            fn avx512() {
                check_if_available("avx512");
            }

            #[cfg(target_arch = "x86_64")]
            #[test]
            fn avx2() {
                check_if_available("avx2");
            }

            #[test]
            fn portable_and_any_other() {
                let has_own_test = |name: &str| ["avx512-vbmi2", "avx512", "avx2"].contains(&name);
                $kernels.into_iter().filter(|kernel| !has_own_test(kernel.name())).for_each($check);
            }
        }
    };
}
