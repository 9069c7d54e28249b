//! Runs any pattern until it settles.
//!
//! The pattern is looked at whenever its age has doubled, and at the end of the run. The
//! [population](crate::growth::populations) is only a hint, which says what to check:
//!
//! | The population | The check | The verdict |
//! |---|---|---|
//! | repeats | the [parts](crate::settle::parts) repeat, and will never meet | settled |
//! | rises steadily | it [goes on so](crate::growth::look_ahead) until all that could meet has met | [regular growth](crate::growth) |
//! | grows otherwise, to the end | its [power](crate::growth::power_law) | irregular growth |
//!
//! The first two verdicts hold for good, and do not depend on the look that found them. So a longer
//! run gives the same one.
//!
//! [`tracking`] finds which cells interact, and [`parts`] groups them into independent components.
//! [`collisions`] and [`trajectory`] prove that moving components never meet. [`ash_bounds`] uses
//! the same components to frame a picture without its escaping spaceships.

pub(crate) mod ash_bounds;
pub(crate) mod collisions;
pub(crate) mod parts;
pub(crate) mod tracking;
pub(crate) mod trajectory;

use std::ops::ControlFlow;

use life_analysis::internal::{advance, first_settled_age, reload};
use life_core::{Engine, Error, ErrorKind, Pattern, Poll, Result, Topology, check};

use crate::census::{Census, Growth, GrowthKind, Object};
use crate::growth::Growing;
use crate::growth::look_ahead::look_ahead;
use crate::growth::populations::Trend;
use crate::growth::power_law::{FIRST_FITTED, LAST_SAMPLED, SAMPLE_EVERY, Samples};
use crate::objects::apgcode::check_has_codes;
use crate::objects::catalogue::{Catalogue, Placed, codes_of};
use crate::objects::names;
use crate::settle::parts::Parts;

/// How far a search runs a soup. It is over twice the life of the longest-lived that is known.
pub const DEFAULT_GENERATIONS: u64 = 1 << 17;

/// Each cell is handled by itself, so a larger pattern is refused.
const MAX_POPULATION: u128 = 1 << 24;

const FIRST_LOOK: u64 = 128;

/// A look follows the population for half the pattern's age, within these limits.
const SHORTEST_WINDOW: u64 = 64;
const SHORTEST_LAST_WINDOW: u64 = 4608;
const LONGEST_WINDOW: u64 = 1 << 16;

/// A large pattern gets a shorter window, with about this many cells in all its generations.
const MAX_WINDOW_CELLS: u128 = 1 << 30;

/// A period of the cells is rarely more than this many times that of their population.
const HIDDEN_PERIODS: u64 = 4;

/// With many different oscillators or ships, the population may show no short period. So the parts
/// of an old pattern are tracked anyway. That is slow, so it lasts only for the pattern's age
/// divided by this number.
const AGE_PER_WATCHED_GENERATION: u64 = 256;
const SHORTEST_BLIND_WATCH: u64 = 32;

/// The last look watches the parts for this long, and finds periods up to this.
const LAST_WATCH: u64 = 1024;
const LONGEST_PERIOD: u64 = 1 << 16;

/// A pattern is *overgrown*, and given up as growing, once it has this many cells, grows with at
/// least this power, and has run for this many times the side of its first box. Before that age, it
/// may only be burning a long fuse.
const OVERGROWN_POPULATION: u128 = 1 << 16;
const OVERGROWN_POWER: f64 = 1.25;
const OVERGROWN_AGE_PER_CELL: u64 = 4;

/// Slower growth with no period is named early too, once it has this many cells at this age.
const LARGE_POPULATION: u128 = 1 << 17;
const LARGE_AGE: u64 = 1 << 15;

/// Explosive growth leaves at least one cell in this many of its box alive.
const EXPLOSIVE_SPACING: f64 = 64.0;

/// The most work, in ticks, that is spent on looking at the future of irregular growth.
const TICKS_AHEAD: u64 = 2000;

/// The same, for growth that fills its box. That is usually chaos, on which all of this is wasted.
const TICKS_AHEAD_IF_DENSE: u64 = 50;

/// Runs the engine's cells until they settle, for about `max_generations` at most, and counts the
/// objects. The engine ends with the cells that it began with.
///
/// A pattern is given up earlier at 2^24 cells, or from 2^16 on if it keeps growing irregularly.
///
/// # Errors
/// `Unsupported` on a board, `OutOfRange` for more than 2^24 cells, and those of the engine.
/// `MemoryLimit` also if the census's own work does not fit the engine's limit.
pub fn census(engine: &mut dyn Engine, max_generations: u64) -> Result<Census> {
    census_with(engine, max_generations, &mut |_| ControlFlow::Continue(()))
}

