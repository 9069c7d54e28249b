//! Brent's search for a period, then a bisection for where it starts.

use life_core::{Engine, Error, Pattern, Poll, Result, Topology};

use crate::cycle::{Cycle, Displacement};
use crate::history::{History, Outline};
use crate::report::Analysis;

/// A state that later ones are compared with.
#[derive(Clone)]
struct Checkpoint {
    generation: u64,
    outline: Outline,
    pattern: Pattern,
}

impl Checkpoint {
    fn of(engine: &dyn Engine) -> Result<Self> {
        let pattern = engine.snapshot()?;
        Ok(Self { generation: engine.generation(), outline: Outline::of(engine), pattern })
    }

    /// How far these cells have moved, if the engine holds them again.
    fn found_in(&self, engine: &dyn Engine, outline: Outline) -> Result<Option<Displacement>> {
        if outline != self.outline {
            return Ok(None);
        }
        let now = engine.snapshot()?;
        let (Some(from), Some(to)) = (self.pattern.bounds(), now.bounds()) else {
            return Ok(Some(Displacement::NONE));
        };
        let (from, to) = (from.origin(), to.origin());
        // On a board, what moves will meet an edge or itself, so only a repeat in place counts.
        let may_move = match engine.config().topology() {
            Topology::Plane => true,
            Topology::Board { .. } => false,
            other => return Err(Error::unknown_kind(other)),
        };
        let is_same = (may_move || from == to) && self.pattern.move_to(to)? == now;
        if !is_same {
            return Ok(None);
        }
        Ok(Some(Displacement { dx: to.x - from.x, dy: to.y - from.y }))
    }
}

pub(crate) fn search(
    engine: &mut dyn Engine,
    max_generations: u64,
    poll: Poll<'_>,
) -> Result<Analysis> {
    let first = Checkpoint::of(engine)?;
    let mut checkpoint = first.clone();
    let mut history = History::default();
    let mut generation = first.generation;
    history.record(generation, first.outline);
    while generation - first.generation < max_generations && poll(generation).is_continue() {
        engine.step()?;
        generation += 1;
        let outline = Outline::of(engine);
        history.record(generation, outline);
        if let Some(displacement) = checkpoint.found_in(engine, outline)? {
            let cycle = Cycle {
                start: checkpoint.generation,
                period: generation - checkpoint.generation,
                displacement,
            };
            return settle(engine, first, checkpoint, cycle);
        }
        if (generation - first.generation).is_power_of_two() || outline.population == 0 {
            checkpoint = Checkpoint::of(engine)?;
        }
    }

    // The cells may have settled since the last checkpoint.
    let last = Checkpoint::of(engine)?;
    let was_interrupted = generation - first.generation < max_generations;
    let periods = if was_interrupted { 0 } else { history.longest_likely_period() };
    for period in 1..=periods.max((last.outline.population == 0).into()) {
        engine.step()?;
        if let Some(displacement) = last.found_in(engine, Outline::of(engine))? {
            return settle(engine, first, last, Cycle { start: generation, period, displacement });
        }
    }
    Ok(Analysis {
        cycle: None,
        population_cycle: history.population_cycle(),
        generation,
        pattern: last.pattern,
        was_interrupted,
    })
}

/// Narrows `cycle`, which holds from `late` on, to the first generation from `early` that repeats.
fn settle(
    engine: &mut dyn Engine,
    mut early: Checkpoint,
    mut late: Checkpoint,
    cycle: Cycle,
) -> Result<Analysis> {
    let mut lowest = early.generation;
    while lowest < late.generation {
        let generation = lowest.midpoint(late.generation);
        engine.load_at(&early.pattern, early.generation)?;
        engine.advance(generation - early.generation)?;
        let middle = Checkpoint::of(engine)?;
        engine.advance(cycle.period)?;
        if middle.found_in(engine, Outline::of(engine))? == Some(cycle.displacement) {
            late = middle;
        } else {
            early = middle;
            lowest = generation + 1;
        }
    }
    let cycle = Some(Cycle { start: late.generation, ..cycle });
    Ok(Analysis {
        cycle,
        population_cycle: None,
        generation: late.generation,
        pattern: late.pattern,
        was_interrupted: false,
    })
}
