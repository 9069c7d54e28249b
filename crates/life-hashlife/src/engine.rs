//! The tree as an [`Engine`], and the choice of how far to jump.

use std::fmt;
use std::ops::ControlFlow;

use hashbrown::HashMap;
use life_core::internal::poll_now;
use life_core::{Config, Engine, Error, Grid, Pattern, Point, Poll, Rect, Result, check};
use life_kernel::{Kernel, Stepper};

use crate::edit::{Edit, brushed, import};
use crate::id::EMPTY;
use crate::jump::{Jump, Stop, Work, stop_if_broken};
use crate::placed::Placed;
use crate::store::Store;
use crate::view::{self, Viewport};

pub(crate) const NAME: &str = "hashlife";

/// A jump whose results are all remembered takes as long as this many steps of work.
const WORK_PER_EMPTY_JUMP: u64 = 10;

/// The generations of the first jump. Jumps then double for as long as they take less than
/// `WORK_PER_JUMP`. One huge jump would show no progress, and lose all of it when interrupted.
const FIRST_JUMP: u64 = 64;

/// The steps of work in about a second.
const WORK_PER_JUMP: u64 = 10 << 20;

/// A jump of this many steps for each square that fits in memory has filled the memory, about twice.
const WORK_PER_SQUARE_OF_ROOM: u64 = 8;

/// The most jumps between two polls. Near the coordinate limit there can be very many short jumps,
/// whose results are all remembered, so that none of them polls.
const JUMPS_PER_POLL: u64 = 256;

/// A jump of the same length can use the short results of this one again, which carry its tag.
#[derive(Default)]
struct LastJump {
    generations: u64,
    tag: u32,
}

/// The engine `hashlife`.
pub struct HashLife {
    stepper: Stepper,
    store: Store,
    root: Placed,
    generation: u64,
    longest_jump: u64,
    last_jump: LastJump,
    work: Work,
    /// What `work.done` was when the last jump ended. The next may take several calls.
    work_at_last_jump: u64,
}

impl HashLife {
    /// An empty plane.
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

    /// The time taken since the cells were loaded, in steps of making one new square.
    pub fn work(&self) -> u64 {
        self.work.done
    }

    /// The part of [`work`](Self::work) that has gone into a jump that has yet to end.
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

    /// Advances to `target`, or less far if [`work`](Self::work) reaches `work_limit` first. The
    /// results of an unfinished jump are remembered, so the next call goes on with it.
    ///
    /// # Errors
    /// As for [`Engine::advance_with`].
    pub fn advance_until(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        let mut jumps = 0;
        while self.generation < target && self.work.done < work_limit {
            if self.root.id == EMPTY {
                self.generation = target;
                break;
            }
            self.approach(target, work_limit, poll)?;
            jumps += 1;
            if jumps % JUMPS_PER_POLL == 0 {
                poll_now(poll, self.generation)?;
            }
        }
        Ok(())
    }

    /// How many generations are sure to keep every cell within the coordinate limit.
    fn safe_generations(&self) -> u64 {
        if self.root.level < 62 {
            return 1 << 61;
        }
        let reach = |cell: Point| cell.x.unsigned_abs().max(cell.y.unsigned_abs());
        let reach = self.bounds().map_or(0, |live| reach(live.origin()).max(reach(live.last())));
        (Point::LIMIT as u64 - reach).checked_ilog2().map_or(0, |log| 1 << log)
    }

    /// Replaces the root with what `edit` makes of it. If the store is full, it gets a second try.
    fn edit(&mut self, edit: impl Fn(&mut Store, Placed) -> Result<Placed>) -> Result<()> {
        let _ = self.store.sweep(&mut || ControlFlow::Continue(()));
        self.root = edit(&mut self.store, self.root).or_else(|_| {
            self.store.forget_results(self.root);
            edit(&mut self.store, self.root)
        })?;
        Ok(())
    }

    /// The root, `generations` later.
    fn jump(&mut self, generations: u64, poll: Poll<'_>) -> Result<Placed, Stop> {
        let pause = &mut || poll(self.generation);
        stop_if_broken(self.store.sweep(pause))?;
        if self.last_jump.tag == u32::MAX {
            // The tags have run out, so all results must go before any tag is used again.
            self.store.forget_results(self.root);
            self.last_jump = LastJump::default();
        }
        if self.last_jump.generations != generations {
            self.last_jump = LastJump { generations, tag: self.last_jump.tag + 1 };
        }

        // The result is the middle half, and must hold all that can grow out of the cells.
        let mut wide = self.root.widened(&mut self.store).widened(&mut self.store);
        while wide.side() / 8 < generations.into() {
            wide = wide.widened(&mut self.store);
        }
        let tag = self.last_jump.tag;
        let jump = Jump::new(&mut self.store, &self.stepper, pause, tag, &mut self.work, self.root);
        let result = jump.run(wide, generations)?;
        Ok(Placed::root(result, wide.level - 1).fitted(&mut self.store))
    }

    /// Whether the unfinished jump has made more results than the memory holds. Each time that it
    /// is stopped it may then lose as much as it gained, and never end.
    fn jump_has_outgrown_memory(&self) -> bool {
        self.unfinished_work() / WORK_PER_SQUARE_OF_ROOM > self.store.max_len as u64
    }

    /// Makes one jump towards `target`, or learns that the jump must be shorter.
    fn approach(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        self.work.limit = work_limit;
        if self.jump_has_outgrown_memory() {
            self.longest_jump = (self.last_jump.generations / 4).next_power_of_two();
            if self.longest_jump == 1 {
                // No jump is shorter, so this one must end or fail.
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
        // If a jump leaves the cells as they were, so will every further jump of that length.
        let jumps = if root == self.root { (target - self.generation) / generations } else { 1 };
        self.root = root;
        self.generation += jumps * generations;
        if generations == self.longest_jump && self.unfinished_work() < WORK_PER_JUMP {
            self.longest_jump = self.longest_jump.saturating_mul(2);
        }
        self.work.done += WORK_PER_EMPTY_JUMP;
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
