//! An engine for a board that skips whole periods once all the cells repeat.
//!
//! Plainly: compare each generation with an earlier one, and if they are *p* apart and equal, skip
//! any multiple of *p*. But a comparison takes as long as twenty generations, so the cells are
//! looked at only after each *leap* of a thousand or two.
//!
//! Leaps of one length could miss the period for many laps. So the length depends on the cells:
//! once two laps land on the same cells, they leap together from then on. That is Pollard's
//! kangaroo method. One landing is kept to compare with, and is replaced ever more rarely, as in
//! Brent's search for a cycle.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use life_core::{
    Config, Engine, Error, ErrorKind, Grid, Pattern, Point, Poll, Rect, Result, check,
};

use super::forward::forward_reads;

/// The fewest generations in a leap, which can have up to twice as many. Landing then adds about 1%.
const SHORTEST_LEAP: u64 = 1024;

/// Leaps are multiples of this, which `sparse` steps best, and which most periods divide.
const LEAP_UNIT: u64 = 4;

/// Leaps find only a multiple of the period, which a short call cannot skip. So periods up to this,
/// which covers nearly all ash, are then looked for a generation at a time.
const LONGEST_SHORT_PERIOD: u64 = 30;

#[derive(Debug)]
pub(super) struct Skipping {
    engine: Box<dyn Engine>,
    /// How far the engine's own count of generations is behind.
    skipped: u64,
    search: CycleSearch,
}

/// What is known about the cells since they were last edited.
#[derive(Clone, Debug, Default)]
struct CycleSearch {
    /// A multiple of the period, once the cells have repeated.
    repeats_after: Option<u64>,
    next_landing: u64,
    landings: u64,
    /// The number of the landing that replaces `kept`.
    next_kept: u64,
    kept: Option<Landing>,
}

#[derive(Clone, Debug)]
struct Landing {
    generation: u64,
    fingerprint: Fingerprint,
    cells: Pattern,
}

/// What two landings must share before their cells are worth comparing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fingerprint {
    population: u128,
    bounds: Option<Rect>,
}

impl Skipping {
    pub(super) fn new(engine: Box<dyn Engine>) -> Self {
        let search = CycleSearch { next_landing: SHORTEST_LEAP, ..CycleSearch::default() };
        Self { engine, skipped: 0, search }
    }

    fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    fn forget(&mut self) {
        self.search =
            CycleSearch { next_landing: self.next_leap_from_here(0), ..CycleSearch::default() };
    }

    fn next_leap_from_here(&self, hash: u64) -> u64 {
        let leap = SHORTEST_LEAP + hash % SHORTEST_LEAP / LEAP_UNIT * LEAP_UNIT;
        self.generation().saturating_add(leap)
    }

    /// Without the memory for a copy of the cells, nothing is skipped.
    fn land(&mut self) {
        let generation = self.generation();
        let fingerprint = Fingerprint { population: self.population(), bounds: self.bounds() };
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(fingerprint);
        self.search.next_landing = self.next_leap_from_here(hash);
        self.search.landings += 1;

        let age = self.search.kept.as_ref().map_or(0, |kept| generation - kept.generation);
        let has_repeated = self.search.kept.as_ref().is_some_and(|kept| {
            kept.fingerprint == fingerprint
                && self.snapshot().is_ok_and(|cells| cells == kept.cells)
        });
        if self.search.repeats_after.is_some() {
            self.search.next_landing = generation.saturating_add(1);
            if has_repeated {
                self.search.repeats_after = Some(age);
            }
            if has_repeated || age >= LONGEST_SHORT_PERIOD {
                self.search.kept = None;
                self.search.next_landing = u64::MAX;
            }
        } else if let Some(kept) = self.search.kept.as_mut().filter(|_| has_repeated) {
            kept.generation = generation;
            self.search.repeats_after = Some(age);
            self.search.next_landing = generation.saturating_add(1);
        } else if self.search.landings >= self.search.next_kept {
            self.search.next_kept = self.search.landings + self.search.landings / 2 + 1;
            self.search.kept = None;
            if self.has_room_for_a_copy() {
                let cells = self.snapshot().ok();
                self.search.kept = cells.map(|cells| Landing { generation, fingerprint, cells });
            }
        }
    }

    fn has_room_for_a_copy(&self) -> bool {
        let board = self.config().topology().extent();
        let copy = u128::from(board.width().div_ceil(64)) * 8 * u128::from(board.height());
        check::memory(self.config(), copy + u128::from(self.memory())).is_ok()
    }

    fn step_to(&mut self, target: u64, poll: Poll<'_>) -> Result<()> {
        let skipped = self.skipped;
        let generations = target - self.generation();
        match self.engine.advance_with(generations, &mut |generation| poll(generation + skipped)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Err(Error::interrupted(self.generation()))
            }
            result => result,
        }
    }
}

impl Engine for Skipping {
    forward_reads!();

    fn config(&self) -> &Config {
        self.engine.config()
    }

    fn generation(&self) -> u64 {
        self.engine.generation() + self.skipped
    }

    fn memory(&self) -> u64 {
        self.engine.memory()
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.forget();
        self.engine.set(point, alive)
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.forget();
        self.engine.write(origin, cells)
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.forget();
        self.engine.paint(pattern)
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.forget();
        self.engine.erase(pattern)
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.engine.load_at(pattern, generation)?;
        self.skipped = 0;
        self.forget();
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let engine = self.engine.fork()?;
        Ok(Box::new(Self { engine, skipped: self.skipped, search: self.search.clone() }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        while self.search.next_landing < target {
            self.step_to(self.search.next_landing.max(self.generation()), poll)?;
            self.land();
            // A leap on a small board is too short for the engine to poll.
            if poll(self.generation()).is_break() {
                return Err(Error::interrupted(self.generation()));
            }
        }
        if let Some(repeats_after) =
            self.search.repeats_after.filter(|_| self.search.kept.is_none())
        {
            self.skipped += (target - self.generation()) / repeats_after * repeats_after;
        }
        self.step_to(target, poll)
    }
}
