//! The `auto` engine for finite boards. It holds the cells either in a dense engine, which stores
//! every cell, or in the `sparse` engine. The [policy] module chooses between them. Once the board
//! starts to repeat, `auto` skips whole [periods](period) instead of computing them.

mod period;
mod policy;
mod survey;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use life_core::internal::cost::{TILE_MARGIN, TILE_SIDE};
use life_core::internal::poll_now;
use life_core::{
    Config, Engine, Error, ErrorKind, Factory, Grid, Pattern, Point, Poll, Result, check,
};
use period::PeriodSearch;
use policy::{Choice, Policy};

use super::budget::{Budget, FRACTION};
use super::forward::forward_reads;
use super::has_kind;

/// When `auto` switches engines, it copies the board in square blocks, so that the switch can be
/// interrupted between blocks. This is the side of a block, in cells.
const COPIED_SIDE: u64 = if cfg!(test) { 48 } else { 64 * TILE_SIDE as u64 };

#[derive(Debug)]
pub(super) struct OnBoard {
    config: Config,
    /// Factories for the engines that can run this board. At least one of `dense` and `sparse` is
    /// `Some`.
    dense: Option<Factory>,
    sparse: Option<Factory>,
    /// The memory limit of `sparse`: the configured limit minus the memory that the dense engine
    /// needs.
    sparse_memory: u64,
    engine: Box<dyn Engine>,
    /// An unfinished switch to the other engine. `engine` remains in use until all its cells have
    /// been copied across.
    switch: Option<Switch>,
    policy: Policy,
    budget: Budget,
    periods: PeriodSearch,
    /// Number of generations that were skipped rather than computed, because the board repeats. The
    /// generation of `engine` is behind the true generation by this amount.
    skipped: u64,
    loaded_at: u64,
    edited_at: u64,
    /// Number of cells that the caller has read since the last advance. The cost of reading differs
    /// between the engines, so this affects which one `policy` chooses.
    cells_read: AtomicU64,
    #[cfg(test)]
    pub(super) always_switches: bool,
}

#[derive(Debug)]
struct Switch {
    to: Box<dyn Engine>,
    /// The top-left cell of the next block of the board to copy into the new engine, `to`.
    next: Point,
}

impl OnBoard {
    /// Creates an empty board. `dense` lists engines that store every cell, in order of preference.
    /// The first that fits in memory is chosen, since a slower engine may need less memory than a
    /// faster one.
    pub(super) fn new(
        config: &Config,
        dense: &[Factory],
        sparse: Option<&Factory>,
    ) -> Result<Self> {
        // Building a dense engine is cheap, because the operating system maps its memory only when
        // it is first written.
        let built = dense.iter().find_map(|dense| Some((dense, dense.build(config).ok()?)));
        let sparse = sparse.filter(|sparse| sparse.supports(config));
        let dense_memory = built.as_ref().map_or(0, |(_, engine)| engine.memory());
        let sparse_memory = config.memory_limit().saturating_sub(dense_memory);
        let (chosen, engine) = built.unzip();
        let mut policy = Policy::new(config, chosen, sparse_memory);
        let engine = match (engine, sparse) {
            (Some(engine), None) => engine,
            (Some(engine), _) if policy.first_choice(0) == Choice::Dense => engine,
            (_, Some(sparse)) => {
                policy.start_in(Choice::Sparse);
                sparse.build(&config.clone().with_memory_limit(sparse_memory))?
            }
            // No engine fits. Building the first one again returns the error that says why.
            (None, None) => dense[0].build(config)?,
        };
        Ok(Self {
            config: config.clone(),
            dense: chosen.cloned(),
            sparse: sparse.cloned(),
            sparse_memory,
            engine,
            switch: None,
            policy,
            budget: Budget::new(),
            periods: PeriodSearch::new(0),
            skipped: 0,
            loaded_at: 0,
            edited_at: 0,
            cells_read: AtomicU64::new(0),
            #[cfg(test)]
            always_switches: false,
        })
    }

    fn reader(&self, cells: u64) -> &dyn Engine {
        let board = self.config.topology().extent();
        if cells > 0 {
            self.cells_read
                .fetch_add(cells.min(board.width().saturating_mul(board.height())), Relaxed);
        }
        &*self.engine
    }

