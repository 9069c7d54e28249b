//! The `auto` engine for the unbounded plane. It runs the `sparse` and `hashlife` engines in
//! alternating time slices, as the [policy] decides. The [`switch`] module moves the cells between
//! the two engines.

mod machine;
mod policy;
mod switch;

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use life_core::internal::cost::{BYTES_PER_TILE, Costs, TILE_MARGIN, TILE_SIDE, ticks};
use life_core::internal::poll_now;
use life_core::{Config, Engine, Error, ErrorKind, Grid, Pattern, Point, Poll, Result, check};
#[cfg(not(all(test, feature = "bitpacked")))]
use life_hashlife::HashLife;
use life_sparse::Kernel;
#[cfg(not(all(test, feature = "bitpacked")))]
use life_sparse::Sparse;
use machine::{LIVE_CELLS_PER_TILE, is_machine};
use policy::{Action, Policy, Run};

use super::forward::forward_reads;
use super::has_kind;
#[cfg(all(test, feature = "bitpacked"))]
use super::tests::metered::{HashLife, Sparse};

/// The engine that holds the current generation, and serves all reads and edits.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is only one `Leader` per engine, so its size is irrelevant"
)]
enum Leader {
    Sparse(Sparse),
    HashLife(HashLife),
}

impl Leader {
    fn engine(&self) -> &dyn Engine {
        match self {
            Self::Sparse(sparse) => sparse,
            Self::HashLife(hashlife) => hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match self {
            Self::Sparse(sparse) => sparse,
            Self::HashLife(hashlife) => hashlife,
        }
    }
}

/// The work in progress, which may span many calls to `advance`.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// Runs `sparse` until its cumulative `work()` counter reaches this value.
    Sparse(u64),
    /// Runs `hashlife` until its cumulative `work()` counter reaches this value.
    HashLife(u64),
    /// Copies the cells from `sparse` to a `hashlife` engine that will be tried as its replacement.
    /// `sparse` stores the cells in square tiles, which are copied a batch at a time. The value is
    /// the id of the next tile to copy.
    CopyToHashLife(usize),
    CopyToSparse,
    /// No task is chosen, so the policy must be asked for the next one.
    Unknown,
}

