//! Helpers shared with `life-census` and other crates of this workspace. They are not part of the
//! stable API, and may change in any release.

use life_core::internal::poll_now;
use life_core::{Engine, Pattern, Poll, Rect, Result, Topology};

pub use crate::cycle::{Displacement, gcd};

/// The population and bounding box size of a pattern. Comparing outlines is a cheap way to rule out
/// equality before comparing cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub population: u128,
    pub width: u64,
    pub height: u64,
}

impl Outline {
    pub fn of(engine: &dyn Engine) -> Self {
        let live = engine.bounds();
        Self {
            population: engine.population(),
            width: live.map_or(0, Rect::width),
            height: live.map_or(0, Rect::height),
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            population: self.population.max(other.population),
            width: self.width.max(other.width),
            height: self.height.max(other.height),
        }
    }
}

/// A snapshot of a pattern. A cycle is detected by comparing later generations with it.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub generation: u64,
    pub outline: Outline,
    pub pattern: Pattern,
}

impl Checkpoint {
    /// Takes a snapshot of the engine's pattern, and labels it with `generation`.
    pub fn of(engine: &dyn Engine, generation: u64) -> Result<Self> {
        Ok(Self { generation, outline: Outline::of(engine), pattern: engine.snapshot()? })
    }

    /// Returns how far the pattern has moved since this snapshot was taken, or `None` if the
    /// engine's pattern now has a different shape. `outline` must be the current value of
    /// `Outline::of(engine)`.
    pub fn found_in(&self, engine: &dyn Engine, outline: Outline) -> Result<Option<Displacement>> {
        if outline != self.outline {
            return Ok(None);
        }
        let now = engine.snapshot()?;
        let (Some(from), Some(to)) = (self.pattern.bounds(), now.bounds()) else {
            return Ok(Some(Displacement::NONE));
        };
        let (from, to) = (from.origin(), to.origin());
        // On a finite board, a moving pattern eventually hits an edge or wraps around, so only a
        // repeat at the same position counts as a cycle.
        let may_move = engine.config().topology() == Topology::Plane;
        if (may_move || from == to) && self.pattern.move_to(to)? == now {
            return Ok(Some(Displacement { dx: to.x - from.x, dy: to.y - from.y }));
        }
        Ok(None)
    }
}

/// Advances the engine by `generations`. Unlike [`Engine::advance_with`], this always calls `poll`
/// at least once, so that a loop of short advances can be cancelled.
pub fn advance(engine: &mut dyn Engine, generations: u64, poll: Poll<'_>) -> Result<()> {
    poll_now(poll, engine.generation())?;
    engine.advance_with(generations, poll)
}

/// Loads `pattern` into `engine` at `generation`. If the engine is on the unbounded plane and
/// already uses a lot of memory, it is cleared first, so that it never holds two large patterns at
/// once.
pub fn reload(engine: &mut dyn Engine, pattern: &Pattern, generation: u64) -> Result<()> {
    const MIN_BYTES_TO_CLEAR: u64 = 1 << 16;

    if engine.config().topology() == Topology::Plane && engine.memory() > MIN_BYTES_TO_CLEAR {
        engine.load(&Pattern::default())?;
    }
    engine.load_at(pattern, generation)
}

/// Returns the lowest age at which `has_settled` returns `true`, using binary search. An *age* is a
/// number of generations after the pattern `start`. `has_settled` must be true at `settled_age`,
/// and once it is true it must stay true at all later ages.
///
/// `has_settled` receives an age and the engine with the pattern at that age. It may advance the
/// engine.
pub fn first_settled_age(
    engine: &mut dyn Engine,
    start: &Pattern,
    settled_age: u64,
    poll: Poll<'_>,
    mut has_settled: impl FnMut(u64, &mut dyn Engine, Poll<'_>) -> Result<bool>,
) -> Result<u64> {
    let mut early = start.clone();
    let mut early_age = 0;
    let mut candidates = 0..settled_age;
    while !candidates.is_empty() {
        let middle_age = candidates.start.midpoint(candidates.end);
        reload(engine, &early, 0)?;
        advance(engine, middle_age - early_age, poll)?;
        let middle = engine.snapshot()?;
        if has_settled(middle_age, engine, poll)? {
            candidates.end = middle_age;
        } else {
            candidates.start = middle_age + 1;
            early = middle;
            early_age = middle_age;
        }
    }
    Ok(candidates.start)
}

/// The benchmark timing loop and its result types. They are used by the `life` command, the
/// benchmarks and the code that charts their results.
pub mod bench {
    pub use crate::bench::measure::*;
    pub use crate::bench::race::time_advance;
    pub use crate::bench::report::{Case, Outcome, Ranking, Row};
    pub use crate::bench::thread_pool::ThreadPool;

    pub fn timing(lap: &crate::Lap) -> Timing {
        lap.measurement.timing
    }

    pub fn status(lap: &crate::Lap) -> Status {
        lap.measurement.status
    }
}