    /// Builds an empty engine of the chosen kind, or returns `None` if it cannot run this board.
    fn build(&self, choice: Choice) -> Option<Box<dyn Engine>> {
        let (factory, memory) = match choice {
            Choice::Dense => (self.dense.as_ref()?, self.config.memory_limit()),
            Choice::Sparse => (self.sparse.as_ref()?, self.sparse_memory),
        };
        factory.build(&self.config.clone().with_memory_limit(memory)).ok()
    }

    fn start_switch(&mut self) {
        self.switch = self.build(self.policy.current.other()).and_then(|mut to| {
            to.load_at(&Pattern::default(), self.engine.generation()).ok()?;
            Some(Switch { to, next: Point::ORIGIN })
        });
    }

    /// Completes the engine switch in progress, if any, and returns `true` if the new engine took
    /// over. The switch is abandoned if the new engine runs out of memory. After an interruption,
    /// the next call resumes the switch.
    fn finish_switch(&mut self, poll: Poll<'_>) -> Result<bool> {
        let board = self.config.topology().extent();
        while let Some(mut switch) = self.switch.take() {
            if copy_square(&*self.engine, &mut *switch.to, switch.next).is_err() {
                break;
            }
            switch.next.x += COPIED_SIDE as i64;
            if !board.contains(switch.next) {
                switch.next = Point::new(0, switch.next.y + COPIED_SIDE as i64);
            }
            if !board.contains(switch.next) {
                log::debug!("switched to {} at generation {}", switch.to.name(), self.generation());
                self.engine = switch.to;
                self.policy.start_in(self.policy.current.other());
                return Ok(true);
            }
            self.switch = Some(switch);
            poll_now(poll, self.generation())?;
        }
        Ok(false)
    }

    /// Switches to the dense engine if `result` is a `MemoryLimit` error from `sparse`. Returns
    /// `true` if it switched, in which case the caller should retry the operation.
    fn fall_back(&mut self, result: &Result<()>, poll: Poll<'_>) -> Result<bool> {
        if self.policy.current == Choice::Dense || !has_kind(result, ErrorKind::MemoryLimit) {
            return Ok(false);
        }
        self.start_switch();
        self.finish_switch(poll)
    }

    /// Applies `edit`, switching to the dense engine if `sparse` would be too slow or runs out of
    /// memory. `cells` is the number of live cells in the edit, and `area` is the size of its
    /// bounding box in cells.
    fn edit(
        &mut self,
        cells: f64,
        area: f64,
        edit: impl Fn(&mut dyn Engine) -> Result<()>,
    ) -> Result<()> {
        let never_stop = &mut |_| ControlFlow::Continue(());
        let generation = self.generation();
        self.switch = None;
        self.periods = PeriodSearch::new(generation);
        if !(generation - self.edited_at).is_multiple_of(TILE_MARGIN as u64) {
            self.policy.usage.unaligned_edits += 1.0;
        }
        self.edited_at = generation;
        if self.policy.record_edit(&*self.engine, cells, area) {
            self.start_switch();
            self.finish_switch(never_stop)?;
        }
        let result = edit(&mut *self.engine);
        if self.fall_back(&result, never_stop)? { edit(&mut *self.engine) } else { result }
    }

    /// Advances to generation `end`, but stops early once enough work has been done that the policy
    /// should reconsider which engine to use.
    fn step_towards(&mut self, end: u64, poll: Poll<'_>) -> Result<()> {
        let Self { skipped, policy: Policy { current, dense_generation, .. }, .. } = *self;
        let start = self.generation();
        let allowance = self.policy.work_until_review(self.policy.read_cost(&*self.engine));
        // Costs are estimated milliseconds of work. The `sparse` engine calls the progress callback
        // once per millisecond of work, including work on edits. So its cost is simply `polls`, the
        // number of calls.
        let cost = |polls: f64, generation: u64| match current {
            Choice::Dense => (generation - start) as f64 * dense_generation,
            Choice::Sparse => polls,
        };
        let mut polls = 0.0;
        let mut answer = ControlFlow::Continue(());
        let result = self.engine.advance_with(end - start, &mut |generation| {
            polls += 1.0;
            answer = poll(generation + skipped);
            if cost(polls, generation + skipped) >= allowance {
                ControlFlow::Break(())
            } else {
                answer
            }
        });
        let stepping = cost(polls, self.generation());
        self.policy.usage.generations += (self.generation() - start) as f64;
        self.policy.usage.stepping += stepping;
        self.budget.allot(FRACTION, stepping);

        if answer.is_break() {
            Err(Error::interrupted(self.generation()))
        } else if has_kind(&result, ErrorKind::Interrupted) || self.fall_back(&result, poll)? {
            Ok(())
        } else {
            result
        }
    }

