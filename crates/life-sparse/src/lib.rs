//! A Game of Life engine that steps only the tiles that can change. Best for chaotic patterns on
//! the unbounded plane, and for boards with little activity.
//!
//! The universe is a hash map of 24×24 tiles. A *visit* loads a tile and a margin of 4 cells from
//! its neighbours into SIMD registers, and advances the tile by four generations. If its cells are
//! then unchanged, the tile *sleeps*: it is not visited again until a cell in its margin changes.
//! So still lifes (patterns that never change) and oscillators of period 2 or 4 cost nothing.
//!
//! An empty tile with an empty margin is freed. The engine therefore does not support B0 rules, in
//! which a cell with no live neighbours is born.
//!
//! ```text
//!          ┌──────┬──────┐
//!          │  ▄   │      │        awake: the tile or its margin changed
//!          │ ▄▄▀  │      │
//!   ┌──────┼──────┼──────┘
//!   │ ██ z │ ▄▄▄ z│               asleep: repeats every four generations
//!   └──────┴──────┘
//! ```
//!
//! The time per generation is proportional to the number of awake tiles, and the memory to the
//! number of tiles with live cells in or near them. When 512 or more tiles are awake, they are
//! divided among threads.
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

pub use crate::engine::Sparse;

/// Returns the factory for the `sparse` engine, using the fastest SIMD kernel that this CPU
/// supports.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// Returns the factory for the `sparse` engine, using the given SIMD kernel.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "steps only the tiles that change; for chaotic patterns and low-activity boards";
    Factory::new(engine::NAME, summary, move |config| Ok(Box::new(Sparse::new(config, kernel)?)))
        .with_any_rule()
        .without_b0()
}
