//! All that can be said of a pattern: how it repeats, and what it turns into.

use life_analysis::{Analysis, Fate, analyse_with, default_generations};
use life_core::{Config, Engine, Error, ErrorKind, Poll, Rect, Result};

use crate::census::{Census, Object};
use crate::objects::apgcode::apgcode;
use crate::objects::catalogue::Catalogue;
use crate::settle::{DEFAULT_GENERATIONS, Run, check_can_count};

/// The search for a cycle runs this far before the census starts. That is about as far as the census
/// runs for its first verdict, which on a large pattern takes much longer.
const EARLY_GENERATIONS: u64 = 256;

/// A larger ship gets no census, unless its period is short enough for a fleet of common ships. It is
/// one object, too large for a code, and tracking its parts would take minutes.
const MAX_SHIP_POPULATION: u128 = 1 << 16;
const MAX_FLEET_PERIOD: u64 = 4;

/// Heat is worked out cell by cell, for at most this many in a whole period.
const MAX_HEAT_CELLS: u128 = 1 << 24;

/// What [`describe`] found. With the feature `serde`, it serializes to the keys of
/// `life info --json`, except `name`.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "serde"), expect(dead_code))]
pub struct Description {
    pub(crate) config: Config,
    pub(crate) generation: u64,
    pub(crate) population: u128,
    pub(crate) bounds: Option<Rect>,
    analysis: Analysis,
    census: Option<Census>,
    apgcode: Option<String>,
    heat: Option<f64>,
    was_interrupted: bool,
}

impl Description {
    /// Whether and how the cells repeat as a whole.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// What the pattern settles into, or how it grows, if it is on the plane and that was found.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref().filter(|census| census.has_verdict())
    }

    /// If the census ended with neither, what it counted: the parts that have settled, and
    /// `PATHOLOGICAL` for the rest.
    pub fn settled_parts(&self) -> Option<&[Object]> {
        self.census.as_ref().filter(|census| !census.has_verdict()).map(Census::objects)
    }

    /// Whether the callback stopped the analysis or the census before it had an answer.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }

    /// The code of the cells that repeat, if [`apgcode`] gives one.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// For an oscillator or a spaceship, how many cells change in a generation, on average.
    pub fn heat(&self) -> Option<f64> {
        self.heat
    }
}

/// [`analyse_with`] and [`census_with`](crate::census_with) together. The engine is left as the
/// first leaves it, and if `poll` breaks, the result is what was known by then.
///
/// With no `max_generations`, the census is that of [`DEFAULT_GENERATIONS`], and the analysis runs
/// for [`default_generations`]. In any case it ends where the census gives the pattern up as growing.
///
/// # Errors
/// Those of the engine.
pub fn describe(
    engine: &mut dyn Engine,
    max_generations: Option<u64>,
    poll: Poll<'_>,
) -> Result<Description> {
    let config = engine.config().clone();
    let generation = engine.generation();
    let population = engine.population();
    let bounds = engine.bounds();

    let (analysis, census) = match check_can_count(engine) {
        Ok(()) => analyse_and_count(engine, max_generations, poll)?,
        Err(refusal) => {
            let last_age = max_generations.unwrap_or(default_generations(engine));
            (analyse_with(engine, last_age, poll)?, Err(refusal))
        }
    };
    let was_interrupted = analysis.was_interrupted() || census.as_ref().is_err_and(is_interruption);

    let mut description = Description {
        config,
        generation,
        population,
        bounds,
        analysis,
        // A census runs further than it was asked to, and holds more, so its limits are no failure.
        census: census.ok(),
        apgcode: None,
        heat: None,
        was_interrupted,
    };
    let analysis = &description.analysis;
    if let Some(cycle) = analysis.cycle() {
        description.apgcode = apgcode(analysis.pattern(), description.config.rule())
            .ok()
            .filter(|code| is_of_period(code, cycle.period()));
        if matches!(analysis.fate(), Fate::Oscillator | Fate::Spaceship) {
            description.heat = heat(engine, cycle.period());
            engine.load_at(analysis.pattern(), analysis.generation())?;
        }
    }
    Ok(description)
}

