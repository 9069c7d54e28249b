//! Determines whether a pattern dies out, becomes static, oscillates or moves. Works with any
//! engine.
//!
//! Cycles are detected with Brent's algorithm: each generation is compared exactly with one earlier
//! snapshot, which is replaced at doubling intervals. Once the period is known, a binary search
//! finds the first generation of the cycle. Only a few snapshots are kept in memory, however long
//! the run.
//!
//! This crate also has the benchmarking tools [`Sweep`] and [`Race`], which compare engines.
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

/// Returns a default generation limit for [`analyse`]: 20,000, or fewer if the engine's generation
/// would otherwise exceed `u64::MAX`.
///
/// The limit is enough for the well-known small patterns that take thousands of generations to
/// settle.
pub fn default_generations(engine: &dyn Engine) -> u64 {
    (u64::MAX - engine.generation()).min(20_000)
}

/// Runs the engine's pattern for up to `max_generations`, and reports whether and how it repeats.
///
/// The report uses the engine's generation numbers. The engine is left at [`Analysis::generation`],
/// which is the start of the cycle, or the end of the run if no cycle was found.
///
/// A cycle of period *p* that starts after *s* generations is found if *s* + *p* is at most
/// `max_generations`. To be sure that there is no such cycle, the search may have to run up to
/// `max_generations` further generations.
///
/// On the unbounded plane, most random patterns emit gliders and so never repeat as a whole. For
/// those patterns, see [`Analysis::population_cycle`].
///
/// # Errors
/// Returns any error from the engine.
pub fn analyse(engine: &mut dyn Engine, max_generations: u64) -> Result<Analysis> {
    analyse_with(engine, max_generations, &mut |_| ControlFlow::Continue(()))
}

/// Like [`analyse`], but regularly calls `poll` with the furthest generation reached.
///
/// If `poll` returns `Break`, the report describes that generation, and
/// [`Analysis::was_interrupted`] returns `true`.
///
/// # Errors
/// Returns any error from the engine.
pub fn analyse_with(
    engine: &mut dyn Engine,
    max_generations: u64,
    poll: Poll<'_>,
) -> Result<Analysis> {
    search::search(engine, max_generations, poll)
}
