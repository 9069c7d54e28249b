//! An engine that moves its cells between two others, as a [`Policy`] says.

use std::ops::ControlFlow;

use life_core::{Config, Engine, ErrorKind, Factory, Grid, Pattern, Point, Poll, Result, check};

use super::forward::forward_reads;
use super::policy::{Choice, Policy, Progress};

#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub(super) sparse: Factory,
    pub(super) alternative: Factory,
}

#[derive(Debug)]
pub(super) struct Switching<P> {
    config: Config,
    pair: Pair,
    policy: P,
    choice: Choice,
    engine: Box<dyn Engine>,
    /// The generation that was loaded, from which the policy counts.
    loaded_at: u64,
}

/// A call of `advance`.
#[derive(Clone, Copy)]
struct Call {
    start: u64,
    target: u64,
}

impl<P: Policy> Switching<P> {
    /// `engine` is empty, and is the one of `pair` that `choice` names.
    pub(super) fn new(pair: Pair, policy: P, choice: Choice, engine: Box<dyn Engine>) -> Self {
        Self { config: engine.config().clone(), pair, policy, choice, engine, loaded_at: 0 }
    }

    /// Puts `pattern` into the chosen engine, or fails and changes nothing.
    fn start(&mut self, choice: Choice, pattern: &Pattern, generation: u64) -> Result<()> {
        if choice == self.choice {
            return self.engine.load_at(pattern, generation);
        }
        let factory = match choice {
            Choice::Sparse => &self.pair.sparse,
            Choice::Alternative => &self.pair.alternative,
        };
        let mut engine = factory.build(&self.policy.config_for(choice, &self.config))?;
        engine.load_at(pattern, generation)?;
        self.choice = choice;
        self.engine = engine;
        Ok(())
    }

    /// Returns whether the other engine took over.
    fn switch(&mut self) -> bool {
        let generation = self.generation();
        self.policy.moving(generation - self.loaded_at);
        let Ok(cells) = self.snapshot() else { return false };
        self.start(self.choice.other(), &cells, generation).is_ok()
    }

    fn ask<T>(&mut self, call: Call, question: impl FnOnce(&mut P, &Progress<'_>) -> T) -> T {
        let now = Progress {
            current: self.choice,
            engine: &*self.engine,
            generation: self.engine.generation() - self.loaded_at,
            start: call.start - self.loaded_at,
            target: call.target - self.loaded_at,
        };
        question(&mut self.policy, &now)
    }

    fn review(&mut self, call: Call) {
        if self.ask(call, P::review) != self.choice {
            self.switch();
        }
    }

    /// What one engine has no room for, the other often has.
    fn edit(&mut self, edit: impl Fn(&mut dyn Engine) -> Result<()>) -> Result<()> {
        let result = edit(&mut *self.engine);
        let is_full = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        if is_full && self.switch() { edit(&mut *self.engine) } else { result }
    }
}

impl<P: Policy> Engine for Switching<P> {
    forward_reads!();

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.engine.generation()
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.edit(|engine| engine.set(point, alive))
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.edit(|engine| engine.write(origin, cells))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|engine| engine.paint(pattern))
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|engine| engine.erase(pattern))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let first = self.policy.first_choice(pattern);
        if let Err(error) = self.start(first, pattern, generation) {
            self.start(first.other(), pattern, generation).map_err(|_| error)?;
        }
        self.policy.loaded(self.choice, pattern);
        self.loaded_at = generation;
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self {
            config: self.config.clone(),
            pair: self.pair.clone(),
            policy: self.policy.clone(),
            choice: self.choice,
            engine: self.engine.fork()?,
            loaded_at: self.loaded_at,
        }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let start = self.generation();
        let call = Call { start, target: check::advance(start, generations)? };
        if generations > 0 && self.ask(call, P::count_call) {
            self.review(call);
        }
        let mut out_of_memory_at = None;
        loop {
            let generations_left = call.target - self.generation();
            let mut is_cancelled = false;
            let result = self.engine.advance_with(generations_left, &mut |generation| {
                is_cancelled = poll(generation).is_break();
                let is_review_due = self.policy.count_tick(generation);
                if is_review_due || is_cancelled {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            let Err(error) = result else { return Ok(()) };
            match error.kind() {
                ErrorKind::Interrupted if !is_cancelled => self.review(call),
                ErrorKind::MemoryLimit => {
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
