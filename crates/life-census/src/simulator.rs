//! A scratch engine for trial runs, such as simulating one component of a pattern in isolation.

use life_analysis::internal::{advance, reload};
use life_core::{Config, Engine, Pattern, Point, Poll, Result, Rule};

/// Limits growth in a trial run, which could otherwise exhaust memory. The run stops early once the
/// population exceeds `RUNAWAY_FACTOR * initial_population + RUNAWAY_MARGIN`.
const RUNAWAY_FACTOR: i64 = 4;
const RUNAWAY_MARGIN: i64 = 1 << 15;

pub(crate) struct Simulator {
    engine: Box<dyn Engine>,
}

impl Simulator {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self { engine: life_sparse::factory().build(config)? })
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &self.engine
    }

    pub(crate) fn rule(&self) -> Rule {
        self.engine.config().rule()
    }

    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<()> {
        reload(&mut self.engine, pattern, 0)
    }

    pub(crate) fn load_cells(&mut self, cells: &[Point]) -> Result<()> {
        self.load(&Pattern::from_cells(cells.iter().copied())?)
    }

    pub(crate) fn advance(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        advance(&mut self.engine, generations, poll)
    }

    pub(crate) fn pattern(&self) -> Result<Pattern> {
        self.engine.snapshot()
    }

    /// Returns the live cells in row-major order.
    pub(crate) fn cells(&self) -> Result<Vec<Point>> {
        let pattern = self.pattern()?;
        let mut cells = Vec::with_capacity(pattern.population() as usize);
        cells.extend(pattern.cells());
        Ok(cells)
    }

    pub(crate) fn has_runaway_growth(&self, first_population: usize) -> bool {
        is_runaway(self.engine.population() as i64, first_population as i64)
    }

    /// Advances by `generations`, and returns the initial population followed by a sample every
    /// `stride` generations. Stops early on runaway growth, which under some rules would soon
    /// exhaust memory.
    pub(crate) fn populations(
        &mut self,
        generations: u64,
        stride: u64,
        poll: Poll<'_>,
    ) -> Result<Vec<i64>> {
        let first = self.engine.population() as i64;
        let mut populations = vec![first];
        for _ in 0..generations / stride {
            self.advance(stride, poll)?;
            let population = self.engine.population() as i64;
            populations.push(population);
            if is_runaway(population, first) {
                break;
            }
        }
        Ok(populations)
    }
}

fn is_runaway(population: i64, first: i64) -> bool {
    population > RUNAWAY_FACTOR * first + RUNAWAY_MARGIN
}
