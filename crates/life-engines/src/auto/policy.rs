//! Which engine `auto` uses, and why.
//!
//! On the plane neither engine always wins, and looking at the cells does not tell which will.
//! `sparse` has a steady cost per generation that a few milliseconds reveal. `hashlife` starts
//! slower, and then either speeds up without bound or never does. So `sparse` is measured, and
//! `hashlife` is given a trial worth a small share of what `sparse` would need for the rest of the
//! run. A failed trial then costs little, and a successful one may save everything.
//!
//! Time is counted in *ticks*: polls, which both engines make about once a millisecond. That needs
//! no clock, which wasm lacks, and makes the choices the same on every run.

use life_core::Pattern;

/// Fastest first.
pub(super) const BOARD_ENGINES: [&str; 4] = ["bitpacked", "parallel", "rowbuffer", "inplace"];

/// Enough to measure `sparse`, and little beside the quickest runs of `hashlife`.
const FIRST_REVIEW: u64 = 2;

/// The share of the expected remaining time that a trial may take.
const TRIAL_SHARE: f64 = 1.0 / 12.0;

/// A trial that is shorter cannot fill the table enough to show anything.
const MIN_TRIAL: f64 = 4.0;

/// A run with no end in sight would give a trial no end, so it is reviewed after this long, or
/// after as long as the run has taken so far.
const MAX_TRIAL: u64 = 2000;

/// After a failed trial, the next waits until the run is this many times as old. Chaos often burns
/// out, but all the failed trials together must stay cheap.
const BACK_OFF: u64 = 4;

/// `hashlife` gains by skipping generations, which it cannot do in steps shorter than this.
const MIN_STEP: u64 = 64;

/// Moving the cells to the other engine takes a tick for about this many.
const CELLS_MOVED_PER_TICK: f64 = 30_000.0;

/// Until `sparse` is measured, assume that it updates this many live cells in a tick, as it does
/// when all of them are active.
const CELL_UPDATES_PER_TICK: f64 = 500_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Sparse,
    HashLife,
}

impl Choice {
    /// Many cells spread thin are a machine, which `sparse` would be slow even to load. Many cells
    /// packed close are a soup, unless there are more than any soup could have.
    pub(super) fn first_for(pattern: &Pattern) -> Self {
        // A line is spread thin too, over tiles that are mostly empty.
        let side = |cells: u64| u128::from(cells.max(64));
        let area = pattern.bounds().map_or(0, |live| side(live.width()) * side(live.height()));
        let population = pattern.population();
        let is_machine = population > 1 << 16 && population < area / 32;
        if is_machine || population > 1 << 31 { Self::HashLife } else { Self::Sparse }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Sparse { Self::HashLife } else { Self::Sparse }
    }
}

/// The run as it stands at a review.
pub(super) struct Progress {
    pub(super) generation: u64,
    pub(super) population: u128,
    /// The call of `advance` that is under way goes from `start` to `target`.
    pub(super) start: u64,
    pub(super) target: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    ticks: u64,
    next_review: u64,
    /// The tick and the generation from which the engine at work is being measured.
    measured_since: (u64, u64),
    /// The ticks that `sparse` takes for one live cell and one generation.
    sparse_cost: f64,
}

impl Policy {
    pub(super) fn new(choice: Choice, population: u128) -> Self {
        // A machine that was put in `hashlife` unmeasured gets the longest trial.
        let trial = MAX_TRIAL.max(2 * moving_cost(population) as u64);
        let next_review = if choice == Choice::Sparse { FIRST_REVIEW } else { trial };
        Self {
            ticks: 0,
            next_review,
            measured_since: (0, 0),
            sparse_cost: 1.0 / CELL_UPDATES_PER_TICK,
        }
    }

    /// Counts a poll, and returns whether it is time for a review.
    pub(super) fn tick(&mut self) -> bool {
        self.ticks += 1;
        self.ticks >= self.next_review
    }

    /// The engine that should go on.
    pub(super) fn review(&mut self, at_work: Choice, now: &Progress) -> Choice {
        let (ticks, generations) =
            (self.ticks - self.measured_since.0, now.generation - self.measured_since.1);
        let (cost, population) =
            (ticks as f64 / generations.max(1) as f64, now.population.max(1) as f64);
        let choice = match at_work {
            Choice::Sparse => {
                self.sparse_cost = cost / population;
                self.review_sparse(cost, now)
            }
            Choice::HashLife => self.review_hashlife(cost, self.sparse_cost * population, now),
        };
        // `sparse` is judged by its recent speed. `hashlife` moves in leaps, so by its whole stay.
        if at_work == Choice::Sparse || choice == Choice::Sparse {
            self.restart_measuring(now.generation);
        }
        choice
    }

    pub(super) fn restart_measuring(&mut self, generation: u64) {
        self.measured_since = (self.ticks, generation);
    }

    fn review_sparse(&mut self, cost: f64, now: &Progress) -> Choice {
        // A caller who has come this far in earlier calls will probably go as far again.
        let horizon = (now.target - now.generation) as f64 + now.start as f64;
        let trial = cost * horizon * TRIAL_SHARE;
        let moving = 2.0 * moving_cost(now.population);
        if now.target - now.start < MIN_STEP || trial < MIN_TRIAL + moving {
            self.next_review = 2 * self.ticks;
            return Choice::Sparse;
        }
        self.next_review =
            self.ticks + (trial as u64).min(MAX_TRIAL.max(self.ticks).max(moving as u64));
        Choice::HashLife
    }

    fn review_hashlife(&mut self, cost: f64, sparse_cost: f64, now: &Progress) -> Choice {
        // The jump under way, which is not counted yet, may be as long as all before it.
        let saving =
            (cost / 2.0 - sparse_cost) * ((now.target - now.generation) as f64 + now.start as f64);
        if saving > moving_cost(now.population) {
            self.next_review = BACK_OFF * self.ticks;
            return Choice::Sparse;
        }
        self.next_review = self.ticks + (self.ticks - self.measured_since.0) / 2 + 1;
        Choice::HashLife
    }
}

fn moving_cost(population: u128) -> f64 {
    (population as f64 / CELLS_MOVED_PER_TICK).min(u32::MAX.into())
}
