//! An engine for the plane, in which `sparse` and `hashlife` take turns as the [account](account) says.

mod account;
mod machine;
#[cfg(test)]
mod simulation;
mod standing;

use std::mem::replace;
use std::ops::ControlFlow;

use account::{Account, Turn};
use life_core::{Config, Engine, Error, ErrorKind, Grid, Pattern, Point, Poll, Result, check};
use life_hashlife::HashLife;
use life_sparse::{Kernel, Sparse};
use machine::{LIVE_CELLS_PER_TILE, is_machine};
use standing::{Leader, Standing};

use super::costs::Costs;
use super::forward::forward_reads;

/// A challenger may hold this part of the memory limit. On chaos it fills whatever it is given.
const CHALLENGER_MEMORY_DIVISOR: u64 = 8;

/// `sparse` is copied this many tiles at a time, about 10 ms, so that a copy can be stopped.
const TILES_PER_COPY: usize = if cfg!(test) { 4 } else { 8192 };

/// A copy to `sparse` cannot be resumed. So after the caller asks to stop, it goes on for up to
/// this many polls, about 250 ms. If it is still unfinished, it is thrown away.
const POLLS_TO_FINISH_A_COPY: u32 = 250;

/// The turn that is under way. It may last for many calls.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// The engine runs until its count of work reaches this.
    Sparse(u64),
    HashLife(u64),
    /// The challenger has the tiles of `sparse` that come before this number.
    CopyToHashLife(usize),
    CopyToSparse,
    /// The account has yet to be asked.
    Unknown,
}

#[derive(Debug)]
pub(super) struct OnPlane {
    config: Config,
    costs: Costs,
    leader: Leader,
    /// It is never ahead of `sparse`. There is none while `hashlife` leads.
    challenger: Option<HashLife>,
    account: Account,
    task: Task,
    /// As it was when `sparse` last led.
    live_cells_per_tile: f64,
    loaded_at: u64,
    /// Where the last call of `advance` began and was to end. A call with the same end resumes it.
    call_start: u64,
    call_target: u64,
}

impl OnPlane {
    pub(super) fn new(config: &Config) -> Result<Self> {
        Self::with_costs(config, Costs::of(config.rule()))
    }

    pub(super) fn with_costs(config: &Config, costs: Costs) -> Result<Self> {
        Ok(Self {
            config: config.clone(),
            costs,
            leader: Leader::Sparse(Sparse::new(config, Kernel::best())?),
            challenger: None,
            account: Account::new(0),
            task: Task::Unknown,
            live_cells_per_tile: LIVE_CELLS_PER_TILE,
            loaded_at: 0,
            call_start: 0,
            call_target: 0,
        })
    }

    fn engine(&self) -> &dyn Engine {
        match &self.leader {
            Leader::Sparse(sparse) => sparse,
            Leader::HashLife(hashlife) => hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.leader {
            Leader::Sparse(sparse) => sparse,
            Leader::HashLife(hashlife) => hashlife,
        }
    }

    fn hashlife(&mut self) -> Option<&mut HashLife> {
        match &mut self.leader {
            Leader::Sparse(_) => self.challenger.as_mut(),
            Leader::HashLife(hashlife) => Some(hashlife),
        }
    }

    /// Does some of the task at hand, or asks for the next.
    fn work(&mut self, poll: Poll<'_>) -> Result<()> {
        match self.task {
            Task::Sparse(work_limit) => self.run_sparse(work_limit, poll),
            Task::HashLife(work_limit) => self.run_hashlife(work_limit, poll),
            Task::CopyToHashLife(first_tile) => self.copy_to_challenger(first_tile, poll),
            Task::CopyToSparse => self.copy_to_sparse(poll),
            Task::Unknown => {
                self.task = self.next_task();
                // Jumps whose results are all remembered never poll.
                self.stop_if_asked(poll)
            }
        }
    }

    fn next_task(&mut self) -> Task {
        if self.challenger.is_some() && self.memory() > self.config.memory_limit() {
            self.drop_challenger();
        }
        let run = Standing {
            leader: &self.leader,
            costs: self.costs,
            live_cells_per_tile: self.live_cells_per_tile,
            asked: self.call_target - self.generation(),
            made_by_earlier_calls: self.call_start - self.loaded_at,
        };
        let limit = |work: u64, steps: f64| work.saturating_add(steps.ceil() as u64);
        match (self.account.next_turn(&run), &self.leader) {
            (Turn::Sparse(ticks), Leader::Sparse(sparse)) => {
                Task::Sparse(limit(sparse.work(), ticks / self.costs.visit))
            }
            (Turn::HashLife(ticks), _) => {
                let work = self.hashlife().map_or(0, |hashlife| hashlife.work());
                Task::HashLife(limit(work, ticks / self.costs.hashlife_step))
            }
            (Turn::CopyToHashLife, _) => Task::CopyToHashLife(0),
            (Turn::CopyToSparse | Turn::Sparse(_), _) => Task::CopyToSparse,
        }
    }

    fn run_sparse(&mut self, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let Leader::Sparse(sparse) = &mut self.leader else {
            unreachable!("it runs as the leader")
        };
        let work_before = sparse.work();
        let result = sparse.advance_until(self.call_target, work_limit, poll);
        let ticks = (sparse.work() - work_before) as f64 * self.costs.visit;
        self.account.sparse_ran(ticks, sparse.generation());
        if sparse.work() >= work_limit {
            self.task = Task::Unknown;
        }
        result
    }

    fn run_hashlife(&mut self, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let shown = self.generation();
        let call_target = self.call_target;
        let call_length = call_target - self.call_start;
        let step_cost = self.costs.hashlife_step;
        let hashlife = self.hashlife().expect("the account knows whether there is one");
        let work_before = hashlife.work();
        // A challenger catches up in steps as long as the caller's. So its pace is the one that it
        // would lead with, and what it remembers is what it would need.
        let later_steps = (call_target - hashlife.generation() - 1) / call_length;
        let target = call_target - later_steps * call_length;
        let result = hashlife.advance_until(target, work_limit, &mut |own| poll(own.max(shown)));
        let ticks = (hashlife.work() - work_before) as f64 * step_cost;
        let unfinished = hashlife.unfinished_work() as f64 * step_cost;
        let generation = hashlife.generation();
        if hashlife.work() >= work_limit {
            self.task = Task::Unknown;
        }
        self.account.hashlife_ran(ticks, unfinished, generation);
        if generation > shown {
            self.promote_challenger();
        }
        match result {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Err(Error::interrupted(self.generation()))
            }
            // Only the challenger has failed, as at its memory limit. `sparse` can go on without
            // it.
            Err(_) if self.challenger.is_some() => {
                self.drop_challenger();
                Ok(())
            }
            result => result,
        }
    }

