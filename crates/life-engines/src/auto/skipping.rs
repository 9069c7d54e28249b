//! An engine for a board that skips whole periods once all the cells repeat.
//!
//! Plainly: compare each generation with an earlier one, and if they are *p* apart and equal, skip
//! any multiple of *p*. But a comparison takes as long as twenty generations, so the cells are
//! looked at only after each *leap* of a thousand or two.
//!
//! With leaps of one length, the board could repeat many times before two landings saw the same
//! cells. So each leap's length comes from a hash of the cells. Once a landing sees the cells of
//! any earlier one, all later landings repeat too. That is Pollard's kangaroo method. The landings
//! are compared as in [Brent's search](Brent).

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use life_core::internal::Brent;
use life_core::{
    Config, Engine, Error, ErrorKind, Grid, Pattern, Point, Poll, Rect, Result, check,
};

use super::forward::forward_reads;

/// The fewest generations in a leap, which can have up to twice as many. Landing then adds about 1%.
const SHORTEST_LEAP: u64 = 1024;

/// Leaps are multiples of this, which `sparse` steps best, and which most periods divide.
const LEAP_UNIT: u64 = 4;

/// Leaps find only a multiple of the period, which is too long for a short call to skip. So the
/// board is then stepped singly for up to this many generations, to find the true period. Nearly
/// all ash repeats that soon.
const LONGEST_SHORT_PERIOD: u64 = 30;

#[derive(Debug)]
pub(super) struct Skipping {
    engine: Box<dyn Engine>,
    /// How far the engine's own count of generations is behind.
    skipped: u64,
    search: Search,
    /// The generation at which the cells are next looked at.
    next_landing: u64,
}

/// What is known about the cells since they were last edited.
#[derive(Clone, Debug)]
enum Search {
    Leaping(Brent<Landing>),
    /// The cells of `repeated` came back after `multiple` generations, and may do so sooner.
    Narrowing {
        repeated: Landing,
        multiple: u64,
    },
    RepeatsAfter(u64),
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
        let search = Search::Leaping(Brent::new(None));
        Self { engine, skipped: 0, search, next_landing: SHORTEST_LEAP }
    }

    fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    fn forget(&mut self) {
        self.search = Search::Leaping(Brent::new(None));
        self.next_landing = self.generation().saturating_add(SHORTEST_LEAP);
    }

    fn land(&mut self) {
        let generation = self.generation();
        let engine = &*self.engine;
        let fingerprint = Fingerprint { population: engine.population(), bounds: engine.bounds() };
        let has_repeated = |earlier: &&Landing| {
            earlier.fingerprint == fingerprint
                && engine.snapshot().is_ok_and(|cells| cells == earlier.cells)
        };
        match &mut self.search {
            Search::Leaping(landings) => match landings.kept().filter(has_repeated) {
                Some(earlier) => {
                    let multiple = generation - earlier.generation;
                    let repeated = Landing { generation, ..earlier.clone() };
                    self.search = Search::Narrowing { repeated, multiple };
                }
                // Without the memory for a copy of the cells, nothing is skipped.
                None => drop(landings.pass(|old| {
                    drop(old);
                    copy_within_limit(engine).map(|cells| Landing {
                        generation,
                        fingerprint,
                        cells,
                    })
                })),
            },
            Search::Narrowing { repeated, multiple } => {
                let age = generation - repeated.generation;
                if multiple.is_multiple_of(age) && has_repeated(&&*repeated) {
                    self.search = Search::RepeatsAfter(age);
                } else if age >= LONGEST_SHORT_PERIOD {
                    self.search = Search::RepeatsAfter(*multiple);
                }
            }
            Search::RepeatsAfter(_) => {}
        }
        self.next_landing = generation.saturating_add(match self.search {
            Search::Leaping(_) => leap_from(fingerprint),
            Search::Narrowing { .. } => 1,
            Search::RepeatsAfter(_) => u64::MAX,
        });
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

fn leap_from(fingerprint: Fingerprint) -> u64 {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(fingerprint);
    SHORTEST_LEAP + hash % SHORTEST_LEAP / LEAP_UNIT * LEAP_UNIT
}

fn copy_within_limit(engine: &dyn Engine) -> Result<Pattern> {
    let board = engine.config().topology().extent();
    let copy = u128::from(board.width().div_ceil(64)) * 8 * u128::from(board.height());
    check::memory(engine.config(), copy + u128::from(engine.memory()))?;
    engine.snapshot()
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
        let checkpoint = match &self.search {
            Search::Leaping(landings) => landings.kept(),
            Search::Narrowing { repeated, .. } => Some(repeated),
            Search::RepeatsAfter(_) => None,
        };
        self.engine.memory() + checkpoint.map_or(0, |checkpoint| checkpoint.cells.memory())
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
        Ok(Box::new(Self { engine, search: self.search.clone(), ..*self }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        while self.next_landing < target {
            self.step_to(self.next_landing.max(self.generation()), poll)?;
            self.land();
            // A leap on a small board is too short for the engine to poll.
            if poll(self.generation()).is_break() {
                return Err(Error::interrupted(self.generation()));
            }
        }
        if let Search::RepeatsAfter(repeats_after) = self.search {
            self.skipped += (target - self.generation()) / repeats_after * repeats_after;
        }
        self.step_to(target, poll)
    }
}
