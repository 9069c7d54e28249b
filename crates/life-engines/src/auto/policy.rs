//! Which engine `auto` uses, and why.
//!
//! On the plane neither engine always wins, and looking at the cells is only a guess.
//! `sparse` has a steady cost per generation that a few milliseconds reveal. `hashlife` starts
//! slower, and then either speeds up without bound or never does. So `sparse` is measured, and
//! `hashlife` is given a trial worth a small share of what `sparse` would need for the rest of the
//! run. A failed trial then costs little, and a successful one may save everything.
//!
//! ```text
//!   sparse ── review ──► hashlife on trial ── review ──► hashlife stays, and is reviewed again
//!     ▲         │ a trial would be too short     │ sparse would be quicker
//!     └─────────┴────────────────────────────────┘
//! ```
//!
//! Time is counted in [ticks](life_core::tick), of about a millisecond: an engine calls back
//! after each, and `auto` counts the calls. That needs no clock, and makes the choices the same on every run. Every *cost* here is in ticks.

use life_core::Pattern;

/// Fastest first.
pub(super) const BOARD_ENGINES: [&str; 4] = ["bitpacked", "parallel", "rowbuffer", "inplace"];

/// The ticks before the first review: enough to measure `sparse`,
/// and little beside the quickest runs of `hashlife`.
const FIRST_REVIEW: u64 = 2;

/// The share of the expected remaining time that a trial may take.
const TRIAL_SHARE: f64 = 1.0 / 12.0;

/// A trial of fewer ticks cannot fill the table enough to show anything.
const MIN_TRIAL: f64 = 4.0;

/// A run with no end in sight would give a trial no end, so it is reviewed after this many ticks,
/// or after as many as the run has taken so far.
const LONG_TRIAL: u64 = 2000;

/// After a failed trial, the next waits until the run is this many times as old. Chaos often burns
/// out, but all the failed trials together must stay cheap.
const BACK_OFF: u64 = 4;

/// `hashlife` gains by skipping generations, which it cannot do in calls for fewer than this.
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
    /// The engine to start with, before anything is measured.
    pub(super) fn first_for(pattern: &Pattern) -> Self {
        /// Fewer cells than this load quickly into `sparse`, however they lie.
        const MANY_CELLS: u128 = 1 << 16;
        /// No random pattern that someone runs is this large.
        const TOO_MANY_FOR_A_SOUP: u128 = 1 << 31;
        /// Cells are spread thin if their box has more than this many places for each.
        const THIN: u128 = 32;
        /// A line is spread thin too, over tiles that are mostly empty.
        const SHORTEST_SIDE: u64 = 64;

        // Many cells spread thin were placed by design and are regular. Such a *machine* suits
        // `hashlife`, and `sparse` would be slow even to load it.
        let side = |cells: u64| u128::from(cells.max(SHORTEST_SIDE));
        let area = pattern.bounds().map_or(0, |live| side(live.width()) * side(live.height()));
        let population = pattern.population();
        let is_machine = population > MANY_CELLS && population < area / THIN;
        if is_machine || population > TOO_MANY_FOR_A_SOUP { Self::HashLife } else { Self::Sparse }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Sparse => Self::HashLife,
            Self::HashLife => Self::Sparse,
        }
    }
}

/// The run as it stands at a review. Generations count from the one that was loaded.
pub(super) struct Progress {
    pub(super) generation: u64,
    pub(super) population: u128,
    /// The call of `advance` that is under way goes from `start` to `target`.
    pub(super) start: u64,
    pub(super) target: u64,
}

impl Progress {
    /// The generations still to be expected: the rest of this call, and as many again as earlier
    /// calls have made, since a caller who has come so far will probably go on.
    fn generations_ahead(&self) -> f64 {
        (self.target - self.generation) as f64 + self.start as f64
    }
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    tick: u64,
    generation: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    /// The ticks since the cells were loaded.
    ticks: u64,
    /// The tick at which the choice is next looked at.
    next_review: u64,
    /// From when the engine at work is being measured.
    measured_since: Moment,
    /// What `sparse` last took for one live cell and one generation.
    sparse_cost_per_cell: f64,
}

impl Policy {
    pub(super) fn new(first_choice: Choice, population: u128) -> Self {
        let next_review = match first_choice {
            Choice::Sparse => FIRST_REVIEW,
            // A machine that was put in `hashlife` unmeasured gets the longest trial.
            Choice::HashLife => LONG_TRIAL.max(2 * moving_cost(population) as u64),
        };
        Self {
            ticks: 0,
            next_review,
            measured_since: Moment { tick: 0, generation: 0 },
            sparse_cost_per_cell: 1.0 / CELL_UPDATES_PER_TICK,
        }
    }

    /// Counts a poll, and returns whether it is time for a review.
    pub(super) fn tick(&mut self) -> bool {
        self.ticks += 1;
        self.ticks >= self.next_review
    }

    /// Returns the engine that should go on, and sets the time of the next review.
    pub(super) fn review(&mut self, at_work: Choice, now: &Progress) -> Choice {
        let generations = now.generation - self.measured_since.generation;
        let cost_per_generation = self.ticks_measured() as f64 / generations.max(1) as f64;
        let choice = match at_work {
            Choice::Sparse => self.review_sparse(cost_per_generation, now),
            Choice::HashLife => self.review_hashlife(cost_per_generation, now),
        };
        // `sparse` is judged by its recent speed. `hashlife` moves in leaps, so by its whole stay.
        if at_work == Choice::Sparse || choice == Choice::Sparse {
            self.restart_measuring(now.generation);
        }
        choice
    }

    pub(super) fn restart_measuring(&mut self, generation: u64) {
        self.measured_since = Moment { tick: self.ticks, generation };
    }

    fn ticks_measured(&self) -> u64 {
        self.ticks - self.measured_since.tick
    }

    /// `hashlife` gets a trial if its share of the time ahead pays for moving there and back.
    fn review_sparse(&mut self, cost_per_generation: f64, now: &Progress) -> Choice {
        self.sparse_cost_per_cell = cost_per_generation / now.population.max(1) as f64;

        let trial = cost_per_generation * now.generations_ahead() * TRIAL_SHARE;
        let there_and_back = 2.0 * moving_cost(now.population);
        let call_is_short = now.target - now.start < MIN_STEP;
        if call_is_short || trial < MIN_TRIAL + there_and_back {
            self.next_review = 2 * self.ticks;
            return Choice::Sparse;
        }
        let longest_trial = LONG_TRIAL.max(self.ticks).max(there_and_back as u64);
        self.next_review = self.ticks + (trial as u64).min(longest_trial);
        Choice::HashLife
    }

    /// `hashlife` stays unless `sparse` would save more than it costs to move back.
    fn review_hashlife(&mut self, measured_cost: f64, now: &Progress) -> Choice {
        // The jump under way, whose generations are not counted yet, may be as long as all before it.
        let hashlife_cost = measured_cost / 2.0;
        let sparse_cost = self.sparse_cost_per_cell * now.population.max(1) as f64;
        let saving = (hashlife_cost - sparse_cost) * now.generations_ahead();
        if saving > moving_cost(now.population) {
            self.next_review = BACK_OFF * self.ticks;
            return Choice::Sparse;
        }
        // The stay may grow by half before it is looked at again.
        self.next_review = self.ticks + self.ticks_measured() / 2 + 1;
        Choice::HashLife
    }
}

/// The cost of moving the cells to the other engine. It is capped, so that sums of ticks fit.
fn moving_cost(population: u128) -> f64 {
    (population as f64 / CELLS_MOVED_PER_TICK).min(u32::MAX.into())
}
