//! An engine for the plane that moves its cells between two others.

use std::ops::ControlFlow;

use life_core::{
    Config, Engine, ErrorKind, Factory, Grid, Pattern, Point, Poll, Rect, Result, check,
};

use super::policy::{Choice, Policy, Progress};

#[derive(Debug)]
pub(super) struct Switching {
    sparse: Factory,
    hashlife: Factory,
    policy: Policy,
    choice: Choice,
    engine: Box<dyn Engine>,
    /// The generation that was loaded, from which the policy counts.
    loaded_at: u64,
}

impl Switching {
    pub(super) fn new(config: &Config, sparse: Factory, hashlife: Factory) -> Result<Self> {
        let choice = Choice::Sparse;
        let engine = sparse.build(config)?;
        Ok(Self { sparse, hashlife, policy: Policy::new(choice, 0), choice, engine, loaded_at: 0 })
    }

    /// Replaces the engine at work, unless the new one cannot hold `pattern`.
    fn start(&mut self, choice: Choice, pattern: &Pattern, generation: u64) -> Result<()> {
        let factory = match choice {
            Choice::Sparse => &self.sparse,
            Choice::HashLife => &self.hashlife,
        };
        let mut engine = factory.build(self.config())?;
        engine.load_at(pattern, generation)?;
        self.choice = choice;
        self.engine = engine;
        Ok(())
    }

    /// Returns whether the other engine took over.
    fn switch(&mut self) -> bool {
        let generation = self.generation();
        self.policy.restart_measuring(generation - self.loaded_at);
        let Ok(cells) = self.snapshot() else { return false };
        self.start(self.choice.other(), &cells, generation).is_ok()
    }

    /// Asks the policy about a call that goes from `start` to `target`, and does what it says.
    fn review(&mut self, start: u64, target: u64) {
        let now = Progress {
            generation: self.generation() - self.loaded_at,
            population: self.population(),
            start: start - self.loaded_at,
            target: target - self.loaded_at,
        };
        if self.policy.review(self.choice, &now) != self.choice {
            self.switch();
        }
    }
}

impl Engine for Switching {
    fn name(&self) -> &str {
        self.engine.name()
    }

    fn config(&self) -> &Config {
        self.engine.config()
    }

    fn generation(&self) -> u64 {
        self.engine.generation()
    }

    fn population(&self) -> u128 {
        self.engine.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    fn memory(&self) -> u64 {
        self.engine.memory()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        self.engine.read(origin, out);
    }

    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        self.engine.read_zoomed(origin, zoom, out)
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let result = self.engine.write(origin, cells);
        let is_full = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        if is_full && self.switch() { self.engine.write(origin, cells) } else { result }
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let first = Choice::first_for(pattern);
        if let Err(error) = self.start(first, pattern, generation) {
            self.start(first.other(), pattern, generation).map_err(|_| error)?;
        }
        self.policy = Policy::new(self.choice, pattern.population());
        self.loaded_at = generation;
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        self.engine.snapshot()
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self {
            sparse: self.sparse.clone(),
            hashlife: self.hashlife.clone(),
            policy: self.policy.clone(),
            choice: self.choice,
            engine: self.engine.fork()?,
            loaded_at: self.loaded_at,
        }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let start = self.generation();
        let target = check::advance(start, generations)?;
        let mut out_of_memory_at = None;
        loop {
            let generations_left = target - self.generation();
            let mut is_cancelled = false;
            let result = self.engine.advance_with(generations_left, &mut |generation| {
                is_cancelled = poll(generation).is_break();
                let is_review_due = self.policy.tick();
                if is_review_due || is_cancelled {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            let Err(error) = result else { return Ok(()) };
            match error.kind() {
                ErrorKind::Interrupted if !is_cancelled => self.review(start, target),
                ErrorKind::MemoryLimit => {
                    // What one engine cannot hold, the other often can.
                    let both_have_failed = out_of_memory_at == Some(self.generation());
                    out_of_memory_at = Some(self.generation());
                    if both_have_failed || !self.switch() {
                        return Err(error);
                    }
                }
                _ => return Err(error),
            }
        }
    }
}
