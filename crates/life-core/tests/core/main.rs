//! Integration tests for `life-core`, with one module per type.

mod engine;
#[cfg(feature = "std")]
mod error;
mod geometry;
mod grid;
mod matrix;
mod pattern;
mod rule;
#[cfg(feature = "serde")]
mod serialized;
mod soup;
