//! An engine for experiments, such as running one part of a pattern alone.

use life_core::{Config, Engine, Error, Pattern, Point, Poll, Result, Rule};

pub(crate) struct Lab {
    engine: Box<dyn Engine>,
}

impl Lab {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self { engine: life_sparse::factory().build(config)? })
    }

    pub(crate) fn rule(&self) -> Rule {
        self.engine.config().rule()
    }

    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.engine.load(pattern)
    }

    pub(crate) fn load_cells(&mut self, cells: &[Point]) -> Result<()> {
        self.load(&Pattern::from_cells(cells.iter().copied())?)
    }

    /// Unlike an engine, this polls even in the shortest advance.
    pub(crate) fn advance(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        if poll(self.engine.generation()).is_break() {
            return Err(Error::interrupted(self.engine.generation()));
        }
        self.engine.advance_with(generations, poll)
    }

    pub(crate) fn population(&self) -> usize {
        self.engine.population() as usize
    }

    pub(crate) fn pattern(&self) -> Result<Pattern> {
        self.engine.snapshot()
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> Result<Vec<Point>> {
        Ok(self.pattern()?.cells().collect())
    }

    /// The population now, and after each advance of `stride`, until there are `count`.
    pub(crate) fn populations(
        &mut self,
        count: u64,
        stride: u64,
        poll: Poll<'_>,
    ) -> Result<Vec<i64>> {
        let mut populations = vec![self.population() as i64];
        for _ in 1..count {
            self.advance(stride, poll)?;
            populations.push(self.population() as i64);
        }
        Ok(populations)
    }
}
