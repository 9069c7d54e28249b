//! A window on the last generations, which finds periods in the population.

use std::collections::VecDeque;

use life_core::Engine;

use crate::cycle::{Cycle, Displacement};

const MAX_PERIOD: usize = 1024;

/// What two states must share before their cells are worth comparing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outline {
    pub(crate) population: u128,
    size: Option<(u64, u64)>,
}

impl Outline {
    pub(crate) fn of(engine: &dyn Engine) -> Self {
        Self {
            population: engine.population(),
            size: engine.bounds().map(|live| (live.width(), live.height())),
        }
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// The newest first.
    recent: VecDeque<Outline>,
    /// For each period from 1, the generation since which the population has had it.
    periodic_since: Vec<u64>,
    generation: u64,
}

impl History {
    pub(crate) fn record(&mut self, generation: u64, outline: Outline) {
        self.recent.truncate(MAX_PERIOD);
        self.periodic_since.resize(self.recent.len(), generation - self.recent.len() as u64);
        for ((period, since), earlier) in (1..).zip(&mut self.periodic_since).zip(&self.recent) {
            if earlier.population != outline.population {
                *since = generation - period + 1;
            }
        }
        self.recent.push_front(outline);
        self.generation = generation;
    }

    /// The longest period with which the last state could be repeating an earlier one.
    pub(crate) fn longest_likely_period(&self) -> u64 {
        self.recent.iter().rposition(|earlier| Some(earlier) == self.recent.front()).unwrap_or(0)
            as u64
    }

    pub(crate) fn population_cycle(&self) -> Option<Cycle> {
        let cycles = (1..).zip(&self.periodic_since).map(|(period, &start)| Cycle {
            start,
            period,
            displacement: Displacement::NONE,
        });
        let convincing =
            cycles.filter(|cycle| self.generation - cycle.start >= (3 * cycle.period).max(100));
        convincing.min_by_key(|cycle| cycle.start)
    }
}
