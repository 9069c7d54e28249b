//! Runs a pattern until it settles, and counts the objects that remain. This is called a census.
//!
//! The pattern's *age* is the number of generations since the start. The pattern is examined at
//! *checkpoints*, which occur each time its age has doubled, and at the end of the run. The
//! [population trend](crate::growth::populations) is only a hint that selects which test to apply:
//!
//! | Population | Test | Result |
//! |---|---|---|
//! | periodic | all [components](parts) are periodic and will never collide | settled |
//! | rises steadily | the rise [continues](crate::growth::look_ahead) past any possible collision | [regular growth](crate::growth) |
//! | still grows irregularly at the end | fit a [power law](crate::growth::power_law) | [irregular growth](irregular) |
//!
//! The first two results are final, and do not depend on the checkpoint that found them, so a
//! longer run gives the same result.
//!
//! [`tracking`] finds which cells interact, and [`parts`] groups them into independent components.
//! [`collisions`] and [`trajectory`] prove that moving components never meet. [`ash_bounds`] uses
//! the same components to frame a picture without its escaping spaceships.

pub(crate) mod ash_bounds;
pub(crate) mod collisions;
mod irregular;
pub(crate) mod parts;
pub(crate) mod tracking;
pub(crate) mod trajectory;

use std::ops::ControlFlow;

use life_analysis::internal::{advance, first_settled_age, reload};
use life_core::{Engine, Error, ErrorKind, Pattern, Poll, Result, Topology, check};

use crate::census::{Census, Object};
use crate::growth::Growing;
use crate::growth::populations::Trend;
use crate::growth::power_law::{FIRST_FITTED, LAST_SAMPLED, SAMPLE_EVERY, Samples};
use crate::objects::apgcode::check_has_codes;
use crate::objects::catalogue::{Catalogue, Placed, codes_of};
use crate::objects::names;
use crate::settle::parts::Parts;

/// Default number of generations that a census waits for a pattern to settle. It also applies to
/// each pattern in a [`Search`](crate::Search). No known random starting pattern takes even half
/// this long.
pub const DEFAULT_GENERATIONS: u64 = 1 << 17;

/// Maximum population for a census. Cells are processed individually, so larger patterns are
/// rejected.
const MAX_POPULATION: u128 = 1 << 24;

const FIRST_CHECKPOINT: u64 = 128;

/// Minimum length of the sampling window: the number of generations for which the population is
/// recorded to see whether it repeats or rises steadily.
///
/// The window is normally half as long as the run so far, up to `LONGEST_WINDOW`. The final check
/// at the end of the run has a higher minimum, `SHORTEST_LAST_WINDOW`.
const SHORTEST_WINDOW: u64 = 64;
const SHORTEST_LAST_WINDOW: u64 = 4608;
const LONGEST_WINDOW: u64 = 1 << 16;

/// Approximate limit on the work of testing whether the population repeats or rises steadily. Work
/// is measured as population × generations, so a large pattern gets a shorter test.
const MAX_WINDOW_CELLS: u128 = 1 << 30;

/// Limits the search for an object's period. If a pattern's population repeats every `p`
/// generations, each object in it is tested for periods up to `MAX_PERIOD_RATIO * p`.
///
/// An object's period can exceed `p`: a blinker has period 2, but its population is always 3, so
/// `p` is 1. Ratios above this limit are rare.
const MAX_PERIOD_RATIO: u64 = 4;

/// Limits the cost of testing whether a pattern has settled when its population is not periodic.
///
/// A settled mix of many different oscillators or spaceships can have a population that takes very
/// long to repeat. Such a pattern is tested by a slow simulation that finds out which cells
/// interact. The test simulates one generation for every `AGE_PER_WATCHED_GENERATION` generations
/// that the pattern has already run.
const AGE_PER_WATCHED_GENERATION: u64 = 256;
const MIN_FALLBACK_WATCH: u64 = 32;

/// Number of generations to simulate when finding out which cells interact. This value is used at
/// the end of a census, in the last test of whether the pattern has settled.
const LAST_WATCH: u64 = 1024;
/// Longest period that an object can have and still be recognised by the final check of a census.
const LONGEST_PERIOD: u64 = 1 << 16;

/// Runs the engine's pattern until it settles, for at most about `max_generations`, and counts the
/// resulting objects. The engine is restored to its initial state afterwards.
///
/// The run stops early if the population exceeds 2^24 cells, or if it exceeds 2^16 cells and keeps
/// growing irregularly.
///
/// # Errors
/// Returns `Unsupported` on a finite board or for a rule that has no [apgcodes](crate::apgcode),
/// `OutOfRange` for more than 2^24 initial cells, and any error from the engine. Also returns
/// `MemoryLimit` if the census's working memory exceeds the engine's memory limit.
pub fn census(engine: &mut dyn Engine, max_generations: u64) -> Result<Census> {
    census_with(engine, max_generations, &mut |_| ControlFlow::Continue(()))
}

