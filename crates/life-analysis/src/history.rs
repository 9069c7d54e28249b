//! Records recent populations and the largest size of a pattern, to detect a periodic population.

use std::collections::VecDeque;

use crate::cycle::{Cycle, Displacement};
use crate::internal::Outline;

pub(crate) const MAX_POPULATION_PERIOD: usize = 1024;

/// The number of live cells is reported as periodic only after it has repeated for this many
/// periods, and for at least `MIN_PERIODIC_GENERATIONS` generations.
const MIN_REPETITIONS: u64 = 3;
const MIN_PERIODIC_GENERATIONS: u64 = 100;

pub(crate) struct History {
    generation: u64,
    /// The populations of the most recent generations, newest first.
    populations: VecDeque<u128>,
    /// At index `p - 1`, the generation since which the population has repeated with period `p`.
    periodic_since: Vec<u64>,
    /// The largest population, width and height so far.
    largest: Outline,
}

impl History {
    pub(crate) fn new(generation: u64, outline: Outline) -> Self {
        let populations = VecDeque::from([outline.population]);
        Self { generation, populations, periodic_since: Vec::new(), largest: outline }
    }

    /// Records the population and size of `generation`, which must directly follow the last
    /// recorded generation.
    pub(crate) fn record(&mut self, generation: u64, outline: Outline) {
        self.populations.truncate(MAX_POPULATION_PERIOD);
        let oldest = generation - self.populations.len() as u64;
        self.periodic_since.resize(self.populations.len(), oldest);
        let earlier_by_period = (1..).zip(&self.populations);
        for ((period, &earlier), since) in earlier_by_period.zip(&mut self.periodic_since) {
            if earlier != outline.population {
                *since = generation - period + 1;
            }
        }
        self.populations.push_front(outline.population);
        self.generation = generation;
        self.largest = self.largest.max(outline);
    }

    /// Returns `true` if the population, width or height of `outline` exceeds the recorded maximum.
    pub(crate) fn is_exceeded_by(&self, outline: Outline) -> bool {
        self.largest.max(outline) != self.largest
    }

    /// Returns the start and period of a cycle in the number of live cells, or `None` if that
    /// number has not repeated for long enough. If several periods qualify, returns the one that
    /// began earliest.
    pub(crate) fn population_cycle(&self) -> Option<Cycle> {
        let mut earliest: Option<Cycle> = None;
        for (period, &start) in (1..).zip(&self.periodic_since) {
            let needed = (MIN_REPETITIONS * period).max(MIN_PERIODIC_GENERATIONS);
            let is_long_enough = self.generation - start >= needed;
            if is_long_enough && earliest.is_none_or(|cycle| start < cycle.start) {
                earliest = Some(Cycle { start, period, displacement: Displacement::NONE });
            }
        }
        earliest
    }
}
