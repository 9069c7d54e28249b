//! All that can be said of a pattern: how it repeats, and what it turns into.

use hashbrown::HashSet;
use life_analysis::{Analysis, Fate, analyse_with, default_generations};
use life_core::{Config, Engine, ErrorKind, Point, Poll, Rect, Result};

use crate::census::{Census, Growth, GrowthKind};
use crate::code::apgcode;
use crate::settle::census_with;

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
}

impl Description {
    /// Whether and how the cells repeat as a whole.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// What the pattern settles into, or how it grows, if it is on the plane and that was found.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()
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

/// [`analyse_with`] and [`census_with`] together. The engine is left as the first leaves it, and if
/// `poll` breaks, the result is what was known by then.
///
/// With no `max_generations` it runs for [`default_generations`], or until growth is seen to be
/// explosive.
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

    let mut last_age = max_generations.unwrap_or(default_generations(engine));
    // A census runs further than it was asked to, and holds more, so its limits are no failure.
    let census = census_with(engine, last_age, poll).ok();
    let census = census.filter(|census| census.settles_at.is_some() || census.growth.is_some());
    let growth = census.as_ref().and_then(Census::growth);
    if let Some(Growth { kind: GrowthKind::Explosive, seen_at_age, .. }) = growth
        && max_generations.is_none()
    {
        last_age = *seen_at_age;
    }
    let watched = growth.map_or(last_age, generations_to_watch).min(last_age);
    match engine.advance_with(last_age - watched, poll) {
        Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
        _ => {}
    }
    let generations_left = last_age - (engine.generation() - generation);
    let analysis = analyse_with(engine, generations_left, poll)?;

    let mut description = Description {
        config,
        generation,
        population,
        bounds,
        analysis,
        census,
        apgcode: None,
        heat: None,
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

/// What grows never repeats, so only the end of the run is worth watching: a population that rises
/// seldom may look periodic there.
fn generations_to_watch(growth: &Growth) -> u64 {
    /// A population that rises this often cannot seem to have a period.
    const OFTEN: u64 = 64;
    /// Three times the longest period that the analysis looks for, and one more.
    const CONVINCING: u64 = 4096;

    match (growth.kind, growth.period) {
        (_, Some(period)) if period > OFTEN => period + CONVINCING,
        (GrowthKind::Irregular, _) => u64::MAX,
        _ => 0,
    }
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
    let mut before: HashSet<Point> = engine.snapshot().ok()?.cells().collect();
    let mut changes = 0;
    for _ in 0..period {
        engine.step().ok()?;
        let after: HashSet<Point> = engine.snapshot().ok()?.cells().collect();
        changes += after.symmetric_difference(&before).count();
        before = after;
    }
    Some(changes as f64 / period as f64)
}