/// Like [`census`], but regularly calls `poll` with the furthest generation reached.
///
/// # Errors
/// Returns the same errors as [`census`], and `Interrupted` if `poll` returns `Break`.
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
        let message = format!("{} cells exceed the census limit of 2^24", engine.population());
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}

/// The state of a census in progress. Its methods borrow an engine as scratch space, and overwrite
/// that engine's pattern.
pub(crate) struct Run<'a> {
    start: Pattern,
    first_generation: u64,
    now: Pattern,
    age: u64,
    samples: Samples,
    /// Snapshots from early in the run, oldest first. Each is paired with the value of `age` when
    /// it was taken.
    earlier: Vec<(u64, Pattern)>,
    /// True if the population was found to be neither periodic nor steadily rising. It is set only
    /// once the pattern is old or large, because a young pattern may simply not have settled yet.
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

    /// Runs the pattern, and examines it after 128 generations, then 256, 512 and so on, while that
    /// number is less than `end`. Returns a census as soon as the pattern is found to settle or
    /// grow, and `None` if no examination finds either.
    pub(crate) fn check_before(
        &mut self,
        engine: &mut dyn Engine,
        end: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        loop {
            let age = self.age.saturating_mul(2).max(FIRST_CHECKPOINT);
            if age >= end {
                return Ok(None);
            }
            self.advance_to(engine, age, poll)?;
            let reached = self.first_generation + self.age;
            let poll = &mut |_| poll(reached);
            if let Some(census) = self.if_overgrown(poll)? {
                return Ok(Some(census));
            }
            if let Some(census) = self.check_now(engine, poll)? {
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
        if let Some(census) = self.check_before(engine, max_age, poll)? {
            return Ok(census);
        }
        self.advance_to(engine, max_age, poll)?;
        let reached = self.first_generation + self.age;
        let poll = &mut |_| poll(reached);
        if let Some(census) = self.if_overgrown(poll)? {
            return Ok(census);
        }
        if let Some(census) = self.check_population(engine, SHORTEST_LAST_WINDOW, poll)? {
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

    /// Advances the pattern to `age` generations after the start, sampling the population on the
    /// way. Stops early if the population exceeds `MAX_POPULATION`.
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
        // Reloading frees the engine's caches. The caller examines the pattern next, and needs that
        // memory.
        if engine.memory() > engine.config().memory_limit() / 4 {
            reload(engine, &self.now, self.age)?;
        }
        Ok(())
    }

    /// Examines the pattern in its current generation. Returns its census if it has settled, or if
    /// it grows by the same amount in each period. Otherwise returns `None`.
    fn check_now(&mut self, engine: &mut dyn Engine, poll: Poll<'_>) -> Result<Option<Census>> {
        if let Some(census) = self.check_population(engine, SHORTEST_WINDOW, poll)? {
            return Ok(Some(census));
        }
        let watch = (self.age / AGE_PER_WATCHED_GENERATION).min(LAST_WATCH);
        if watch < MIN_FALLBACK_WATCH || self.samples.code().is_some() {
            return Ok(None);
        }
        let parts = self.parts(watch, MAX_PERIOD_RATIO * watch, poll)?;
        self.if_settled(&parts, engine, poll)
    }

    fn check_population(
        &mut self,
        engine: &mut dyn Engine,
        shortest_window: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        // Record the population for `window` generations, to see whether it repeats or rises
        // steadily. If it is already known to grow with large fluctuations, it is unlikely to do
        // either, so keep the test short.
        let is_fluctuating = !self.samples.is_smooth() && self.samples.power_law().is_some();
        let window = if is_fluctuating && self.age > FIRST_FITTED {
            SHORTEST_WINDOW
        } else {
            let affordable = MAX_WINDOW_CELLS / self.now.population().max(1);
            (self.age / 2).min(affordable as u64).clamp(shortest_window, LONGEST_WINDOW)
        };
        self.catalogue.simulator.load(&self.now)?;
        match Trend::of(&mut self.catalogue.simulator, window, poll)? {
            Trend::Repeats(period) => {
                let parts = self.parts(period, MAX_PERIOD_RATIO * period, poll)?;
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

    /// Returns the census if the components in `parts` are all periodic and will never collide, and
    /// otherwise `None`.
    ///
    /// To find when the pattern settled, this extrapolates the objects backwards in time. A binary
    /// search then finds the first generation that consists only of those objects.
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
}

/// Returns the census of a pattern that has only partly settled. It counts the `settled` components
/// as usual, and all remaining cells as one object with the code `PATHOLOGICAL`.
fn unsettled<'a>(settled: impl IntoIterator<Item = &'a Placed>) -> Census {
    let codes = codes_of(settled).map(AsRef::as_ref).chain([names::UNSETTLED]);
    Census { objects: Object::tally(codes), settles_at: None, growth: None }
}
