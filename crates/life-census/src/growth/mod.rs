//! Identifies components with periodic growth, such as guns and puffers, and separates them from
//! the surrounding ash (settled objects).
//!
//! A gun stays in place and emits spaceships. A puffer moves and leaves a trail of debris.
//!
//! The *onset* is the generation at which the population began to rise by a constant amount per
//! period. Only objects that already existed at the onset are counted, so the counts do not depend
//! on when the growth was detected.
//!
//! [`populations`] detects a steady rise, [`look_ahead`](mod@look_ahead) checks that no collision
//! will interrupt it, and [`power_law`] classifies irregular growth.

pub(crate) mod look_ahead;
pub(crate) mod populations;
pub(crate) mod power_law;

use life_analysis::internal::{advance, reload};
use life_core::{Engine, Pattern, Point, Poll, Result};

use crate::census::{Census, Growth, GrowthKind, Object};
use crate::growth::look_ahead::look_ahead;
use crate::growth::populations::{SteadyRise, Trend, rises};
use crate::objects::catalogue::{Catalogue, Placed, codes_of};
use crate::settle::parts::Parts;

/// Minimum number of generations to simulate when splitting a pattern into independent objects. The
/// simulation shows which cells interact. This minimum is long enough for the common spaceships,
/// and `LONGEST_WATCH` is the maximum.
const SHORTEST_WATCH: u64 = 64;
const LONGEST_WATCH: u64 = 1024;

/// Number of generations to wait, after the population starts to rise steadily, before counting the
/// settled objects. By then, escaping spaceships have separated from their source.
const SEPARATION_TIME: u64 = 1024;

/// Minimum number of generations for which a component is run on its own to test whether it grows.
/// If the result is inconclusive, the test is repeated with twice as many generations.
const FIRST_TRIAL: u64 = 512;
const TRIAL_DOUBLINGS: u32 = 5;

/// Limit on the work spent running a pattern far ahead with HashLife to check that it keeps
/// growing. The unit is the [tick](life_core::tick), an estimated millisecond of work.
const MAX_TICKS: u64 = 20_000;

/// Limit on the search for the period of a gun, a stationary pattern that emits spaceships.
///
/// The population may rise in a shorter cycle than the gun's period. This happens, for example, if
/// the gun becomes its own mirror image halfway through its period. The search therefore tries the
/// length of the population's cycle multiplied by each factor from 1 to this limit.
const MAX_GUN_MULTIPLE: u64 = 8;

/// A pattern whose population rises steadily. `start` is the initial pattern, `now` is its state
/// after `age` generations, and `rise` describes its population from then on.
pub(crate) struct Growing<'a> {
    pub(crate) start: &'a Pattern,
    pub(crate) now: &'a Pattern,
    pub(crate) age: u64,
    pub(crate) rise: SteadyRise,
}

