//! Game of Life that steps only the tiles that can change. Best for chaos on the unbounded plane,
//! and for boards that are mostly quiet.
//!
//! The universe is a map of 24×24 tiles. A visit takes a tile, with a margin of 4 cells from its
//! neighbours, through four generations in vector registers. If that changes nothing, the tile goes
//! to sleep, until a neighbour changes within its margin. So still lifes, and oscillators of period
//! 2 or 4, cost nothing. An empty tile with an empty margin is freed, so rules with B0 are refused.
//!
//! ```text
//!          ┌──────┬──────┐
//!          │  ▄   │      │        awake: it changed, or can see a change
//!          │ ▄▄▀  │      │
//!   ┌──────┼──────┼──────┘
//!   │ ██ z │ ▄▄▄ z│               asleep: the same every four generations
//!   └──────┴──────┘
//! ```
//!
//! A generation takes time in proportion to the tiles that are awake, and memory follows the tiles
//! that have live cells in or near them. With 512 or more awake, threads share them.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_sparse as sparse; }
//! use life_engines::{Config, Grid, Point};
//!
//! let mut life = life_engines::sparse::factory().build(&Config::plane())?;
//! life.write(Point::ORIGIN, &Grid::from_rows(&[[0, 1, 1], [1, 1, 0], [0, 1, 0]])?)?;
//! life.advance(1103)?;
//! assert_eq!(life.population(), 116);
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod edge;
mod edit;
mod engine;
mod id_set;
mod position;
mod round;
mod share;
mod tiles;

use life_core::Factory;
pub use life_kernel::Kernel;

/// For the engine `auto`, which gives this one a measured amount of work at a time.
#[doc(hidden)]
pub use crate::engine::Sparse;

/// The engine `sparse`, on the fastest kernel that this CPU has.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// The engine `sparse`, on a kernel of the caller's choice.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "tiles that sleep when settled; for chaos on the plane, and quiet boards";
    Factory::new(engine::NAME, summary, move |config| Ok(Box::new(Sparse::new(config, kernel)?)))
        .with_any_rule()
        .without_b0()
}
