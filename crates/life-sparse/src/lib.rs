//! Game of Life on the unbounded plane, stepping only the tiles that can change. Best for chaos.
//!
//! The plane is a map of 24×24 tiles. A visit takes a tile, with a margin of 4 cells from its
//! neighbours, through four generations in vector registers. If that changes nothing, the tile goes
//! to sleep, until a neighbour changes within its margin. So still lifes, and oscillators of period
//! 2 or 4, cost nothing. An empty tile with an empty margin is freed.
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
//! that have live cells in or near them.
//!
//! ```
//! use life_core::{Config, Grid, Point};
//!
//! let mut life = life_sparse::factory().build(&Config::plane())?;
//! life.write(Point::ORIGIN, &Grid::from_rows(&[[0, 1, 1], [1, 1, 0], [0, 1, 0]])?)?;
//! life.advance(1103)?;
//! assert_eq!(life.population(), 116);
//! # Ok::<(), life_core::Error>(())
//! ```

#![forbid(unsafe_code)]

mod edit;
mod engine;
mod position;
mod round;
mod tiles;

use life_core::Factory;
pub use life_kernel::Kernel;

/// The engine `sparse`, on the fastest kernel that this CPU has.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// The engine `sparse`, on a kernel of the caller's choice.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "the plane as tiles that sleep when settled; for chaos";
    Factory::new(engine::NAME, summary, move |config| {
        Ok(Box::new(engine::Sparse::new(config, kernel)))
    })
    .plane_only()
}
