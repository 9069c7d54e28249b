//! Runs any pattern until it settles.
//!
//! The pattern is looked at whenever its age has doubled. A population that repeats is only a hint,
//! which says how long to watch the [clusters](crate::clusters). Those give the proof.

use std::ops::ControlFlow;

use hashbrown::HashSet;
use life_core::{Engine, Error, ErrorKind, Pattern, Point, Poll, Result, Topology, check};

use crate::census::{Census, Growth, GrowthKind, Object};
use crate::clusters::Clusters;
use crate::growth::{Growing, LONGEST_WATCH, Linear, period_of};
use crate::names;
use crate::orbit::Catalogue;

/// How far a search runs a soup. It is over twice the life of the longest-lived that is known.
pub const DEFAULT_GENERATIONS: u64 = 1 << 17;

/// Each cell is handled by itself, so a larger pattern is refused.
pub(crate) const MAX_POPULATION: u128 = 1 << 24;

/// A pattern is given up as growing once it has this many cells, and this many times its first.
const OVERGROWN: u128 = 1 << 16;
const OVERGROWN_FACTOR: u128 = 16;

const FIRST_LOOK: u64 = 128;

/// The population is watched for a quarter of the pattern's age, within these limits.
const SHORTEST_WINDOW: u64 = 64;
const LONGEST_WINDOW: u64 = 4608;

/// A period of the cells is rarely more than this many times that of their population.
const HIDDEN_PERIODS: u64 = 4;

/// When the age doubles, the population doubles under linear growth, and quadruples under quadratic.
const STILL_GROWING: f64 = 1.3;
const FASTER_THAN_LINEAR: f64 = 2.8;

/// The phases of a few oscillators can swing a population this small by more than growth would.
const FEW_CELLS: u128 = 1000;

/// Explosive growth leaves at least one cell in this many of its box alive.
const EXPLOSIVE_SPACING: f64 = 64.0;

/// Runs the engine's cells until they settle, for about `max_generations` at most, and counts the
/// objects. The engine ends with the cells that it began with.
///
/// A pattern is given up earlier, as growing, once it has 65,536 cells and 16 times its first.
///
/// # Errors
/// `Unsupported` on a board, `OutOfRange` for more than 2^24 cells, and those of the engine.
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
    let topology = engine.config().topology();
    if topology != Topology::Plane {
        let message = format!("a census is taken on the unbounded plane, not on a {topology}");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    if engine.population() > MAX_POPULATION {
        let message = format!("{} cells are past a census's limit of 2^24", engine.population());
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    let first = engine.generation();
    check::advance(first, max_generations)?;
    let start = engine.snapshot()?;
    let mut catalogue = Catalogue::new(engine.config())?;
    let mut run = Run { engine, start: &start, first, catalogue: &mut catalogue, poll };
    let census = run.settle(max_generations);
    engine.load_at(&start, first)?;
    census
}

/// Each is twice the one before, and the last is `max_age`.
fn ages_to_look_at(max_age: u64) -> impl Iterator<Item = u64> {
    let halvings = (max_age / FIRST_LOOK).max(1).ilog2();
    (0..=halvings).rev().map(move |halvings| max_age >> halvings)
}

/// How the population has changed from one look to the next.
struct Trend {
    first: u128,
    /// The largest population since the look before.
    peak: u128,
    /// How many times the peak before that is, and the same for the look before.
    factor: f64,
    factor_before: f64,
}

impl Trend {
    fn new(population: u128) -> Self {
        Self { first: population, peak: population, factor: 1.0, factor_before: 1.0 }
    }

    fn add(&mut self, peak: u128) {
        self.factor_before = self.factor;
        self.factor = peak as f64 / self.peak.max(1) as f64;
        self.peak = peak;
    }

    fn is_overgrown(&self) -> bool {
        self.peak > OVERGROWN.max(OVERGROWN_FACTOR * self.first)
    }
}

/// `engine` holds `start`, as generation `first`.
pub(crate) struct Run<'a, 'b> {
    pub(crate) engine: &'a mut dyn Engine,
    pub(crate) start: &'a Pattern,
    pub(crate) first: u64,
    pub(crate) catalogue: &'a mut Catalogue,
    pub(crate) poll: Poll<'b>,
}

impl Run<'_, '_> {
    fn age(&self) -> u64 {
        self.engine.generation() - self.first
    }

    pub(crate) fn settle(&mut self, max_age: u64) -> Result<Census> {
        let mut trend = Trend::new(self.start.population());
        for age in ages_to_look_at(max_age) {
            trend.add(self.advance_to(age)?);
            // Most soups grow fast at first, so that says nothing yet.
            let is_young = age < 2 * FIRST_LOOK;
            if trend.is_overgrown() && (!is_young || trend.peak > MAX_POPULATION) {
                break;
            }
            let is_last = age == max_age;
            let may_be_regular = trend.factor < FASTER_THAN_LINEAR;
            if (is_young || is_last || may_be_regular)
                && let Some(census) = self.look(is_last, &trend)?
            {
                return Ok(census);
            }
        }
        Ok(self.give_up(&trend))
    }

    /// Returns the largest population seen on the way. A replicator's is at its smallest at each
    /// power of two, so the stops are elsewhere.
    fn advance_to(&mut self, age: u64) -> Result<u128> {
        let mut peak = 0;
        for stops_left in [3, 2, 1] {
            self.engine.advance_with((age - self.age()) / stops_left, self.poll)?;
            peak = peak.max(self.engine.population());
        }
        Ok(peak)
    }

    /// `None` if the pattern has yet to settle.
    fn look(&mut self, is_last: bool, trend: &Trend) -> Result<Option<Census>> {
        let age = self.age();
        let now = self.engine.snapshot()?;
        let reached = self.engine.generation();
        let poll = &mut |_| (self.poll)(reached);
        let window = (age / 4).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
        self.catalogue.lab.load(&now)?;
        let populations = self.catalogue.lab.populations(window, 1, poll)?;

        let mut watches = Vec::new();
        if let Some(period) = period_of(&populations) {
            watches.push(HIDDEN_PERIODS * period);
        } else if let Some(whole) = Linear::of(&populations) {
            return Growing {
                start: self.start,
                now: &now,
                age,
                window,
                whole,
                is_last_look: is_last,
            }
            .census(self.catalogue, poll);
        }
        // The population of many different oscillators shows no period, so the last look goes on.
        let may_have_settled = trend.factor < STILL_GROWING || now.population() <= FEW_CELLS;
        if is_last && may_have_settled && now.population() <= OVERGROWN {
            watches.push(age.clamp(1, LONGEST_WATCH));
        }
        for generations in watches {
            let clusters = Clusters::of(&now, generations, self.catalogue, poll)?;
            if clusters.is_settled() {
                let settles_at = Some(self.first + self.age_when_settled(&clusters)?);
                return Ok(Some(Census {
                    objects: Object::tally(clusters.codes()),
                    settles_at,
                    growth: None,
                }));
            }
        }
        Ok(None)
    }

    /// Runs the objects backwards, and bisects for the first generation that is just them.
    fn age_when_settled(&mut self, clusters: &Clusters) -> Result<u64> {
        let age = self.age();
        let reached = self.engine.generation();
        let lab = &mut self.catalogue.lab;
        let mut early = self.start.clone();
        let mut early_age = 0;
        let mut candidates = 0..age;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            lab.load(&early)?;
            lab.advance(middle - early_age, &mut |_| (self.poll)(reached))?;
            let pattern = lab.pattern()?;
            let objects =
                clusters.repeating.iter().flat_map(|placed| placed.cells_before(age - middle));
            let expected: HashSet<Point> = objects.collect();
            if expected.len() as u128 == pattern.population()
                && pattern.cells().all(|cell| expected.contains(&cell))
            {
                candidates.end = middle;
            } else {
                candidates.start = middle + 1;
                early = pattern;
                early_age = middle;
            }
        }
        Ok(candidates.start)
    }

    fn give_up(&self, trend: &Trend) -> Census {
        /// Before this age, most of what grows will still settle.
        const OLD: u64 = 1 << 14;

        let area =
            self.engine.bounds().map_or(0.0, |live| live.width() as f64 * live.height() as f64);
        let has_kept_growing = self.age() >= OLD && trend.factor_before >= STILL_GROWING;
        let has_shown_itself = has_kept_growing || trend.is_overgrown();
        let (code, kind) = if trend.factor < STILL_GROWING || !has_shown_itself {
            (names::UNSETTLED, None)
        } else if trend.factor < FASTER_THAN_LINEAR {
            (names::IRREGULAR, Some(GrowthKind::Irregular))
        } else if area > EXPLOSIVE_SPACING * trend.peak as f64 {
            (names::QUADRATIC, Some(GrowthKind::Quadratic))
        } else {
            (names::EXPLOSIVE, Some(GrowthKind::Explosive))
        };
        let growth = kind.map(|kind| Growth {
            kind,
            period: None,
            output: Vec::new(),
            seen_at_age: self.age(),
        });
        Census { objects: Object::tally([code]), settles_at: None, growth }
    }
}

