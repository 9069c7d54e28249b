//! Finds out what a pattern does: dies, stays still, oscillates or moves. It works on any engine.
//!
//! Each generation is compared, cell for cell, with one earlier state that is replaced at doubling
//! intervals. Once that gives the period, a bisection finds the first generation that repeats. So
//! only a few states are ever held, however long the run.
//!
//! [`Sweep`] and [`Race`] compare the speed of the engines themselves.
//!
//! ```
//! # mod life_engines { pub use life_analysis as analysis; pub use life_core::*; pub use life_io as io; pub use life_sparse as sparse; }
//! use life_engines::analysis::{Fate, analyse};
//! use life_engines::Config;
//!
//! let mut engine = life_engines::sparse::factory().build(&Config::plane())?;
//! engine.load(life_engines::io::named("glider")?.pattern())?;
//! let analysis = analyse(&mut engine, 1000)?;
//! assert_eq!(analysis.fate(), Fate::Spaceship);
//! assert_eq!(analysis.cycle().unwrap().speed().unwrap(), "c/4 diagonal");
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod bench;
mod cycle;
mod history;
#[doc(hidden)]
#[allow(missing_docs, clippy::missing_errors_doc)]
pub mod internal;
mod report;
mod samples;
mod search;

use std::ops::ControlFlow;

pub use bench::{Lap, Race, Sweep, SweepReport};
pub use cycle::Cycle;
use life_core::{Engine, Poll, Result};
pub use report::{Analysis, Fate};
pub use samples::samples;

/// A limit for [`analyse`] that is enough for the well-known methuselahs: 20,000 generations, or as
/// many as the engine has left before `u64::MAX`.
pub fn default_generations(engine: &dyn Engine) -> u64 {
    (u64::MAX - engine.generation()).min(20_000)
}

/// Runs the engine's cells for up to `max_generations`, and reports on them.
///
/// The report numbers generations as the engine does. The engine is left at
/// [`Analysis::generation`]: where the cells settle, or else where the run ended.
///
/// A pattern that settles after *s* generations with period *p* is found if *s* + *p* is within
/// `max_generations`. To be sure that there is none, it may step as many generations again.
///
/// On the plane, most soups throw off gliders and so never repeat. For those, see
/// [`Analysis::population_cycle`].
///
/// # Errors
/// Those of the engine.
pub fn analyse(engine: &mut dyn Engine, max_generations: u64) -> Result<Analysis> {
    analyse_with(engine, max_generations, &mut |_| ControlFlow::Continue(()))
}

/// [`analyse`] with a callback for progress, which is called throughout with the furthest
/// generation reached. If it breaks, the report is on that generation, and says that it
/// [was interrupted](Analysis::was_interrupted).
///
/// # Errors
/// Those of the engine.
pub fn analyse_with(
    engine: &mut dyn Engine,
    max_generations: u64,
    poll: Poll<'_>,
) -> Result<Analysis> {
    search::search(engine, max_generations, poll)
}
