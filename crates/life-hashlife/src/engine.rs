//! The [`Engine`] implementation for HashLife. It advances in *jumps*, each of which computes many
//! generations at once. The number of generations per jump adapts to the work and memory that the
//! jumps take.

use std::fmt;
use std::ops::ControlFlow;

use hashbrown::HashMap;
use life_core::internal::poll_now;
use life_core::{Config, Engine, Error, Grid, Pattern, Point, Poll, Rect, Result, check};
use life_kernel::{Kernel, Stepper};

use crate::edit::{Edit, brushed, import};
use crate::id::EMPTY;
use crate::jump::{Jump, Stop, Work, stop_if_cancelled};
use crate::placed::Placed;
use crate::store::Store;
use crate::view::{self, Viewport};

pub(crate) const NAME: &str = "hashlife";

/// Fixed overhead of each jump forward in time, in the units of [`HashLife::work`]. A jump that
/// finds all its results in the cache costs only this much.
const WORK_PER_CACHED_JUMP: u64 = 10;

/// Number of generations that the engine computes in its first jump forward in time. The number
/// doubles after each jump that takes less work than `WORK_PER_JUMP`.
///
/// The engine does not cover a whole run in one huge jump, because that would report no progress,
/// and an interruption would leave the engine at the generation where it started.
const FIRST_JUMP: u64 = 64;

/// Target cost of one jump forward in time, in the units of [`HashLife::work`]. This much work
/// takes about a second. While jumps cost less, each covers twice as many generations as the last.
const WORK_PER_JUMP: u64 = 10 << 20;

/// Threshold for deciding that a computation no longer fits in memory, in units of
/// [work](HashLife::work) per node that the [`Store`] can hold. A computation that exceeds it has
/// created enough quadtree nodes to fill the store about twice.
const WORK_PER_SQUARE_OF_CAPACITY: u64 = 8;

/// Maximum number of jumps forward in time between calls to the progress callback.
///
/// A jump never calls the callback itself if all its results are cached, and there can be very many
/// such jumps in a row. This happens near the coordinate limit, where jumps are kept short so that
/// no cell crosses the limit unnoticed.
const JUMPS_PER_POLL: u64 = 256;

/// Records the engine's previous jump forward in time, so that a jump of the same length can reuse
/// its cached results.
///
/// Each quadtree node caches a future state of its centre. Small nodes are advanced as far as their
/// size allows, but the results of larger nodes depend on the jump's length. Those results are
/// marked with `tag`, a number that changes whenever the length changes.
#[derive(Default)]
struct LastJump {
    generations: u64,
    tag: u32,
}

/// The `hashlife` engine.
///
/// The type is exported for the `auto` engine, which runs it for a limited amount of work at a time.
#[doc(hidden)]
pub struct HashLife {
    stepper: Stepper,
    store: Store,
    root: Placed,
    generation: u64,
    longest_jump: u64,
    last_jump: LastJump,
    work: Work,
    /// The value of `work.done` when the engine last finished a jump to a later generation. Any
    /// work since then belongs to an unfinished jump, which the next call to `advance_until`
    /// resumes.
    work_at_last_jump: u64,
}

impl HashLife {
    /// Creates an engine with no live cells.
    pub fn new(config: &Config, kernel: Kernel) -> Self {
        Self {
            stepper: Stepper::new(kernel, config.rule()),
            store: Store::new(config),
            root: Placed::EMPTY_ROOT,
            generation: 0,
            longest_jump: FIRST_JUMP,
            last_jump: LastJump::default(),
            work: Work { done: 0, limit: u64::MAX },
            work_at_last_jump: 0,
        }
    }

    /// Returns the work done since the cells were loaded. One unit of work is the time that it
    /// takes to create one quadtree node.
    pub fn work(&self) -> u64 {
        self.work.done
    }

    /// Returns the part of [`work`](Self::work) that has not yet advanced the generation. The
    /// engine computes many generations in one jump, and this is the work spent on an unfinished
    /// jump.
    pub fn unfinished_work(&self) -> u64 {
        self.work.done - self.work_at_last_jump
    }

    /// Kills every cell and sets the generation, but keeps the cached results.
    pub fn clear_at(&mut self, generation: u64) {
        self.root = Placed::EMPTY_ROOT;
        self.generation = generation;
        self.longest_jump = FIRST_JUMP;
        self.work_at_last_jump = self.work.done;
    }

    /// Raises the memory limit, and keeps the cached results.
    pub fn raise_memory_limit(&mut self, bytes: u64) {
        self.store.set_memory_limit(bytes);
    }

    /// Advances to generation `target`, stopping early if [`work`](Self::work) reaches
    /// `work_limit`. After an early stop, the intermediate results stay cached, so the next call
    /// resumes the computation.
    ///
    /// # Errors
    /// Returns the same errors as [`Engine::advance_with`].
    pub fn advance_until(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let mut jumps = 0;
        while self.generation < target && self.work.done < work_limit {
            if self.root.id == EMPTY {
                self.generation = target;
                break;
            }
            self.jump_towards(target, work_limit, poll)?;
            jumps += 1;
            if jumps % JUMPS_PER_POLL == 0 {
                poll_now(poll, self.generation)?;
            }
        }
        Ok(())
    }

    /// Returns a number of generations that the pattern can safely advance without any live cell
    /// exceeding the coordinate limit.
    fn safe_generations(&self) -> u64 {
        if self.root.level < 62 {
            return 1 << 61;
        }
        let reach = |cell: Point| cell.x.unsigned_abs().max(cell.y.unsigned_abs());
        let reach = self.bounds().map_or(0, |live| reach(live.origin()).max(reach(live.last())));
        (Point::LIMIT as u64 - reach).checked_ilog2().map_or(0, |log| 1 << log)
    }

