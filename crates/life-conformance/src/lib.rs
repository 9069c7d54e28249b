//! A reference Game of Life, and the suite that holds any engine to it.
//!
//! One line runs it all:
//!
//! ```no_run
//! # mod life_engines { pub use life_conformance as conformance; }
//! # let my_factory = life_engines::conformance::reference();
//! life_engines::conformance::assert_conforms(&my_factory);
//! ```
//!
//! After every call the suite compares the engine's cells with the reference's. It runs known
//! patterns, all 512 neighbourhoods, sizes around each power of two, boards large enough for
//! threads, and seeded random sequences of calls under random rules. An edit that meets the
//! memory limit must change nothing. On the plane it adds negative
//! and far coordinates, edits to settled regions and the edge of the coordinate
//! range. A failure is shrunk to a small board and shown beside the expected result. The suite reads
//! no clock, so it cannot tell whether an engine polls often enough.
//!
//! A bare step function, such as a solution to LeetCode 289, is checked by [`check_step`]:
//!
//! ```
//! # mod life_engines { pub use life_conformance as conformance; }
//! fn game_of_life(board: &mut Vec<Vec<i32>>) {
//!     board.iter_mut().for_each(|row| row.fill(0));
//! }
//!
//! let failure = life_engines::conformance::check_step(game_of_life).unwrap_err();
//! assert!(failure.to_string().contains("first wrong cell"));
//! ```
//!
//! [`check_flat`] and [`check_batch`] do the same for a function that takes a rule and edges.
//!
//! A factory that is restricted by [`rule_only`](life_core::Factory::rule_only) or
//! [`edges_only`](life_core::Factory::edges_only) is tested only with that rule or those edges.
//!
//! Rules with B0 and rules that are not Life-like are tried only on what says that it runs them: on
//! a factory [`with_any_rule`](life_core::Factory::with_any_rule), and by
//! [`check_flat_with_any_rule`] and [`check_batch_with_any_rule`]. Some of those rules have no
//! symmetry at all, so that a swap of east and west, or of rows and columns, shows.

#![forbid(unsafe_code)]
// Most kinds of case are only for engines.
#![cfg_attr(not(feature = "engines"), allow(dead_code))]

mod arrays;
mod boards;
mod case;
#[cfg(feature = "engines")]
mod edits;
mod failure;
mod families;
mod model;
#[cfg(feature = "engines")]
mod plane;
#[cfg(feature = "engines")]
mod random;
mod reference;
mod runs;
mod shrink;
mod step_function;
mod vectors;

pub use arrays::{check_batch, check_batch_with_any_rule, check_flat, check_flat_with_any_rule};
pub use failure::Failure;
#[cfg(feature = "engines")]
use life_core::Factory;
pub use reference::reference;
#[doc(hidden)]
pub use runs::{WholeRun, whole_runs};
pub use step_function::{check_leetcode, check_step};

/// Runs every case that fits what the engine supports, and returns how many that was.
///
/// # Errors
/// The first [`Failure`], shrunk. A panic in the engine is a failure too.
#[cfg(feature = "engines")]
pub fn check(factory: &Factory) -> Result<usize, Failure> {
    let on_boards = vectors::on_boards().chain(boards::small_cases());
    let on_boards = on_boards.chain(random::on_boards()).chain(boards::large_cases());
    let on_the_plane = vectors::on_the_plane().chain(plane::cases()).chain(random::on_the_plane());
    let all = on_boards.chain(on_the_plane).chain(edits::cases());
    let mut cases: Vec<_> = all.filter_map(|case| case.adapted_to(factory)).collect();
    cases.retain(|case| edits::can_start(case, factory));
    cases.extend(families::on_engines().filter(|case| factory.supports(&case.config)));
    if cases.is_empty() {
        // An engine that supports nothing must not pass. This case fails with the reason.
        cases.extend(vectors::on_boards().take(1));
    }
    shrink::check_each(factory.name(), &cases, |case| case.run(factory).err())
}

/// [`check`], for a test.
///
/// # Panics
/// With the failure, if there is one.
#[cfg(feature = "engines")]
#[track_caller]
pub fn assert_conforms(factory: &Factory) {
    match check(factory) {
        Ok(cases) => println!("{} agrees with the reference in {cases} cases", factory.name()),
        Err(failure) => panic!("{failure}"),
    }
}