#[derive(Debug)]
pub(super) struct OnPlane {
    config: Config,
    costs: Costs,
    leader: Leader,
    /// A `hashlife` engine that is being tried as a replacement for `sparse`. It is never at a
    /// later generation than `sparse`. This field is `None` while `leader` is `hashlife`.
    trial: Option<HashLife>,
    /// A former `trial` engine, whose cells became out of date when the caller edited the pattern.
    /// It is kept so that the next trial can reuse its cached results.
    stale_trial: Option<HashLife>,
    policy: Policy,
    task: Task,
    /// This field and `sparse_tiles` record the density and the tile count of `sparse` at the
    /// moment when `hashlife` took over from it. `hashlife` has no tiles, so these values are used
    /// to estimate costs.
    live_cells_per_tile: f64,
    sparse_tiles: u64,
    /// The area of the pattern that the caller has read since the last advance, in tiles of 24×24
    /// cells. Reading takes time too, so it counts when choosing between the two engines.
    tiles_read: AtomicU64,
    loaded_at: u64,
    /// The start and target generations of the last call to `advance`. If that call stops early, a
    /// new call with the same target counts as resuming it, and keeps the same start.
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
            trial: None,
            stale_trial: None,
            policy: Policy::new(0, f64::INFINITY),
            task: Task::Unknown,
            live_cells_per_tile: LIVE_CELLS_PER_TILE,
            sparse_tiles: 0,
            tiles_read: AtomicU64::new(0),
            loaded_at: 0,
            call_start: 0,
            call_target: 0,
        })
    }

    /// Returns the engine to read from, and records the estimated cost of reading an area of
    /// `cells` cells. The cost is added to `tiles_read`, in units of one 24×24 tile.
    ///
    /// A repetitive pattern takes little memory in `hashlife`, and is correspondingly fast to read.
    /// The estimate is therefore capped at the engine's memory use divided by the size of a tile.
    fn reader(&self, cells: u64) -> &dyn Engine {
        let engine = self.leader.engine();
        let mut tiles =
            (cells / TILE_SIDE.pow(2) as u64).min(engine.memory() / BYTES_PER_TILE as u64);
        if let Leader::HashLife(_) = self.leader {
            tiles = tiles.min(self.sparse_tiles);
        }
        self.tiles_read.fetch_add(tiles, Relaxed);
        engine
    }

    /// Tells `self.policy`, which chooses between the two engines, how much the caller's reads have
    /// cost since the last advance. The cost is charged to the engine that served the reads.
    fn record_reads(&mut self) {
        let tiles = take(self.tiles_read.get_mut());
        let cost = ticks(tiles as f64, self.costs.tile_visit);
        match &self.leader {
            Leader::Sparse(sparse) => self.policy.sparse_ran(cost, sparse.generation()),
            Leader::HashLife(hashlife) => {
                let unfinished = ticks(hashlife.unfinished_work() as f64, self.costs.hashlife_step);
                self.policy.hashlife_ran(cost, unfinished, hashlife.generation());
            }
        }
        // The policy is next consulted when `sparse` reaches `work_limit`, so count the reads
        // towards that limit. Otherwise, if the pattern needs no stepping, the policy would never
        // be consulted again.
        if let Task::Sparse(work_limit) = &mut self.task {
            *work_limit = work_limit.saturating_sub(tiles);
        }
    }

    fn hashlife(&mut self) -> Option<&mut HashLife> {
        match &mut self.leader {
            Leader::Sparse(_) => self.trial.as_mut(),
            Leader::HashLife(hashlife) => Some(hashlife),
        }
    }

    /// Continues the current task, or asks the policy for the next task if there is none.
    fn work(&mut self, poll: Poll<'_>) -> Result<()> {
        match self.task {
            Task::Sparse(work_limit) => self.run_sparse(work_limit, poll),
            Task::HashLife(work_limit) => self.run_hashlife(work_limit, poll),
            Task::CopyToHashLife(first_tile) => self.copy_to_trial(first_tile, poll),
            Task::CopyToSparse => self.copy_to_sparse(poll),
            Task::Unknown => {
                self.task = self.next_task();
                // Call the progress callback here, because `hashlife` does not call it while it
                // advances purely from cached results.
                poll_now(poll, self.generation())
            }
        }
    }

    fn next_task(&mut self) -> Task {
        if self.memory() > self.config.memory_limit() {
            self.drop_trial();
        }
        let asked = (self.call_target - self.generation()) as f64;
        let leader = &self.leader;
        let action = self.policy.next_action(&Run {
            generations_asked: asked,
            generations_expected: asked + (self.call_start - self.loaded_at) as f64,
            population: &|| leader.engine().population() as f64,
            tiles: &|| match leader {
                Leader::Sparse(sparse) => sparse.tile_numbers() as f64,
                Leader::HashLife(hashlife) => {
                    hashlife.population() as f64 / self.live_cells_per_tile
                }
            },
            tile_copy: ticks(1.0, self.costs.tile_copy),
        });
        let limit = |work: u64, slice: f64, step: u64| {
            work.saturating_add((slice / ticks(1.0, step)).ceil() as u64)
        };
        match (action, leader) {
            (Action::Sparse(slice), Leader::Sparse(sparse)) => {
                Task::Sparse(limit(sparse.work(), slice, self.costs.tile_visit))
            }
            (Action::HashLife(slice), _) => {
                let work = self.hashlife().map_or(0, |hashlife| hashlife.work());
                Task::HashLife(limit(work, slice, self.costs.hashlife_step))
            }
            (Action::CopyToHashLife, _) => Task::CopyToHashLife(0),
            (Action::CopyToSparse | Action::Sparse(_), _) => Task::CopyToSparse,
        }
    }

    /// Runs `work`, which is an advance or an edit, on the engine that holds the current
    /// generation. If that engine is `sparse`, reports the cost to `self.policy`, which uses it to
    /// decide when to try `hashlife`.
    fn measured(&mut self, work: impl FnOnce(&mut Leader) -> Result<()>) -> Result<()> {
        let Leader::Sparse(sparse) = &self.leader else { return work(&mut self.leader) };
        let visits_before = sparse.work();
        let result = work(&mut self.leader);
        if let Leader::Sparse(sparse) = &self.leader {
            let cost = ticks((sparse.work() - visits_before) as f64, self.costs.tile_visit);
            self.policy.sparse_ran(cost, sparse.generation());
            if matches!(self.task, Task::Sparse(limit) if sparse.work() >= limit) {
                self.task = Task::Unknown;
            }
        }
        result
    }

    fn run_sparse(&mut self, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let target = self.call_target;
        self.measured(|leader| match leader {
            Leader::Sparse(sparse) => sparse.advance_until(target, work_limit, poll),
            Leader::HashLife(_) => unreachable!("a `sparse` task requires `sparse` as the leader"),
        })
    }

    fn run_hashlife(&mut self, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let shown = self.generation();
        let call_target = self.call_target;
        let call_length = call_target - self.call_start;
        let step_cost = self.costs.hashlife_step;
        let hashlife = self.hashlife().expect("the policy picks `hashlife` only while it exists");
        let work_before = hashlife.work();
        // If `hashlife` lags behind `sparse`, it catches up `call_length` generations at a time,
        // which is the amount that the caller asked for. This measures how fast `hashlife` would be
        // on calls of that size, and fills its cache with the results that such calls need.
        let later_steps = (call_target - hashlife.generation() - 1) / call_length;
        let target = call_target - later_steps * call_length;
        let result = hashlife.advance_until(target, work_limit, &mut |own| poll(own.max(shown)));
        let cost = ticks((hashlife.work() - work_before) as f64, step_cost);
        let unfinished = ticks(hashlife.unfinished_work() as f64, step_cost);
        let generation = hashlife.generation();
        if hashlife.work() >= work_limit {
            self.task = Task::Unknown;
        }
        self.policy.hashlife_ran(cost, unfinished, generation);
        if generation > shown {
            self.promote_trial();
        }
        match result {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Err(Error::interrupted(self.generation()))
            }
            // `hashlife` failed, for example at its memory limit, but it was only being tried out.
            // `sparse` still holds the cells and can continue alone.
            Err(_) if self.trial.is_some() => {
                self.drop_trial();
                Ok(())
            }
            result => result,
        }
    }

    fn edit(&mut self, edit: impl Fn(&mut dyn Engine) -> Result<()>) -> Result<()> {
        self.end_trial();
        let result = self.measured(|leader| edit(leader.engine_mut()));
        if has_kind(&result, ErrorKind::MemoryLimit)
            && self.change_leader(&mut |_| ControlFlow::Continue(()))?
        {
            return edit(self.leader.engine_mut());
        }
        result
    }

    fn load_into_sparse(&self, pattern: &Pattern, generation: u64) -> Result<(Leader, Policy)> {
        let mut sparse = Sparse::new(&self.config, Kernel::best())?;
        sparse.load_at(pattern, generation)?;
        Ok((Leader::Sparse(sparse), Policy::new(generation, pattern.population() as f64)))
    }

    fn load_into_hashlife(&self, pattern: &Pattern, generation: u64) -> Result<(Leader, Policy)> {
        let mut hashlife = HashLife::new(&self.config, Kernel::best());
        hashlife.load_at(pattern, generation)?;
        let population = pattern.population() as f64;
        let tiles = population / LIVE_CELLS_PER_TILE;
        let cost = ticks(tiles / TILE_MARGIN as f64, self.costs.tile_visit);
        let policy = Policy::starting_in_hashlife(
            generation,
            population,
            cost,
            ticks(tiles, self.costs.tile_copy),
        );
        Ok((Leader::HashLife(hashlife), policy))
    }
}

