//! Tells the crate whether it is being optimised, which Rust has no `cfg` for.
//!
//! Optimised, the circuits must be inlined into the function that enables their instructions.
//! Unoptimised, inlining gives every temporary a place of its own, and the frames reach a megabyte.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised, life_only_simd128)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