impl Growing<'_> {
    /// Returns the census of the growing pattern, or `None` if a collision will disturb the growth.
    /// Overwrites the pattern in `engine`.
    pub(crate) fn census(
        &self,
        engine: &mut dyn Engine,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        let config = catalogue.simulator.engine().config();
        let is_as_forecast = |age, population| self.rise.forecast(age) == population as i128;
        let Some(future) = look_ahead(self.now, config, MAX_TICKS, poll, is_as_forecast)? else {
            return Ok(None);
        };

        let onset = self.onset(engine, poll)?;
        reload(engine, self.start, 0)?;
        advance(engine, onset, poll)?;
        let at_onset = engine.snapshot()?;
        advance(engine, SEPARATION_TIME, poll)?;
        let watch = self.rise.period.clamp(SHORTEST_WATCH, LONGEST_WATCH);
        let parts = Parts::of(&engine.snapshot()?, watch, watch, catalogue, poll)?;

        // `future` holds the pattern in the far future. A periodic component that is missing from
        // it, such as a glider that bounces between two reflectors, is not a settled object: it
        // belongs to the mechanism that causes the growth.
        let to_the_horizon = (self.age + future.generation() - engine.generation()) as i64;
        let lasts = |part: &&Placed| part.cells_after(to_the_horizon).all(|cell| future.get(cell));
        let (lasting, passing): (Vec<_>, Vec<_>) = parts.repeating.iter().partition(lasts);
        let passing_cells = passing.iter().flat_map(|part| part.cells_after(0));
        let machinery = parts.changing.iter().flatten().copied().chain(passing_cells);
        let machinery = Pattern::from_cells(machinery)?;

        // Count only the objects that existed when the steady growth began. Later objects are
        // products of the growth, and their number is unbounded.
        let mut ash = lasting;
        ash.retain(|part| part.was_in(&at_onset, SEPARATION_TIME));
        ash.retain(|part| !self.is_in_a_stream(part, &future, to_the_horizon));
        drop(future);
        let growers = self.codes_of_growers(&parts.changing, catalogue, poll)?;
        let ash_codes = codes_of(ash).map(AsRef::as_ref);
        let objects = Object::tally(growers.iter().map(String::as_str).chain(ash_codes));

        let puffer =
            Growth { kind: GrowthKind::Linear, period: Some(self.rise.period), output: Vec::new() };
        let growth = self.as_gun(&machinery, catalogue, poll)?.unwrap_or(puffer);
        Ok(Some(Census { objects, settles_at: None, growth: Some(growth) }))
    }

    /// Returns `true` if `part` is a spaceship that a gun emitted. A gun may start firing before
    /// the population rises steadily, and those early spaceships must not count as settled objects.
    ///
    /// A gun fires every spaceship along the same path, at regular intervals. So this looks for a
    /// second spaceship on the path of `part`, a whole number of gun periods behind it. It searches
    /// `future`, which holds the pattern `to_the_horizon` generations later.
    fn is_in_a_stream(&self, part: &Placed, future: &dyn Engine, to_the_horizon: i64) -> bool {
        let has_a_follower = |multiple: u64| {
            let delay = (future.generation() / 2).next_multiple_of(multiple * self.rise.period);
            part.cells_after(to_the_horizon - delay as i64).all(|cell| future.get(cell))
        };
        part.moves() && (1..=MAX_GUN_MULTIPLE).any(has_a_follower)
    }

    /// Returns the generation at which steady growth begins: from then on, the population rises by
    /// the same amount in every period. The result is a multiple of `self.rise.period`.
    fn onset(&self, engine: &mut dyn Engine, poll: Poll<'_>) -> Result<u64> {
        let period = self.rise.period;
        reload(engine, self.start, 0)?;
        let mut last_three = [0, 0, engine.population() as i64];
        let mut onset = 0;
        while engine.generation() < self.age + 2 * period {
            advance(engine, period, poll)?;
            last_three = [last_three[1], last_three[2], engine.population() as i64];
            let is_steady = rises(&last_three, 1).min() == rises(&last_three, 1).max();
            if !is_steady {
                onset = engine.generation() - period;
            }
        }
        Ok(onset)
    }

    /// Runs each non-periodic component in `changing` on its own, and returns the identifying codes
    /// of those that grow. If their growth rates do not add up to the whole pattern's rate, returns
    /// a single code for the whole pattern instead.
    fn codes_of_growers(
        &self,
        changing: &[Vec<Point>],
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Vec<String>> {
        const ROUNDING: f64 = 1e-9;

        let simulator = &mut catalogue.simulator;
        let first_trial = FIRST_TRIAL.max(4 * self.rise.period);
        let mut codes = Vec::new();
        let mut unexplained = self.rise.cells_per_generation;
        for cells in changing {
            simulator.load_cells(cells)?;
            // The component may be a puffer, which moves and leaves a trail of debris. It is loaded
            // without that trail and needs time to rebuild it. So if the population shows no clear
            // trend, retry with twice as many generations.
            for doublings in 0..TRIAL_DOUBLINGS {
                match Trend::of(simulator, first_trial << doublings, poll)? {
                    Trend::Rises(alone) => {
                        unexplained -= alone.cells_per_generation;
                        codes.push(alone.code);
                        break;
                    }
                    Trend::Neither if !simulator.has_runaway_growth(cells.len()) => {}
                    Trend::Repeats(_) | Trend::Neither => break,
                }
            }
        }
        Ok(if unexplained.abs() < ROUNDING { codes } else { vec![self.rise.code.clone()] })
    }

    /// Tests whether `machinery`, the part of the pattern that causes the growth, is a gun. If so,
    /// returns its period and the spaceships that it emits.
    ///
    /// It is a gun if, after one period, all of its original cells are alive again and the only new
    /// cells form spaceships.
    fn as_gun(
        &self,
        machinery: &Pattern,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Growth>> {
        catalogue.simulator.load(machinery)?;
        for multiple in 1..=MAX_GUN_MULTIPLE {
            catalogue.simulator.advance(self.rise.period, poll)?;
            let later = catalogue.simulator.pattern()?;
            if !machinery.cells().all(|cell| later.get(cell)) {
                continue;
            }
            let added = Pattern::from_cells(later.cells().filter(|&cell| !machinery.get(cell)))?;
            let output = Parts::of(&added, LONGEST_WATCH, LONGEST_WATCH, catalogue, poll)?;
            let has_only_ships =
                output.changing.is_empty() && output.repeating.iter().all(Placed::moves);
            if output.repeating.is_empty() || !has_only_ships {
                break;
            }
            return Ok(Some(Growth {
                kind: GrowthKind::Gun,
                period: Some(multiple * self.rise.period),
                output: Object::tally(codes_of(&output.repeating)),
            }));
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use life_core::Config;

    use super::*;

    #[test]
    fn a_gun_adds_nothing_but_ships() {
        let poll = &mut |_| ControlFlow::Continue(());
        let mut catalogue = Catalogue::new(&Config::plane()).unwrap();
        let gun = life_io::named("gosper-gun").unwrap().pattern().clone();
        catalogue.simulator.load(&gun).unwrap();
        let Ok(Trend::Rises(rise)) = Trend::of(&mut catalogue.simulator, FIRST_TRIAL, poll) else {
            panic!("a gun's population rises");
        };
        let growing = Growing { start: &gun, now: &gun, age: 0, rise };
        assert!(growing.as_gun(&gun, &mut catalogue, poll).unwrap().is_some());

        // These three cells survive and gain a fourth to form a block, which is not a spaceship.
        let most_of_a_block = [(-20, 0), (-19, 0), (-20, 1)].map(|(x, y)| Point::new(x, y));
        let more = Pattern::from_cells(gun.cells().chain(most_of_a_block)).unwrap();
        assert_eq!(growing.as_gun(&more, &mut catalogue, poll), Ok(None));
    }
}
