//! The WebAssembly module behind the npm package. The TypeScript wrapper in `js/` validates the
//! arguments and contains the API documentation.

#![forbid(unsafe_code)]
// `wasm_bindgen` requires exported items to be `pub`, even in private modules.
#![allow(unreachable_pub)]

mod arrays;
mod memory;
#[cfg(feature = "playground")]
mod playground;
mod universe;
mod values;
