//! Brent's search for a period, then a bisection for where it starts.
//!
//! Comparing each generation with all the earlier ones would take memory for all of them. Brent's
//! search keeps one, the *checkpoint*, and replaces it at generations 1, 2, 4, 8 and so on. Once a
//! checkpoint lies in the cycle and is kept for a whole period, it is met again.
//!
//! That can take three times as long as the cycle's start and period together. So a run that ends
//! without a repeat looks further: if the cells have repeated, the last generation is in the cycle,
//! and comes back within as many generations again.

use life_core::{Engine, Error, ErrorKind, Pattern, Poll, Result, Topology};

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
    /// The engine's cells, which are those of `generation`.
    fn of(engine: &dyn Engine, generation: u64) -> Result<Self> {
        Ok(Self { generation, outline: Outline::of(engine), pattern: engine.snapshot()? })
    }

    /// How far these cells have moved, if the engine holds them again. `outline` is the engine's.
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
        if (may_move || from == to) && self.pattern.move_to(to)? == now {
            return Ok(Some(Displacement { dx: to.x - from.x, dy: to.y - from.y }));
        }
        Ok(None)
    }
}

/// Cells that are known to come back, though earlier ones may do so too.
struct Repeat {
    cells: Checkpoint,
    period: u64,
    displacement: Displacement,
}

/// Leaves the engine at the generation that it reports, or after an error at the last one reached.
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

/// Steps until a checkpoint comes back, `max_generations` are done, or `poll` breaks.
fn run_until_repeat(
    engine: &mut dyn Engine,
    first: &Checkpoint,
    max_generations: u64,
    history: &mut History,
    poll: Poll<'_>,
) -> Result<Option<Repeat>> {
    let mut checkpoint = first.clone();
    for age in 1..=max_generations {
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
        if let Some(displacement) = checkpoint.found_in(engine, outline)? {
            let period = generation - checkpoint.generation;
            return Ok(Some(Repeat { cells: checkpoint, period, displacement }));
        }
        if age.is_power_of_two() || outline.population == 0 {
            checkpoint = Checkpoint::of(engine, generation)?;
        }
    }
    Ok(None)
}

/// Runs earlier cells again. They are loaded as generation 0, so that looking beyond the end of the
/// run never passes the last generation there is.
struct Replay<'a, 'b> {
    engine: &'a mut dyn Engine,
    poll: Poll<'b>,
    /// The furthest generation of the run itself, which is what `poll` is told.
    reached: u64,
}

impl Replay<'_, '_> {
    /// Whether `last` comes back within `max_period`.
    fn find_repeat_of(
        &mut self,
        last: Checkpoint,
        max_period: u64,
        history: &History,
    ) -> Result<Option<Repeat>> {
        if last.outline.population == 0 {
            return Ok(Some(Repeat { cells: last, period: 1, displacement: Displacement::NONE }));
        }
        self.engine.load(&last.pattern)?;
        for period in 1..=max_period {
            match self.advance(1) {
                // These generations were not asked for, so a limit that they meet is no failure.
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
            // A cycle within the run would show nothing new, so what grows is let off at once.
            if history.is_exceeded_by(outline) {
                break;
            }
        }
        Ok(None)
    }

    /// Bisects between `early` and `late` for the first cells that repeat as `late` does.
    fn find_earliest(&mut self, mut early: Checkpoint, mut late: Repeat) -> Result<Repeat> {
        let mut lowest = early.generation;
        while lowest < late.cells.generation {
            let generation = lowest.midpoint(late.cells.generation);
            self.engine.load(&early.pattern)?;
            self.advance(generation - early.generation)?;
            let middle = Checkpoint::of(self.engine, generation)?;
            self.advance(late.period)?;
            let displacement = middle.found_in(self.engine, Outline::of(self.engine))?;
            if displacement == Some(late.displacement) {
                late.cells = middle;
            } else {
                early = middle;
                lowest = generation + 1;
            }
        }
        Ok(late)
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        // Many short advances may never poll.
        if (self.poll)(self.reached).is_break() {
            return Err(Error::interrupted(self.reached));
        }
        self.engine.advance_with(generations, &mut |_| (self.poll)(self.reached))
    }
}