    fn review_if_due(&mut self, target: u64, call_start: u64) {
        if self.policy.work_until_review(self.policy.read_cost(&*self.engine)) > 0.0 {
            return;
        }
        let (Some(dense), Some(_)) = (&self.dense, &self.sparse) else {
            return self.policy.start_in(self.policy.current);
        };
        // Estimate the remaining generations as the rest of this `advance` call plus future calls.
        // Assume that future calls will run as many generations as earlier calls did.
        let ahead = (target - self.generation()) as f64 + (call_start - self.loaded_at) as f64;
        if self.policy.review(&*self.engine, dense, ahead, &mut self.budget) {
            self.start_switch();
        }
    }
}

fn copy_square(from: &dyn Engine, to: &mut dyn Engine, corner: Point) -> Result<()> {
    let board = from.config().topology().extent();
    let width = COPIED_SIDE.min(board.width() - corner.x as u64);
    let height = COPIED_SIDE.min(board.height() - corner.y as u64);
    let mut cells = Grid::new(width as usize, height as usize)?;
    from.read(corner, &mut cells);
    if cells.bounds().is_some() { to.write(corner, &cells) } else { Ok(()) }
}

fn area_of(pattern: &Pattern) -> f64 {
    pattern.bounds().map_or(0.0, |live| live.width() as f64 * live.height() as f64)
}

impl Engine for OnBoard {
    forward_reads!();

    fn generation(&self) -> u64 {
        self.engine.generation() + self.skipped
    }

    fn memory(&self) -> u64 {
        let switch = self.switch.as_ref().map_or(0, |switch| switch.to.memory());
        self.engine.memory() + switch + self.periods.memory()
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.edit(0.0, 0.0, |engine| engine.set(point, alive))
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let area = cells.width() as f64 * cells.height() as f64;
        self.edit(cells.population() as f64, area, |engine| engine.write(origin, cells))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(pattern.population() as f64, area_of(pattern), |engine| engine.paint(pattern))
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(pattern.population() as f64, area_of(pattern), |engine| engine.erase(pattern))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.switch = None;
        let preferred = self.policy.first_choice(pattern.population());
        let mut load_into = |choice: Choice| {
            if choice == self.policy.current {
                self.engine.load_at(pattern, generation)?;
            } else {
                let Some(mut engine) = self.build(choice) else { return Ok(false) };
                engine.load_at(pattern, generation)?;
                self.engine = engine;
            }
            self.policy.start_in(choice);
            Ok(true)
        };
        let first: Result<bool> = load_into(preferred);
        if first != Ok(true) {
            let second = load_into(preferred.other());
            if second != Ok(true) {
                return first.and(second).map(drop);
            }
        }
        log::debug!("loaded {} live cells into {}", pattern.population(), self.engine.name());
        self.periods = PeriodSearch::new(generation);
        self.skipped = 0;
        self.loaded_at = generation;
        self.edited_at = generation;
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self {
            config: self.config.clone(),
            dense: self.dense.clone(),
            sparse: self.sparse.clone(),
            engine: self.engine.fork()?,
            switch: None,
            policy: self.policy.clone(),
            periods: self.periods.clone(),
            cells_read: AtomicU64::new(0),
            ..*self
        }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let call_start = self.generation();
        let target = check::advance(call_start, generations)?;
        #[cfg(test)]
        if self.always_switches && self.switch.is_none() {
            self.start_switch();
        }
        self.policy.usage.cells_read += std::mem::take(self.cells_read.get_mut()) as f64;
        loop {
            if let Some(period) = self.periods.period() {
                self.skipped += (target - self.generation()) / period * period;
            }
            if self.generation() == target {
                return Ok(());
            }
            if self.switch.is_none() {
                self.review_if_due(target, call_start);
            }
            self.finish_switch(poll)?;
            if self.generation() < self.periods.due {
                self.step_towards(target.min(self.periods.due), poll)?;
            } else if self.budget.try_spend(self.policy.read_cost(&*self.engine)) {
                self.periods.check(&*self.engine);
                // On a small board, the engine does so little work between two checks for a period
                // that it never calls the progress callback itself. So call it here.
                poll_now(poll, self.generation())?;
            } else {
                self.periods.back_off();
            }
        }
    }
}
