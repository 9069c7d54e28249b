//! Combines cycle detection and a census (a count of the final objects) into one report on a
//! pattern.

use life_analysis::{Analysis, Fate, analyse_with, default_generations};
use life_core::{Config, Engine, Error, ErrorKind, Poll, Rect, Result};

use crate::census::{Census, Object};
use crate::objects::apgcode::apgcode;
use crate::objects::catalogue::Catalogue;
use crate::settle::{DEFAULT_GENERATIONS, Run, check_can_count};

/// Number of generations of cycle detection to run before the census starts. The census needs about
/// as many generations for its first result, but takes much longer on a large pattern.
const EARLY_GENERATIONS: u64 = 256;

/// Maximum population of a spaceship for which a census is taken. A larger spaceship is a single
/// object that is too large for an apgcode, and tracking its components would take minutes.
const MAX_SHIP_POPULATION: u128 = 1 << 16;
/// Longest period at which a spaceship is exempt from `MAX_SHIP_POPULATION`, because it may be a
/// fleet of many small, common spaceships.
const MAX_FLEET_PERIOD: u64 = 4;

/// Maximum product of population and period for which heat (changed cells per generation) is
/// computed. The computation visits every cell of every phase.
const MAX_HEAT_CELLS: u128 = 1 << 24;

/// The result of [`describe`]. With the `serde` feature, it serializes with the same keys as `life
/// info --json`, except for `name`.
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
    /// Returns the result of cycle detection on the pattern as a whole.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Returns the census, which lists the final objects or describes the growth.
    ///
    /// Returns `None` unless the pattern is on the unbounded plane and was found to settle or grow.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref().filter(|census| census.has_verdict())
    }

    /// Returns the partial counts of a census that found neither settling nor growth, or `None` in
    /// any other case. Components that have settled are counted as usual, and the remainder as one
    /// `PATHOLOGICAL` object.
    pub fn settled_parts(&self) -> Option<&[Object]> {
        self.census.as_ref().filter(|census| !census.has_verdict()).map(Census::objects)
    }

    /// Returns `true` if the callback cancelled the analysis or the census before it had a result.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }

    /// Returns the [`apgcode`] of the periodic pattern, or `None` if no cycle was found or the
    /// pattern has no apgcode.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// Returns the heat of an oscillator or a spaceship: the mean number of cells that change state
    /// per generation.
    pub fn heat(&self) -> Option<f64> {
        self.heat
    }
}

/// Runs both [`analyse_with`] and [`census_with`](crate::census_with) on the engine's pattern.
///
/// The engine is left at [`Analysis::generation`]. If `poll` returns `Break`, the results found so
/// far are returned.
///
/// If `max_generations` is `None`, the limit is [`DEFAULT_GENERATIONS`] for the census and
/// [`default_generations`] for the analysis. With any limit, the analysis ends early at the
/// generation where the census stops because of irregular growth.
///
/// # Errors
/// Returns any error from the engine.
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
        Err(error) => {
            let last_age = max_generations.unwrap_or(default_generations(engine));
            (analyse_with(engine, last_age, poll)?, Err(error))
        }
    };
    let was_interrupted = analysis.was_interrupted() || census.as_ref().is_err_and(is_interruption);

    let mut description = Description {
        config,
        generation,
        population,
        bounds,
        analysis,
        // A census simulates beyond the requested generations and needs extra memory, so exceeding
        // a limit only omits the census from the description.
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

/// Runs cycle detection and the census in alternating stages, so that the most likely results are
/// found first and a cancellation loses as little as possible.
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
        run.check_before(engine, analysis_end, poll)
    };

    if analysis.cycle().is_none() {
        let growth = census.iter().flatten().find_map(Census::growth);
        if growth.is_some_and(|growth| growth.period.is_none()) {
            analysis_end = run.age();
        }
        engine.load_at(&start, first)?;
        // A growing pattern cannot repeat, so skip cycle detection for these generations.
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
    // A detected cycle is a proof, so discard a census that claims the pattern has not settled.
    let is_consistent = |census: &Census| analysis.cycle().is_none() || census.settles_at.is_some();
    let census = census.and_then(|census| census.filter(is_consistent).ok_or_else(no_census));
    Ok((analysis, census))
}

/// Returns `true` if the period encoded in the apgcode `code` equals `period`. Apgcodes are defined
/// on the unbounded plane, and a pattern's period on a finite board may differ.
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
