//! HashLife: the unbounded plane as a memoized quadtree. Best for regular patterns.
//!
//! Identical squares of cells are stored only once, a technique called hash consing. The cells in a
//! square of side 4n fully determine what its centre, of side 2n, will be n generations later. That
//! future centre is the square's *result*, and is cached. A result is computed recursively from the
//! results of smaller squares:
//!
//! ```text
//!   ┌───┬───┬───┬───┐
//!   │ ┌─┴─┬─┴─┬─┴─┐ │      nine overlapping squares of half the side give nine results,
//!   ├─┤ 1 │ 2 │ 3 ├─┤      n/2 generations later;
//!   │ ├───┼───┼───┤ │
//!   ├─┤ 4 │ 5 │ 6 ├─┤      these combine into four squares (1245, 2356, 4578, 5689),
//!   │ ├───┼───┼───┤ │
//!   ├─┤ 7 │ 8 │ 9 ├─┤      whose results, another n/2 generations later, form the centre.
//!   │ └─┬─┴─┬─┴─┬─┘ │
//!   └───┴───┴───┴───┘
//! ```
//!
//! The recursion ends at 64×64 squares, which `life-kernel` advances by 16 generations with SIMD.
//! It ends at 32×32 if the rule depends on the arrangement of the neighbours and not only on their
//! number, as with rules in Hensel or MAP notation.
//!
//! Time and memory are proportional to the number of distinct squares that occur. For a regular
//! pattern, that number can grow as slowly as the logarithm of the number of generations. At the
//! memory limit, unused squares are garbage-collected.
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

pub use crate::engine::HashLife;

/// Returns the factory for the `hashlife` engine, using the fastest SIMD kernel that this CPU
/// supports.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// Returns the factory for the `hashlife` engine, using the given SIMD kernel.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "a memoized quadtree (HashLife); for regular patterns on the plane";
    Factory::new(engine::NAME, summary, move |config| Ok(Box::new(HashLife::new(config, kernel))))
        .plane_only()
        .with_any_rule()
}