    fn promote_challenger(&mut self) {
        if let Some(mut hashlife) = self.challenger.take() {
            if let Leader::Sparse(sparse) = &self.leader {
                let tiles = sparse.tile_numbers() as f64;
                self.live_cells_per_tile = (sparse.population() as f64 / tiles).max(1.0);
            }
            hashlife.raise_memory_limit(self.config.memory_limit());
            self.leader = Leader::HashLife(hashlife);
            self.account.hashlife_leads();
        }
    }

    fn drop_challenger(&mut self) {
        if self.challenger.take().is_some() {
            self.account.lost(0.0);
            self.task = Task::Unknown;
        }
    }

    fn start_challenger(&mut self, memory_limit: u64) -> Result<()> {
        let config = self.config.clone().with_memory_limit(memory_limit);
        let mut hashlife = HashLife::new(&config, Kernel::best());
        hashlife.load_at(&Pattern::default(), self.generation())?;
        self.challenger = Some(hashlife);
        self.task = Task::CopyToHashLife(0);
        Ok(())
    }

    /// Copies some tiles. If they do not fit, there is no challenger afterwards.
    fn copy_to_challenger(&mut self, first_tile: usize, poll: Poll<'_>) -> Result<()> {
        if first_tile == 0 {
            let room =
                self.config.memory_limit() - self.engine().memory().min(self.config.memory_limit());
            // Its squares take less memory than the tiles that they are copied from.
            let wanted = self.config.memory_limit() / CHALLENGER_MEMORY_DIVISOR;
            self.start_challenger(wanted.max(self.engine().memory()).min(room))?;
        }
        self.copy_tiles(first_tile);
        self.stop_if_asked(poll)
    }

