//! HashLife: the plane as a quadtree that remembers its future. Best for regular patterns.
//!
//! Equal squares are stored once. A square of side 4n decides its own middle, of side 2n, for the
//! next n generations, and keeps that *result*. A result is made from those of smaller squares:
//!
//! ```text
//!   ┌───┬───┬───┬───┐
//!   │ ┌─┴─┬─┴─┬─┴─┐ │      nine overlapping squares of half the side give nine results,
//!   ├─┤ 1 │ 2 │ 3 ├─┤      n/2 generations on;
//!   │ ├───┼───┼───┤ │
//!   ├─┤ 4 │ 5 │ 6 ├─┤      those join into four squares (1245, 2356, 4578, 5689),
//!   │ ├───┼───┼───┤ │
//!   ├─┤ 7 │ 8 │ 9 ├─┤      whose results, n/2 generations later again, are the middle.
//!   │ └─┬─┴─┬─┴─┬─┘ │
//!   └───┴───┴───┴───┘
//! ```
//!
//! The recursion ends at 64×64, which `life-kernel` steps 16 generations with SIMD, or under a
//! Hensel or MAP rule at 32×32. Time and memory
//! follow the number of distinct squares that occur, which for a regular pattern can grow with the
//! logarithm of the generations. At the memory limit, unused squares are collected.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_hashlife as hashlife; }
//! use life_engines::{Config, Grid, Point};
//!
//! let mut life = life_engines::hashlife::factory().build(&Config::plane())?;
//! life.write(Point::ORIGIN, &Grid::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]])?)?;
//! life.advance(1 << 60)?;
//! assert_eq!(life.bounds().unwrap().origin(), Point::new(1 << 58, 1 << 58));
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod collect;
mod edit;
mod engine;
mod entries;
mod id;
mod jump;
mod leaf;
mod placed;
mod store;
mod table;
mod view;

use life_core::Factory;
pub use life_kernel::Kernel;

/// For the engine `auto`, which gives this one a measured amount of work at a time.
#[doc(hidden)]
pub use crate::engine::HashLife;

/// The engine `hashlife`, on the fastest kernel that this CPU has.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// The engine `hashlife`, on a kernel of the caller's choice.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "the plane as a quadtree that remembers its future; for regular patterns";
    Factory::new(engine::NAME, summary, move |config| Ok(Box::new(HashLife::new(config, kernel))))
        .plane_only()
        .with_any_rule()
}
