//! Sets `cfg(optimised)` in optimised builds, because Rust has no built-in `cfg` for that.
//!
//! In an optimised build, the circuits must be inlined into the function that enables their target
//! features. In an unoptimised build, forced inlining gives every temporary its own stack slot, and
//! stack frames grow to a megabyte.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised, life_only_simd128)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