#[cfg(test)]
mod tests {
    use life_core::Config;

    use super::*;

    /// The code of a pattern in a square of `side` cells, whose population has had these `peaks`.
    fn given_up_as(age: u64, side: i64, peaks: [u128; 3]) -> String {
        let corners = Pattern::from_cells([Point::ORIGIN, Point::new(side - 1, side - 1)]).unwrap();
        let mut engine = life_sparse::factory().build(&Config::plane()).unwrap();
        engine.load_at(&corners, age).unwrap();
        let mut trend = Trend::new(peaks[0]);
        trend.add(peaks[1]);
        trend.add(peaks[2]);
        let run = Run {
            engine: &mut engine,
            start: &corners,
            first: 0,
            catalogue: &mut Catalogue::new(&Config::plane()).unwrap(),
            poll: &mut |_| ControlFlow::Continue(()),
        };
        run.give_up(&trend).objects.remove(0).apgcode
    }

    #[test]
    fn growth_is_named_only_once_it_is_old_or_large() {
        for (age, side, peaks, code) in [
            (20_000, 9000, [1000, 2000, 4000], "zz_LINEAR"),
            (20_000, 9000, [1000, 4000, 16_000], "zz_QUADRATIC"),
            (20_000, 900, [1000, 4000, 16_000], "zz_EXPLOSIVE"),
            (10_000, 9000, [1000, 2000, 4000], "PATHOLOGICAL"),
            (20_000, 9000, [2000, 2000, 4000], "PATHOLOGICAL"),
            (20_000, 9000, [1000, 2000, 2100], "PATHOLOGICAL"),
            (1000, 900, [5000, 20_000, 80_001], "zz_EXPLOSIVE"),
            (1000, 900, [5000, 20_000, 80_000], "PATHOLOGICAL"),
        ] {
            assert_eq!(given_up_as(age, side, peaks), code, "{age} {side} {peaks:?}");
        }
    }
}