fn is_interruption(error: &Error) -> bool {
    error.kind() == ErrorKind::Interrupted
}

fn no_census() -> Error {
    Error::new(ErrorKind::OutOfRange, "the pattern is too large for a census")
}

/// The two take turns, so that the likeliest answers come first and a time limit loses the least.
fn analyse_and_count(
    engine: &mut dyn Engine,
    max_generations: Option<u64>,
    poll: Poll<'_>,
) -> Result<(Analysis, Result<Census>)> {
    let start = engine.snapshot()?;
    let first = engine.generation();
    let mut analysis_end = max_generations.unwrap_or(default_generations(engine));
    let census_end = max_generations.unwrap_or(DEFAULT_GENERATIONS).min(u64::MAX - first);

    let mut analysis = analyse_with(engine, EARLY_GENERATIONS.min(analysis_end), poll)?;
    let is_large_ship = analysis.fate() == Fate::Spaceship
        && start.population() > MAX_SHIP_POPULATION
        && analysis.cycle().is_some_and(|cycle| cycle.period() > MAX_FLEET_PERIOD);
    if is_large_ship || analysis.was_interrupted() {
        return Ok((analysis, Err(no_census())));
    }
    let mut catalogue = match Catalogue::new(engine.config()) {
        Ok(catalogue) => catalogue,
        Err(error) => {
            engine.load_at(&start, first)?;
            return Ok((analyse_with(engine, analysis_end, poll)?, Err(error)));
        }
    };
    let mut run = Run::new(start.clone(), first, &mut catalogue);
    let mut census = if census_end <= analysis_end {
        run.finish(engine, census_end, poll).map(Some)
    } else {
        run.look_before(engine, analysis_end, poll)
    };

    if analysis.cycle().is_none() {
        let growth = census.iter().flatten().find_map(Census::growth);
        if growth.is_some_and(|growth| growth.period.is_none()) {
            analysis_end = run.age();
        }
        engine.load_at(&start, first)?;
        // The cells cannot have repeated in the generations that they are known to grow through.
        if growth.is_some() {
            engine
                .advance_with(analysis_end, poll)
                .or_else(|error| if is_interruption(&error) { Ok(()) } else { Err(error) })?;
        }
        let generations_left = analysis_end - (engine.generation() - first);
        analysis = analyse_with(engine, generations_left, poll)?;
    }

    if census == Ok(None) {
        census = run.finish(engine, census_end, poll).map(Some);
    }
    engine.load_at(analysis.pattern(), analysis.generation())?;
    // A cycle is proved, so it overrules a census that has given up.
    let stands = |census: &Census| analysis.cycle().is_none() || census.settles_at.is_some();
    let census = census.and_then(|census| census.filter(stands).ok_or_else(no_census));
    Ok((analysis, census))
}

/// On a board, cells may repeat otherwise than they would on the plane, where codes are defined.
fn is_of_period(code: &str, period: u64) -> bool {
    let is_still = period == 1 && code.starts_with("xs");
    is_still
        || code.starts_with(&format!("xp{period}_"))
        || code.starts_with(&format!("xq{period}_"))
}

fn heat(engine: &mut dyn Engine, period: u64) -> Option<f64> {
    if engine.population().saturating_mul(period.into()) > MAX_HEAT_CELLS {
        return None;
    }
    let mut before = engine.snapshot().ok()?;
    let mut changes = 0;
    for _ in 0..period {
        engine.step().ok()?;
        let after = engine.snapshot().ok()?;
        let survivors = before.cells().filter(|&cell| after.get(cell)).count() as u128;
        changes += before.population() + after.population() - 2 * survivors;
        before = after;
    }
    Some(changes as f64 / period as f64)
}