/// [`census`] with a callback, which is called throughout with the furthest generation reached.
///
/// # Errors
/// As for [`census`], and `Interrupted` if `poll` breaks.
pub fn census_with(
    engine: &mut dyn Engine,
    max_generations: u64,
    poll: Poll<'_>,
) -> Result<Census> {
    check_can_count(engine)?;
    let first = engine.generation();
    check::advance(first, max_generations)?;
    let start = engine.snapshot()?;
    let mut catalogue = Catalogue::new(engine.config())?;
    let mut run = Run::new(start.clone(), first, &mut catalogue);
    let census = run.finish(engine, max_generations, poll);
    reload(engine, &start, first)?;
    census
}

pub(crate) fn check_can_count(engine: &dyn Engine) -> Result<()> {
    let topology = engine.config().topology();
    if topology != Topology::Plane {
        let message = format!("a census is taken on the unbounded plane, not on a {topology}");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    check_has_codes(engine.config().rule())?;
    if engine.population() > MAX_POPULATION {
        let message = format!("{} cells are past a census's limit of 2^24", engine.population());
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}

/// A census in the making. Its methods borrow an engine, and do not keep the engine's cells.
pub(crate) struct Run<'a> {
    start: Pattern,
    first_generation: u64,
    now: Pattern,
    age: u64,
    samples: Samples,
    /// The cells at some ages so far, the oldest first.
    earlier: Vec<(u64, Pattern)>,
    /// Whether a look, late enough to tell, has found no steady rise.
    was_irregular: bool,
    catalogue: &'a mut Catalogue,
}

impl<'a> Run<'a> {
    pub(crate) fn new(start: Pattern, first_generation: u64, catalogue: &'a mut Catalogue) -> Self {
        let mut samples = Samples::default();
        samples.push(start.population());
        Self {
            now: start.clone(),
            start,
            first_generation,
            age: 0,
            samples,
            earlier: Vec::new(),
            was_irregular: false,
            catalogue,
        }
    }

    pub(crate) fn age(&self) -> u64 {
        self.age
    }

    /// Takes the looks that are due before `end`, until one has a verdict.
    pub(crate) fn look_before(
        &mut self,
        engine: &mut dyn Engine,
        end: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        loop {
            let age = self.age.saturating_mul(2).max(FIRST_LOOK);
            if age >= end {
                return Ok(None);
            }
            self.advance_to(engine, age, poll)?;
            let reached = self.first_generation + self.age;
            let poll = &mut |_| poll(reached);
            if let Some(census) = self.if_overgrown(poll)? {
                return Ok(Some(census));
            }
            if let Some(census) = self.look(engine, poll)? {
                return Ok(Some(census));
            }
            if self.is_large()
                && let Some(census) = self.if_growing(poll)?
            {
                return Ok(Some(census));
            }
        }
    }

    pub(crate) fn finish(
        &mut self,
        engine: &mut dyn Engine,
        max_age: u64,
        poll: Poll<'_>,
    ) -> Result<Census> {
        if let Some(census) = self.look_before(engine, max_age, poll)? {
            return Ok(census);
        }
        self.advance_to(engine, max_age, poll)?;
        let reached = self.first_generation + self.age;
        let poll = &mut |_| poll(reached);
        if let Some(census) = self.if_overgrown(poll)? {
            return Ok(census);
        }
        if let Some(census) = self.look_at_population(engine, SHORTEST_LAST_WINDOW, poll)? {
            return Ok(census);
        }
        if let Some(census) = self.if_growing(poll)? {
            return Ok(census);
        }
        let parts = self.parts(LAST_WATCH, LONGEST_PERIOD, poll)?;
        match self.if_settled(&parts, engine, poll)? {
            Some(census) => Ok(census),
            None => Ok(unsettled(parts.undisturbed())),
        }
    }

    /// Stops short if the pattern gets too large to go on.
    fn advance_to(&mut self, engine: &mut dyn Engine, age: u64, poll: Poll<'_>) -> Result<()> {
        if self.age <= FIRST_FITTED {
            self.earlier.push((self.age, self.now.clone()));
        }
        if engine.generation() != self.age || engine.snapshot()? != self.now {
            reload(engine, &self.now, self.age)?;
        }
        let first = self.first_generation;
        let poll = &mut |age| poll(first + age);
        while engine.generation() < age {
            let is_sampled = engine.generation() < LAST_SAMPLED;
            let left = age - engine.generation();
            advance(engine, if is_sampled { left.min(SAMPLE_EVERY) } else { left }, poll)?;
            let population = engine.population();
            if is_sampled && engine.generation().is_multiple_of(SAMPLE_EVERY) {
                self.samples.push(population);
            }
            if population > MAX_POPULATION {
                break;
            }
        }
        self.age = engine.generation();
        self.now = engine.snapshot()?;
        // The look needs the rest of the memory, and loading drops what an engine has cached.
        if engine.memory() > engine.config().memory_limit() / 4 {
            reload(engine, &self.now, self.age)?;
        }
        Ok(())
    }

    /// The census of a pattern that is too large to follow, or that is growing towards that.
    fn if_overgrown(&mut self, poll: Poll<'_>) -> Result<Option<Census>> {
        if self.now.population() > MAX_POPULATION {
            return Ok(self.if_growing(poll)?.or_else(|| Some(unsettled([]))));
        }
        if self.is_outgrowing_a_census() { self.if_growing(poll) } else { Ok(None) }
    }

    fn is_outgrowing_a_census(&self) -> bool {
        self.samples.peak() > OVERGROWN_POPULATION
            && self.has_outlived_a_fuse()
            && self.samples.power_law().is_some_and(|law| law.power >= OVERGROWN_POWER)
    }

    fn is_large(&self) -> bool {
        self.now.population() > LARGE_POPULATION
            && self.age >= LARGE_AGE
            && self.has_outlived_a_fuse()
    }

    fn has_outlived_a_fuse(&self) -> bool {
        let first_side = self.start.bounds().map_or(0, |live| live.width().max(live.height()));
        self.age / OVERGROWN_AGE_PER_CELL >= first_side
    }

    /// `None` if the pattern has yet to settle.
    fn look(&mut self, engine: &mut dyn Engine, poll: Poll<'_>) -> Result<Option<Census>> {
        if let Some(census) = self.look_at_population(engine, SHORTEST_WINDOW, poll)? {
            return Ok(Some(census));
        }
        let watch = (self.age / AGE_PER_WATCHED_GENERATION).min(LAST_WATCH);
        if watch < SHORTEST_BLIND_WATCH || self.samples.code().is_some() {
            return Ok(None);
        }
        let parts = self.parts(watch, HIDDEN_PERIODS * watch, poll)?;
        self.if_settled(&parts, engine, poll)
    }

    fn look_at_population(
        &mut self,
        engine: &mut dyn Engine,
        shortest_window: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        // A population that grows in waves is far from any period, so a glance is enough.
        let is_in_waves = !self.samples.is_smooth() && self.samples.power_law().is_some();
        let window = if is_in_waves && self.age > FIRST_FITTED {
            SHORTEST_WINDOW
        } else {
            let affordable = MAX_WINDOW_CELLS / self.now.population().max(1);
            (self.age / 2).min(affordable as u64).clamp(shortest_window, LONGEST_WINDOW)
        };
        self.catalogue.simulator.load(&self.now)?;
        match Trend::of(&mut self.catalogue.simulator, window, poll)? {
            Trend::Repeats(period) => {
                let parts = self.parts(period, HIDDEN_PERIODS * period, poll)?;
                self.if_settled(&parts, engine, poll)
            }
            Trend::Rises(rise) => {
                let growing = Growing { start: &self.start, now: &self.now, age: self.age, rise };
                growing.census(engine, self.catalogue, poll)
            }
            Trend::Neither => {
                self.was_irregular |= self.age >= DEFAULT_GENERATIONS || self.is_large();
                Ok(None)
            }
        }
    }

    fn parts(&mut self, watch: u64, max_period: u64, poll: Poll<'_>) -> Result<Parts> {
        let mut parts = Parts::of(&self.now, watch, max_period, self.catalogue, poll)?;
        parts.join_neighbours(max_period, self.catalogue, poll)?;
        if parts.is_settled() {
            return Ok(parts);
        }
        Ok(Parts::whole(&self.now, max_period, self.catalogue, poll)?.unwrap_or(parts))
    }

    /// Runs the objects backwards, to find the first generation that is just them.
    fn if_settled(
        &self,
        parts: &Parts,
        engine: &mut dyn Engine,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        if !parts.is_settled() {
            return Ok(None);
        }
        let age = first_settled_age(engine, &self.start, self.age, poll, |age, engine, _| {
            let back = -((self.age - age) as i64);
            let cells = || parts.repeating.iter().flat_map(|part| part.cells_after(back));
            if cells().count() as u128 != engine.population() {
                return Ok(false);
            }
            Ok(Pattern::from_cells(cells()) == engine.snapshot())
        })?;
        Ok(Some(Census {
            objects: Object::tally(codes_of(&parts.repeating)),
            settles_at: Some(self.first_generation + age),
            growth: None,
        }))
    }

    /// The census of irregular growth, if that is what the run has shown.
    fn if_growing(&mut self, poll: Poll<'_>) -> Result<Option<Census>> {
        let Some((code, kind)) = self.irregular_growth(poll)? else { return Ok(None) };
        // What growth keeps making has no end. So only what was there early, and still is, counts.
        let early = self.earlier.iter().rfind(|(age, _)| *age <= self.age / 4);
        let (early_age, early_cells) = early.expect("the cells of age 0 are kept");
        let watch = SHORTEST_BLIND_WATCH;
        let early_parts = Parts::of(early_cells, watch, watch, self.catalogue, poll)?;
        let has_lasted = |part: &&Placed| part.is_alone_in(&self.now, self.age - early_age);
        let settled = codes_of(early_parts.undisturbed().filter(has_lasted)).map(AsRef::as_ref);
        let growth = Growth { kind, period: None, output: Vec::new() };
        let objects = Object::tally(settled.chain([code]));
        Ok(Some(Census { objects, settles_at: None, growth: Some(growth) }))
    }

    /// A methuselah grows too, so irregular growth is named only once it is old or overgrown.
    fn irregular_growth(&self, poll: Poll<'_>) -> Result<Option<(&'static str, GrowthKind)>> {
        let has_shown_itself = self.was_irregular || self.is_outgrowing_a_census();
        let Some(code) = self.samples.code().filter(|_| has_shown_itself) else { return Ok(None) };
        if !self.samples.is_smooth() {
            return Ok(Some((code, self.kind_of(code, false))));
        }
        // A large pattern that fills its box as it grows is quadratic. The fitted power can be too
        // low for it, because its starting size still counts in the fit.
        let fills_its_box = self.is_outgrowing_a_census() && self.is_dense();
        let max_ticks = if fills_its_box { TICKS_AHEAD_IF_DENSE } else { TICKS_AHEAD };

        // HashLife quickly runs a regular pattern far ahead. The later populations improve the
        // fitted power, and show whether the growth stops.
        let mut samples = self.samples.clone();
        let mut population_before = self.now.population();
        let mut is_growing = true;
        let config = self.catalogue.simulator.engine().config();
        let horizon = look_ahead(&self.now, config, max_ticks, poll, |generations, population| {
            samples.extend_to(self.age.saturating_add(generations), population);
            if generations >= self.age {
                is_growing = population > population_before;
                population_before = population + population / 8;
            }
            is_growing
        })?;
        let code = if fills_its_box { Some(names::QUADRATIC) } else { samples.code() };
        Ok(code.filter(|_| is_growing).map(|code| (code, self.kind_of(code, horizon.is_some()))))
    }

    fn is_dense(&self) -> bool {
        let area = self.now.bounds().map_or(0.0, |live| live.width() as f64 * live.height() as f64);
        area <= EXPLOSIVE_SPACING * self.samples.peak() as f64
    }

    /// A spacefiller is dense too, but unlike chaos it `is_regular` enough to be run far ahead.
    fn kind_of(&self, code: &str, is_regular: bool) -> GrowthKind {
        match code {
            names::EXPLOSIVE | names::QUADRATIC if self.is_dense() && !is_regular => {
                GrowthKind::Explosive
            }
            names::QUADRATIC => GrowthKind::Quadratic,
            _ => GrowthKind::Irregular,
        }
    }
}

/// Counts the parts that have settled, and all the rest as one object.
fn unsettled<'a>(settled: impl IntoIterator<Item = &'a Placed>) -> Census {
    let codes = codes_of(settled).map(AsRef::as_ref).chain([names::UNSETTLED]);
    Census { objects: Object::tally(codes), settles_at: None, growth: None }
}