    fn stop_if_asked(&self, poll: Poll<'_>) -> Result<()> {
        match poll(self.generation()) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::interrupted(self.generation())),
        }
    }

    fn copy_tiles(&mut self, first_tile: usize) {
        let (Leader::Sparse(sparse), Some(hashlife)) = (&self.leader, &mut self.challenger) else {
            unreachable!("only a challenger is copied to")
        };
        let end = sparse.tile_numbers().min(first_tile + TILES_PER_COPY);
        let copied =
            sparse.cells_of_tiles(first_tile..end).and_then(|cells| hashlife.paint(&cells));
        let ticks = end as f64 * self.costs.tile_copy;
        self.task = Task::Unknown;
        if copied.is_err() {
            self.challenger = None;
            self.account.lost(ticks);
        } else if end == sparse.tile_numbers() {
            self.account.copied_to_hashlife(ticks);
        } else {
            self.task = Task::CopyToHashLife(end);
        }
    }

    /// If the cells do not fit, `hashlife` keeps the lead.
    fn copy_to_sparse(&mut self, poll: Poll<'_>) -> Result<()> {
        self.task = Task::Unknown;
        let generation = self.generation();
        let mut polls_since_break = 0;
        let mut sparse = Sparse::new(&self.config, Kernel::best())?;
        let loaded = self.snapshot().and_then(|cells| {
            sparse.load_with(&cells, generation, &mut |_| {
                if polls_since_break > 0 || poll(generation).is_break() {
                    polls_since_break += 1;
                }
                match polls_since_break > POLLS_TO_FINISH_A_COPY {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })
        });
        if loaded.is_ok() {
            self.account.copied_to_sparse(sparse.tile_numbers() as f64 * self.costs.tile_copy);
            if let Leader::HashLife(hashlife) = replace(&mut self.leader, Leader::Sparse(sparse)) {
                self.challenger = Some(hashlife);
            }
        } else {
            self.account.lost(0.0);
        }
        if polls_since_break > 0 { Err(Error::interrupted(generation)) } else { Ok(()) }
    }

    /// What one engine has no room for, the other often has. Returns whether that has taken the lead.
    fn change_leader(&mut self, poll: Poll<'_>) -> Result<bool> {
        self.drop_challenger();
        if let Leader::HashLife(_) = self.leader {
            self.copy_to_sparse(poll)?;
            self.drop_challenger();
            return Ok(matches!(self.leader, Leader::Sparse(_)));
        }
        self.start_challenger(self.config.memory_limit())?;
        while let Task::CopyToHashLife(first_tile) = self.task {
            self.copy_tiles(first_tile);
            self.stop_if_asked(poll)?;
        }
        self.promote_challenger();
        Ok(matches!(self.leader, Leader::HashLife(_)))
    }

    fn edit(&mut self, edit: impl Fn(&mut dyn Engine) -> Result<()>) -> Result<()> {
        self.drop_challenger();
        let result = edit(self.engine_mut());
        if is_out_of_memory(&result) && self.change_leader(&mut |_| ControlFlow::Continue(()))? {
            return edit(self.engine_mut());
        }
        result
    }

    fn load_into_sparse(&self, pattern: &Pattern, generation: u64) -> Result<(Leader, Account)> {
        let mut sparse = Sparse::new(&self.config, Kernel::best())?;
        sparse.load_at(pattern, generation)?;
        Ok((Leader::Sparse(sparse), Account::new(generation)))
    }

    fn load_into_hashlife(&self, pattern: &Pattern, generation: u64) -> Result<(Leader, Account)> {
        let mut hashlife = HashLife::new(&self.config, Kernel::best());
        hashlife.load_at(pattern, generation)?;
        let tiles = pattern.population() as f64 / LIVE_CELLS_PER_TILE;
        let cost = tiles * self.costs.visit / Sparse::TILE_MARGIN as f64;
        let account = Account::starting_in_hashlife(generation, cost, tiles * self.costs.tile_copy);
        Ok((Leader::HashLife(hashlife), account))
    }
}

fn is_out_of_memory(result: &Result<()>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
}

impl Engine for OnPlane {
    forward_reads!();

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.engine().generation()
    }

    fn memory(&self) -> u64 {
        self.engine().memory() + self.challenger.as_ref().map_or(0, Engine::memory)
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.edit(|engine| engine.write(origin, cells))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        // `sparse` would be slow even to take the cells of a machine.
        if matches!(self.leader, Leader::Sparse(_)) && is_machine(pattern) {
            if self.bounds().is_none() {
                return self.load_at(pattern, self.generation());
            }
            self.change_leader(&mut |_| ControlFlow::Continue(()))?;
        }
        self.edit(|engine| engine.paint(pattern))
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|engine| engine.erase(pattern))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let mut loaders = [Self::load_into_sparse, Self::load_into_hashlife];
        if is_machine(pattern) {
            loaders.reverse();
        }
        let [first, second] = loaders;
        let loaded = first(self, pattern, generation)
            .or_else(|error| second(self, pattern, generation).map_err(|_| error));
        (self.leader, self.account) = loaded?;
        self.challenger = None;
        self.task = Task::Unknown;
        self.live_cells_per_tile = LIVE_CELLS_PER_TILE;
        self.loaded_at = generation;
        self.call_start = generation;
        self.call_target = generation;
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut twin = Self::with_costs(&self.config, self.costs)?;
        let cells = self.snapshot()?;
        let load = match self.leader {
            Leader::Sparse(_) => Self::load_into_sparse,
            Leader::HashLife(_) => Self::load_into_hashlife,
        };
        (twin.leader, twin.account) = load(self, &cells, self.generation())?;
        twin.loaded_at = self.generation();
        twin.call_start = self.generation();
        Ok(Box::new(twin))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        if target != self.call_target {
            self.call_start = self.generation();
            self.call_target = target;
        }
        let mut out_of_memory_at = None;
        while self.generation() < target {
            let result = self.work(poll);
            if !is_out_of_memory(&result) {
                result?;
                continue;
            }
            let both_have_failed = out_of_memory_at == Some(self.generation());
            out_of_memory_at = Some(self.generation());
            if both_have_failed || !self.change_leader(poll)? {
                return result;
            }
        }
        Ok(())
    }
}