impl Engine for OnPlane {
    forward_reads!();

    fn generation(&self) -> u64 {
        self.leader.engine().generation()
    }

    fn memory(&self) -> u64 {
        let trials = self.trial.iter().chain(&self.stale_trial);
        self.leader.engine().memory() + trials.map(Engine::memory).sum::<u64>()
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.edit(|engine| engine.write(origin, cells))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        // A "machine" is a large pattern made of repeated parts. Just loading one into `sparse`
        // would be slow, so switch to `hashlife` first.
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
        (self.leader, self.policy) = loaded?;
        log::debug!("loaded {} live cells into {}", pattern.population(), self.name());
        self.trial = None;
        self.stale_trial = None;
        self.task = Task::Unknown;
        self.live_cells_per_tile = LIVE_CELLS_PER_TILE;
        self.sparse_tiles = 0;
        *self.tiles_read.get_mut() = 0;
        self.loaded_at = generation;
        self.call_start = generation;
        self.call_target = generation;
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut copy = Self::with_costs(&self.config, self.costs)?;
        let cells = self.snapshot()?;
        let load = match self.leader {
            Leader::Sparse(_) => Self::load_into_sparse,
            Leader::HashLife(_) => Self::load_into_hashlife,
        };
        (copy.leader, copy.policy) = load(self, &cells, self.generation())?;
        copy.loaded_at = self.generation();
        copy.call_start = self.generation();
        Ok(Box::new(copy))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        if target != self.call_target {
            self.call_start = self.generation();
            self.call_target = target;
        }
        self.record_reads();
        let mut out_of_memory_at = None;
        while self.generation() < target {
            let result = self.work(poll);
            if !has_kind(&result, ErrorKind::MemoryLimit) {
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
