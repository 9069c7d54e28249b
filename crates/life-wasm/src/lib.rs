//! The compiled half of the npm package. The half in `js/` checks types, and has the docs.

#![forbid(unsafe_code)]
// `wasm_bindgen` exports only what is `pub`.
#![allow(unreachable_pub)]

mod arrays;
mod memory;
#[cfg(feature = "playground")]
mod playground;
mod universe;
mod values;
