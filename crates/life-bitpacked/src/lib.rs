//! The fastest Game of Life on a board: a bit per cell, SIMD, cache blocking and threads.
//!
//! The board is cut across into *slabs* of about 512 rows, and each slab down into *strips* of 128
//! columns, which `life-kernel` steps in place with 256 or 512 cells per instruction.
//!
//! ```text
//!            strip 0   strip 1   strip 2   strip 3
//!          ┌─────────┬─────────┬─────────┬─────────┐
//!   slab 0 │  gen 3  │  gen 2  │  gen 1  │  gen 0  │  a wave crosses the slab, so a strip
//!          ├ ─ ─ ─ ─ ┴ ghost rows ─ ─ ─ ─┴ ─ ─ ─ ─ ┤  does many generations while in cache
//!          └───────────────────────────────────────┘
//!          ┌ ─ ─ ─ ─ ─ ghost rows ─ ─ ─ ─ ─ ─ ─ ─ ─┐  with a copy of n of its neighbour's
//!   slab 1 │                                       │  rows, a slab can go n generations
//!          └───────────────────────────────────────┘  alone, on any thread
//! ```
//!
//! Every cell is computed in every generation, in O(width × height) time. A large board takes about
//! 1.2 bits per cell, with its width rounded up to whole strips. Stepping allocates nothing on one
//! thread.
//!
//! ```
//! use life_bitpacked::Kernel;
//! use life_core::{Config, Edges, Point, Soup};
//!
//! let (config, soup) = (Config::board(300, 200, Edges::Wrap), Soup::new(300, 200).grid()?);
//! let mut results = Vec::new();
//! for kernel in Kernel::available() {
//!     let mut life = life_bitpacked::factory_with(kernel).build(&config)?;
//!     life.write(Point::ORIGIN, &soup)?;
//!     life.advance(100)?;
//!     results.push(life.snapshot()?);
//! }
//! assert!(results.iter().all(|cells| *cells == results[0]));
//! # Ok::<(), life_core::Error>(())
//! ```

#![forbid(unsafe_code)]

mod board;
mod engine;
mod interleave;
mod layout;
mod slab;
mod wave;
mod words;

use life_core::Factory;
pub use life_kernel::Kernel;

/// The engine `bitpacked`, on the fastest kernel that this CPU has.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// The engine `bitpacked`, on a kernel of the caller's choice.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "a bit per cell, with SIMD and threads; the fastest on a board";
    Factory::new(engine::NAME, summary, move |config| {
        Ok(Box::new(engine::Bitpacked::new(config, kernel)?))
    })
    .boards_only()
}
