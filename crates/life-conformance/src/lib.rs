//! A reference Game of Life, and a conformance suite that tests any engine against it.
//!
//! One call runs the whole suite:
//!
//! ```no_run
//! # mod life_engines { pub use life_conformance as conformance; }
//! # let my_factory = life_engines::conformance::reference();
//! life_engines::conformance::assert_conforms(&my_factory);
//! ```
//!
//! After every call to the engine, the suite compares the engine's cells, generation, population
//! and bounding box with the reference's, and checks `memory()` against the memory limit. The cases
//! include:
//!
//! - known patterns, and all 512 neighbourhoods;
//! - board sizes around each power of two, and boards large enough to use threads;
//! - seeded random sequences of calls under random rules;
//! - edits that exceed the memory limit, which must change nothing;
//! - on the plane, negative and distant coordinates, edits to settled regions, and the ends of the
//!   coordinate range.
//!
//! A failure is shrunk to a small board and shown beside the expected result. The suite does not
//! measure time, so it cannot tell whether an engine calls its progress callback often enough.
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
//! Rules with B0 (birth with no live neighbours) and rules that are not Life-like are opt-in. They
//! are tested if the factory was built using [`with_any_rule`](life_core::Factory::with_any_rule).
//! [`check_flat_with_any_rule`] and [`check_batch_with_any_rule`] test them too. Some of those
//! rules are asymmetric, so they detect an engine that swaps east and west, or rows and columns.

#![forbid(unsafe_code)]
// Most of the test cases are used only to check engines, so they are dead code without the
// `engines` feature.
#![cfg_attr(not(feature = "engines"), allow(dead_code))]

mod arrays;
mod boards;
mod cache;
mod case;
#[cfg(feature = "engines")]
mod edits;
mod failure;
mod families;
mod kernels;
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

#[cfg(feature = "engines")]
use std::sync::LazyLock;

pub use arrays::{check_batch, check_batch_with_any_rule, check_flat, check_flat_with_any_rule};
pub use failure::Failure;
#[cfg(feature = "engines")]
use life_core::Factory;
pub use reference::reference;
pub use runs::{WholeRun, whole_runs};
pub use step_function::{check_leetcode, check_step};

/// Runs every test case that the engine supports, and returns the number of cases.
///
/// # Errors
/// Returns the first [`Failure`], shrunk to a minimal case. A panic in the engine is a failure too.
#[cfg(feature = "engines")]
pub fn check(factory: &Factory) -> Result<usize, Failure> {
    static LIFE_LIKE_CASES: LazyLock<Vec<case::Case>> = LazyLock::new(|| {
        let on_boards = vectors::on_boards().chain(boards::small_cases());
        let on_boards = on_boards.chain(random::on_boards()).chain(boards::large_cases());
        let on_the_plane =
            vectors::on_the_plane().chain(plane::cases()).chain(random::on_the_plane());
        on_boards.chain(on_the_plane).chain(edits::cases()).collect()
    });
    let adapted = LIFE_LIKE_CASES.iter().filter_map(|case| case.clone().adapted_to(factory));
    let mut cases: Vec<_> = adapted.collect();
    cases.retain(|case| edits::can_start(case, factory));
    cases.extend(families::on_engines().filter(|case| factory.supports(&case.config)));
    if cases.is_empty() {
        // An engine that supports none of the cases must not pass. Run one case anyway, so that the
        // failure reports why the engine rejects it.
        cases.extend(vectors::on_boards().take(1));
    }
    shrink::check_each(factory.name(), &cases, |case| case.run(factory).err())
}

/// Runs [`check`] as an assertion, for use in a test.
///
/// # Panics
/// Panics with the failure report if the engine differs from the reference.
#[cfg(feature = "engines")]
#[track_caller]
pub fn assert_conforms(factory: &Factory) {
    match check(factory) {
        Ok(cases) => println!("{} agrees with the reference in {cases} cases", factory.name()),
        Err(failure) => panic!("{failure}"),
    }
}