    /// Replaces the quadtree's root with the one that `edit` returns. If `edit` fails because the
    /// node store is full, frees the cached results of earlier advances and retries once.
    fn edit(&mut self, edit: impl Fn(&mut Store, Placed) -> Result<Placed>) -> Result<()> {
        let _ = self.store.sweep(&mut || ControlFlow::Continue(()));
        self.root = edit(&mut self.store, self.root).or_else(|_| {
            self.store.drop_results(self.root);
            edit(&mut self.store, self.root)
        })?;
        Ok(())
    }

    /// Returns the root of the quadtree for the pattern `generations` generations from now. The
    /// engine's own root and generation are not updated.
    fn jump(&mut self, generations: u64, poll: Poll<'_>) -> Result<Placed, Stop> {
        let pause = &mut || poll(self.generation);
        stop_if_cancelled(self.store.sweep(pause))?;
        if self.last_jump.tag == u32::MAX {
            // Cached results are tagged to show which jump length they are for, and each change of
            // length uses a new tag. The tags have run out, so drop the results and start again.
            self.store.drop_results(self.root);
            self.last_jump = LastJump::default();
        }
        if self.last_jump.generations != generations {
            self.last_jump = LastJump { generations, tag: self.last_jump.tag + 1 };
        }

        // HashLife computes the future of only the central half of a node. Surround the root with
        // empty space until that half contains every cell that the pattern could reach.
        let mut wide = self.root.widened(&mut self.store).widened(&mut self.store);
        while wide.side() / 8 < generations.into() {
            wide = wide.widened(&mut self.store);
        }
        let tag = self.last_jump.tag;
        let jump = Jump::new(&mut self.store, &self.stepper, pause, tag, &mut self.work, self.root);
        let result = jump.run(wide, generations)?;
        Ok(Placed::root(result, wide.level - 1).fitted(&mut self.store))
    }

    /// Returns `true` if the current jump forward in time has computed more intermediate results
    /// than fit in memory.
    ///
    /// A jump that is suspended at the work limit relies on those cached results to resume. If they
    /// do not fit, each attempt may lose as many as it gains, and the jump might never finish.
    fn jump_has_outgrown_memory(&self) -> bool {
        self.unfinished_work() / WORK_PER_SQUARE_OF_CAPACITY > self.store.max_len as u64
    }

    /// Tries to advance towards generation `target` in a single jump of one or more generations. If
    /// the jump runs out of memory, the cells stay unchanged and the next attempt covers fewer
    /// generations. Running out of memory is an error only in a jump of one generation.
    fn jump_towards(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        self.work.limit = work_limit;
        if self.jump_has_outgrown_memory() {
            self.longest_jump = (self.last_jump.generations / 4).next_power_of_two();
            if self.longest_jump == 1 {
                // A jump of one generation cannot be shortened, so ignore the work limit and let it
                // run until it finishes or fails.
                self.work.limit = u64::MAX;
            }
        }
        let safe = self.safe_generations();
        let generations = self.longest_jump.min(safe.max(1)).min(target - self.generation);
        let root = match self.jump(generations, poll) {
            Ok(root) => root,
            Err(Stop::AtWorkLimit) => return Ok(()),
            Err(Stop::Interrupted) => return Err(Error::interrupted(self.generation)),
            Err(Stop::OutOfMemory) if generations == 1 => return Err(self.store.over_limit()),
            Err(Stop::OutOfMemory) => {
                self.longest_jump = (generations / 4).next_power_of_two();
                return Ok(());
            }
        };
        if safe == 0
            && let Some(live) = view::bounds(&self.store, root)
        {
            check::word(live.origin(), 1)?;
            check::word(live.last(), 1)?;
        }
        // If the jump left the cells unchanged, so will every later jump of the same length, and
        // they can all be skipped.
        let jumps = if root == self.root { (target - self.generation) / generations } else { 1 };
        self.root = root;
        self.generation += jumps * generations;
        if generations == self.longest_jump && self.unfinished_work() < WORK_PER_JUMP {
            self.longest_jump = self.longest_jump.saturating_mul(2);
        }
        self.work.done += WORK_PER_CACHED_JUMP;
        self.work_at_last_jump = self.work.done;
        Ok(())
    }
}

impl Engine for HashLife {
    fn name(&self) -> &str {
        NAME
    }

    fn config(&self) -> &Config {
        self.store.config()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        view::population(&self.store, self.root.id, self.root.level, &mut HashMap::new())
    }

    fn bounds(&self) -> Option<Rect> {
        view::bounds(&self.store, self.root)
    }

    fn memory(&self) -> u64 {
        self.store.bytes()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        Viewport::draw(&self.store, self.root, origin, 0, out);
    }

    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        Viewport::draw(&self.store, self.root, origin, zoom, out);
        Ok(())
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(self.config(), origin, cells)? else { return Ok(()) };
        let edit = Edit { area, origin, cells };
        self.edit(|store, root| edit.apply(store, root))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|store, root| brushed(store, root, pattern, true))
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|store, root| brushed(store, root, pattern, false))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let mut fresh = Self::new(self.config(), self.stepper.kernel());
        fresh.root = import(&mut fresh.store, pattern)?;
        *self = Self { generation, ..fresh };
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        view::snapshot(&self.store, self.root)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut copy = Self::new(self.config(), self.stepper.kernel());
        copy.load_at(&self.snapshot()?, self.generation)?;
        Ok(Box::new(copy))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation, generations)?;
        self.advance_until(target, u64::MAX, poll)
    }
}

impl fmt::Debug for HashLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAME}({} squares, generation {})", self.store.len, self.generation)
    }
}
