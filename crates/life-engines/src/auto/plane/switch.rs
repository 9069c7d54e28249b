//! Copies the cells between the `sparse` and `hashlife` engines, and starts and ends *trials*. In a
//! trial, `hashlife` runs on a copy of the cells to find out whether it is faster than `sparse`.

use std::mem::replace;
use std::ops::ControlFlow;

use life_core::internal::cost::ticks;
use life_core::internal::poll_now;
use life_core::{Engine, Error, Poll, Result};
use life_sparse::Kernel;

use super::{HashLife, Leader, OnPlane, Sparse, Task};

/// While `hashlife` is only being tried as a replacement for `sparse`, its memory limit is the
/// configured limit divided by this number. On a chaotic pattern, it would otherwise fill all the
/// memory.
const TRIAL_MEMORY_DIVISOR: u64 = 8;

/// Number of 24×24-cell tiles that are copied from `sparse` to `hashlife` at a time. This is about
/// 10 ms of work, after which the caller can interrupt the copy.
const TILES_PER_COPY: usize = if cfg!(test) { 4 } else { 8192 };

/// Grace period for copying cells into `sparse` after the caller cancels. It is counted in progress
/// callbacks, and lasts about 250 ms. The copy cannot be resumed later, so it is discarded if it
/// does not finish within this period.
const POLLS_TO_FINISH_A_COPY: u32 = 250;

impl OnPlane {
    pub(super) fn promote_trial(&mut self) {
        if let Some(mut hashlife) = self.trial.take() {
            if let Leader::Sparse(sparse) = &self.leader {
                self.sparse_tiles = sparse.tile_numbers() as u64;
                let tiles = self.sparse_tiles as f64;
                self.live_cells_per_tile = (sparse.population() as f64 / tiles).max(1.0);
            }
            log::debug!("hashlife overtook sparse at generation {}", hashlife.generation());
            hashlife.raise_memory_limit(self.config.memory_limit());
            self.leader = Leader::HashLife(hashlife);
            self.policy.hashlife_leads();
        }
    }

    /// Stops trying `hashlife` as a replacement for `sparse`, and frees the results that it has
    /// cached.
    pub(super) fn drop_trial(&mut self) {
        self.end_trial();
        self.stale_trial = None;
    }

    /// Stops trying `hashlife` as a replacement for `sparse`, but keeps the results that it has
    /// cached for the next attempt.
    pub(super) fn end_trial(&mut self) {
        if self.trial.is_some() {
            self.stale_trial = self.trial.take();
            self.policy.trial_ended(0.0);
            self.task = Task::Unknown;
        }
    }

    fn start_trial(&mut self, memory_limit: u64) {
        let config = self.config.clone().with_memory_limit(memory_limit);
        let earlier = self.trial.take().or(self.stale_trial.take());
        let mut hashlife = earlier.unwrap_or_else(|| HashLife::new(&config, Kernel::best()));
        hashlife.clear_at(self.generation());
        self.trial = Some(hashlife);
        self.task = Task::CopyToHashLife(0);
    }

    /// Copies some of the cells from `sparse` to `self.trial`, a `hashlife` engine that may replace
    /// it. `sparse` stores its cells in numbered tiles, and each call copies one batch of them,
    /// starting at `first_tile`. A `first_tile` of 0 also starts the trial. The trial is abandoned
    /// if `hashlife` runs out of memory.
    pub(super) fn copy_to_trial(&mut self, first_tile: usize, poll: Poll<'_>) -> Result<()> {
        if first_tile == 0 {
            let available = self.config.memory_limit()
                - self.leader.engine().memory().min(self.config.memory_limit());
            // Allow `hashlife` at least as much memory as `sparse` is using, if that is available.
            // This is enough for the copy, because `hashlife` stores the same cells more compactly.
            let wanted = self.config.memory_limit() / TRIAL_MEMORY_DIVISOR;
            self.start_trial(wanted.max(self.leader.engine().memory()).min(available));
        }
        self.copy_tiles(first_tile);
        poll_now(poll, self.generation())
    }

    fn copy_tiles(&mut self, first_tile: usize) {
        let (Leader::Sparse(sparse), Some(hashlife)) = (&self.leader, &mut self.trial) else {
            unreachable!("cells are copied to `hashlife` only during a trial")
        };
        let end = sparse.tile_numbers().min(first_tile + TILES_PER_COPY);
        let copied =
            sparse.cells_of_tiles(first_tile..end).and_then(|cells| hashlife.paint(&cells));
        let cost = ticks(end as f64, self.costs.tile_copy);
        self.task = Task::Unknown;
        if copied.is_err() {
            self.trial = None;
            self.policy.trial_ended(cost);
        } else if end == sparse.tile_numbers() {
            log::debug!("trying hashlife from generation {}", self.generation());
            self.policy.copied_to_hashlife(cost);
        } else {
            self.task = Task::CopyToHashLife(end);
        }
    }

    /// Copies the cells from `hashlife` to a new `sparse` engine, which takes over the simulation.
    /// `hashlife` is kept in `self.trial`, so that it can take over again later. If the cells do
    /// not fit in `sparse`, the simulation stays on `hashlife`.
    pub(super) fn copy_to_sparse(&mut self, poll: Poll<'_>) -> Result<()> {
        self.task = Task::Unknown;
        let generation = self.generation();
        let mut polls_since_break = 0;
        let mut sparse = Sparse::new(&self.config, Kernel::best())?;
        let loaded = self.leader.engine().snapshot().and_then(|cells| {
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
            log::debug!("returning to sparse at generation {generation}, which may now be faster");
            self.policy.copied_to_sparse(ticks(sparse.tile_numbers() as f64, self.costs.tile_copy));
            if let Leader::HashLife(hashlife) = replace(&mut self.leader, Leader::Sparse(sparse)) {
                self.trial = Some(hashlife);
            }
        } else {
            self.policy.trial_ended(0.0);
        }
        if polls_since_break > 0 { Err(Error::interrupted(generation)) } else { Ok(()) }
    }

    /// Moves the cells from `sparse` to `hashlife` or the reverse, because the other engine may
    /// need less memory for them. Returns `true` if the other engine took over.
    pub(super) fn change_leader(&mut self, poll: Poll<'_>) -> Result<bool> {
        log::debug!("leaving {}, which cannot hold the cells efficiently", self.name());
        self.drop_trial();
        if let Leader::HashLife(_) = self.leader {
            self.copy_to_sparse(poll)?;
            self.drop_trial();
            return Ok(matches!(self.leader, Leader::Sparse(_)));
        }
        self.start_trial(self.config.memory_limit());
        while let Task::CopyToHashLife(first_tile) = self.task {
            self.copy_tiles(first_tile);
            poll_now(poll, self.generation())?;
        }
        self.promote_trial();
        Ok(matches!(self.leader, Leader::HashLife(_)))
    }
}
