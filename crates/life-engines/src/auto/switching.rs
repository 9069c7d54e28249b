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
        let (choice, engine) = (Choice::Sparse, sparse.build(config)?);
        Ok(Self { sparse, hashlife, policy: Policy::new(choice, 0), choice, engine, loaded_at: 0 })
    }

    /// Replaces the engine at work, unless the new one cannot hold `pattern`.
    fn start(&mut self, choice: Choice, pattern: &Pattern, generation: u64) -> Result<()> {
        let factory = if choice == Choice::Sparse { &self.sparse } else { &self.hashlife };
        let mut engine = factory.build(self.config())?;
        engine.load_at(pattern, generation)?;
        (self.choice, self.engine) = (choice, engine);
        Ok(())
    }

    /// Returns whether the other engine took over.
    fn switch(&mut self) -> bool {
        let generation = self.generation();
        self.policy.restart_measuring(generation - self.loaded_at);
        self.snapshot()
            .and_then(|cells| self.start(self.choice.other(), &cells, generation))
            .is_ok()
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
        match self.engine.write(origin, cells) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit && self.switch() => {
                self.engine.write(origin, cells)
            }
            result => result,
        }
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let first = Choice::first_for(pattern);
        self.start(first, pattern, generation)
            .or_else(|error| self.start(first.other(), pattern, generation).or(Err(error)))?;
        (self.policy, self.loaded_at) =
            (Policy::new(self.choice, pattern.population()), generation);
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
        let (start, target) = (self.generation(), check::advance(self.generation(), generations)?);
        let mut out_of_memory_at = None;
        loop {
            let (left, mut is_cancelled) = (target - self.generation(), false);
            let result = self.engine.advance_with(left, &mut |generation| {
                is_cancelled = poll(generation).is_break();
                if self.policy.tick() || is_cancelled {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            let Err(error) = result else { return Ok(()) };
            let generation = self.generation();
            match error.kind() {
                ErrorKind::Interrupted if !is_cancelled => {
                    let [generation, start, target] =
                        [generation, start, target].map(|at| at - self.loaded_at);
                    let now = Progress { generation, population: self.population(), start, target };
                    if self.policy.review(self.choice, &now) != self.choice {
                        self.switch();
                    }
                }
                // What one engine cannot hold, the other often can.
                ErrorKind::MemoryLimit
                    if out_of_memory_at.replace(generation) != Some(generation)
                        && self.switch() => {}
                _ => return Err(error),
            }
        }
    }
}
