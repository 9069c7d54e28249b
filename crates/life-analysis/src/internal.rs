//! What `life-census` shares with this crate. It is not promised, and may change in any release.

use life_core::internal::poll_now;
use life_core::{Engine, Pattern, Poll, Rect, Result, Topology};

pub use crate::cycle::{Displacement, gcd};

/// What two states must share before their cells are worth comparing.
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

/// A state that later ones are compared with.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub generation: u64,
    pub outline: Outline,
    pub pattern: Pattern,
}

impl Checkpoint {
    /// The engine's cells, which are those of `generation`.
    pub fn of(engine: &dyn Engine, generation: u64) -> Result<Self> {
        Ok(Self { generation, outline: Outline::of(engine), pattern: engine.snapshot()? })
    }

    /// How far these cells have moved, if the engine holds them again. `outline` is the engine's.
    pub fn found_in(&self, engine: &dyn Engine, outline: Outline) -> Result<Option<Displacement>> {
        if outline != self.outline {
            return Ok(None);
        }
        let now = engine.snapshot()?;
        let (Some(from), Some(to)) = (self.pattern.bounds(), now.bounds()) else {
            return Ok(Some(Displacement::NONE));
        };
        let (from, to) = (from.origin(), to.origin());
        // On a board, what moves will meet an edge or itself, so only a repeat in place counts.
        let may_move = engine.config().topology() == Topology::Plane;
        if (may_move || from == to) && self.pattern.move_to(to)? == now {
            return Ok(Some(Displacement { dx: to.x - from.x, dy: to.y - from.y }));
        }
        Ok(None)
    }
}

/// Advances the engine. Unlike the engine, this polls even in the shortest advance, so that a loop
/// of short advances can be stopped.
pub fn advance(engine: &mut dyn Engine, generations: u64, poll: Poll<'_>) -> Result<()> {
    poll_now(poll, engine.generation())?;
    engine.advance_with(generations, poll)
}

/// Loads the engine after emptying it, so that it never holds two large patterns at once.
pub fn reload(engine: &mut dyn Engine, pattern: &Pattern, generation: u64) -> Result<()> {
    const LITTLE_MEMORY: u64 = 1 << 16;

    if engine.config().topology() == Topology::Plane && engine.memory() > LITTLE_MEMORY {
        engine.load(&Pattern::default())?;
    }
    engine.load_at(pattern, generation)
}

/// Bisects for the first age of `start` at which `has_settled` is true. It must be true at
/// `settled_age`, and once true it must stay so.
///
/// `has_settled` is given an age and the engine with the cells of that age, and may step it.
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

/// The timing loop and its results, for the `life` command, the chart and the benchmarks.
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
