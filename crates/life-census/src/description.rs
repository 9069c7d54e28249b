//! Builds a report on a pattern by detecting cycles and counting its final objects.

use life_analysis::{Analysis, Fate, analyse_with, default_generations};
use life_core::{Config, Engine, Error, ErrorKind, Poll, Rect, Result};

use crate::census::{Census, Object};
use crate::objects::apgcode::apgcode;
use crate::objects::catalogue::Catalogue;
use crate::settle::{DEFAULT_GENERATIONS, Run, check_can_count};

/// Cycle detection runs for this many generations before the census (the count of objects) starts.
/// The census needs about as many before it can report anything, and is much slower on a large
/// pattern.
const EARLY_GENERATIONS: u64 = 256;

/// Population above which the objects are not counted if the whole pattern is a spaceship. Such a
/// spaceship is a single object, and is too large to have an identifying code. Dividing it into
/// components would take minutes.
const MAX_SHIP_POPULATION: u128 = 1 << 16;
/// A spaceship whose period is at most this value gets a census even if its population exceeds
/// `MAX_SHIP_POPULATION`. With such a short period, what looks like one huge spaceship may be a
/// fleet of small, common ones, which are worth counting.
const MAX_FLEET_PERIOD: u64 = 4;

/// A pattern's *heat* is the mean number of cells that change per generation. It is computed only
/// if population × period is within this limit, because the computation visits every live cell in
/// every generation of one period.
const MAX_HEAT_CELLS: u128 = 1 << 24;

/// A report on what a pattern does, as returned by [`describe`]. With the `serde` feature, it
/// serialises with the same keys as the output of `life info --json`, except that it has no `name`
/// key.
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
    /// Returns `None` on a finite board, or if the pattern neither settled nor showed unbounded
    /// growth.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref().filter(|census| census.has_verdict())
    }

    /// Returns a partial count of the objects if the census could not tell whether the pattern
    /// settles or grows. Otherwise returns `None`.
    ///
    /// Components that have settled are counted as usual. All remaining cells count as one object
    /// with the code `PATHOLOGICAL`.
    pub fn settled_parts(&self) -> Option<&[Object]> {
        self.census.as_ref().filter(|census| !census.has_verdict()).map(Census::objects)
    }

    /// Returns `true` if the progress callback of [`describe`] cancelled cycle detection or the
    /// census before that task had a result.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }

    /// Returns the pattern's [`apgcode`], a canonical identifier such as `xq4_153` for the glider.
    /// Returns `None` if no cycle was found or the pattern has no apgcode.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// Returns the heat of an oscillator or a spaceship: the mean number of cells that change state
    /// per generation.
    pub fn heat(&self) -> Option<f64> {
        self.heat
    }
}

/// Runs both cycle detection ([`analyse_with`]) and a census of the final objects
/// ([`census_with`](crate::census_with)) on the engine's pattern.
///
/// The engine is left at [`Analysis::generation`]. If `poll` returns `Break`, the results found so
/// far are returned.
///
/// If `max_generations` is `None`, the limit is [`DEFAULT_GENERATIONS`] for the census and
/// [`default_generations`] for cycle detection. If the census stops early because the pattern grows
/// irregularly, cycle detection stops at the same generation, whatever its limit.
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
        // If the census failed, omit it instead of returning the error. It runs beyond the
        // requested generations and needs extra memory, so it can exceed a limit even when cycle
        // detection succeeds.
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

/// Detects the pattern's cycle and takes a census, which counts the objects that the pattern leaves
/// behind.
///
/// The two tasks take turns, instead of one finishing before the other starts. This finds the most
/// likely results first, so a cancellation loses as little as possible.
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
        // A growing pattern cannot repeat, so advance to the end without looking for a cycle.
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
    // A cycle proves that the pattern has settled, so discard a census that says otherwise.
    let is_consistent = |census: &Census| analysis.cycle().is_none() || census.settles_at.is_some();
    let census = census.and_then(|census| census.filter(is_consistent).ok_or_else(no_census));
    Ok((analysis, census))
}

/// Returns `true` if the period encoded in the object identifier `code` equals `period`. For
/// example, `xp2_7` has period 2, and a code that starts with `xs` is a still life, of period 1.
///
/// The periods can differ because `code` describes the pattern on the unbounded plane, whereas
/// `period` may have been measured on a finite board.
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
