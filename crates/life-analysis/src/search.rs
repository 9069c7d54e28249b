//! Detects a cycle with [Brent's algorithm](Brent), then finds its start by binary search.
//!
//! Suppose that a cycle starts at generation *s* and has period *p*. Brent's algorithm can need
//! 3(*s* + *p*) generations to detect it, so the run may reach its generation limit first. If the
//! pattern has entered the cycle by then, the final state of the run will recur. A second pass
//! checks for this whenever the run finds no cycle. That pass lasts at most as many generations as
//! the first.

use life_core::internal::Brent;
use life_core::{Engine, ErrorKind, Poll, Result};

use crate::cycle::{Cycle, Displacement};
use crate::history::History;
use crate::internal::{Checkpoint, Outline, advance, first_settled_age};
use crate::report::Analysis;

/// A state that is known to recur after `period` generations. It is not necessarily the first state
/// of the cycle.
struct Repeat {
    cells: Checkpoint,
    period: u64,
    displacement: Displacement,
}

/// Searches for a cycle within `max_generations`. Leaves the engine at the generation that the
/// returned `Analysis` reports. On error, leaves it at the last generation that the run reached.
pub(crate) fn search(
    engine: &mut dyn Engine,
    max_generations: u64,
    poll: Poll<'_>,
) -> Result<Analysis> {
    let first = Checkpoint::of(engine, engine.generation())?;
    let mut history = History::new(first.generation, first.outline);
    let repeat = run_until_repeat(engine, &first, max_generations, &mut history, poll)?;
    let last = Checkpoint::of(engine, engine.generation())?;
    let was_interrupted = repeat.is_none() && last.generation - first.generation < max_generations;
    let mut analysis = Analysis {
        cycle: None,
        population_cycle: history.population_cycle(),
        generation: last.generation,
        pattern: last.pattern.clone(),
        was_interrupted,
    };
    if was_interrupted {
        return Ok(analysis);
    }

    let mut replay = Replay { engine, poll, reached: last.generation };
    let repeat = match repeat {
        Some(repeat) => Ok(Some(repeat)),
        None => replay.find_repeat_of(last, max_generations, &history),
    };
    let earliest = repeat.and_then(|repeat| match repeat {
        Some(repeat) => replay.find_earliest(first, repeat).map(Some),
        None => Ok(None),
    });
    if let Ok(Some(Repeat { cells, period, displacement })) = &earliest {
        analysis.cycle =
            Some(Cycle { start: cells.generation, period: *period, displacement: *displacement });
        analysis.population_cycle = None;
        analysis.generation = cells.generation;
        analysis.pattern = cells.pattern.clone();
    }
    engine.load_at(&analysis.pattern, analysis.generation)?;
    match earliest {
        Ok(_) => Ok(analysis),
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            Ok(Analysis { was_interrupted: true, ..analysis })
        }
        Err(error) => Err(error),
    }
}

/// Advances one generation at a time until the pattern matches a saved earlier state,
/// `max_generations` have elapsed, or `poll` cancels the run.
fn run_until_repeat(
    engine: &mut dyn Engine,
    first: &Checkpoint,
    max_generations: u64,
    history: &mut History,
    poll: Poll<'_>,
) -> Result<Option<Repeat>> {
    let mut search = Brent::<Checkpoint>::new(None);
    for _ in 0..max_generations {
        if poll(engine.generation()).is_break() {
            break;
        }
        match engine.advance_with(1, poll) {
            Err(error) if error.kind() == ErrorKind::Interrupted => break,
            result => result?,
        }
        let generation = engine.generation();
        let outline = Outline::of(engine);
        history.record(generation, outline);
        // Also compare with the initial state: a pattern that is periodic from the start returns to
        // it long before Brent's algorithm detects the cycle.
        for kept in [Some(first), search.kept()].into_iter().flatten() {
            if let Some(displacement) = kept.found_in(engine, outline)? {
                let period = generation - kept.generation;
                return Ok(Some(Repeat { cells: kept.clone(), period, displacement }));
            }
        }
        if outline.population == 0 && !engine.config().rule().has_b0() {
            // An empty pattern stays empty, so restart the search to detect that cycle immediately.
            search = Brent::new(None);
        }
        search.pass(|_| Checkpoint::of(engine, generation))?;
    }
    Ok(None)
}

/// A helper that re-runs saved states of the pattern after the main run has ended. It loads each
/// state as generation 0, so that running past the end of the main run cannot overflow the
/// generation counter.
struct Replay<'a, 'b> {
    engine: &'a mut dyn Engine,
    poll: Poll<'b>,
    /// The last generation of the main run, which is reported to `poll` as the progress.
    reached: u64,
}

impl Replay<'_, '_> {
    /// Returns the period and displacement of `last` if it recurs within `max_period` generations.
    fn find_repeat_of(
        &mut self,
        last: Checkpoint,
        max_period: u64,
        history: &History,
    ) -> Result<Option<Repeat>> {
        if last.outline.population == 0 && !self.engine.config().rule().has_b0() {
            return Ok(Some(Repeat { cells: last, period: 1, displacement: Displacement::NONE }));
        }
        self.engine.load(&last.pattern)?;
        for period in 1..=max_period {
            match advance(self.engine, 1, &mut |_| (self.poll)(self.reached)) {
                // The caller did not request these extra generations, so exceeding a limit here is
                // not an error.
                Err(error)
                    if matches!(error.kind(), ErrorKind::MemoryLimit | ErrorKind::OutOfRange) =>
                {
                    break;
                }
                result => result?,
            }
            let outline = Outline::of(self.engine);
            if let Some(displacement) = last.found_in(self.engine, outline)? {
                return Ok(Some(Repeat { cells: last, period, displacement }));
            }
            // This search is only for a cycle that was completed within the main run, so `history`
            // has already seen every state of it. A new maximum population, width or height rules
            // out such a cycle.
            if history.is_exceeded_by(outline) {
                break;
            }
        }
        Ok(None)
    }

    /// Finds where a cycle starts. `late` is a state that is known to be in the cycle. Returns the
    /// earliest state, from `first` onwards, that repeats with the same period and displacement.
    fn find_earliest(&mut self, first: Checkpoint, mut late: Repeat) -> Result<Repeat> {
        let late_age = late.cells.generation - first.generation;
        let poll = &mut |_| (self.poll)(self.reached);
        first_settled_age(self.engine, &first.pattern, late_age, poll, |age, engine, poll| {
            let cells = Checkpoint::of(engine, first.generation + age)?;
            advance(engine, late.period, poll)?;
            let repeats = cells.found_in(engine, Outline::of(engine))? == Some(late.displacement);
            if repeats {
                late.cells = cells;
            }
            Ok(repeats)
        })?;
        Ok(late)
    }
}
