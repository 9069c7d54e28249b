//! Chooses between `sparse` and `hashlife` on the plane.
//!
//! Neither engine always wins, and the cells alone do not tell which will. A few milliseconds reveal
//! the cost per generation of `sparse`. `hashlife` starts slower, and then either speeds up without
//! bound or never does. So `sparse` runs first, and `hashlife` gets a copy of the cells for a *trial*.
//! Whichever has reached the later generation *leads*.
//!
//! A trial keeps its generation and its cache from one time slice to the next, so its slices add up
//! to one run. It gets a slice if its last jumps were faster than `sparse` was over the same
//! generations, or if the [budget](crate::auto::budget) covers one. The budget may borrow against the
//! work that `sparse` would need for the rest of the call.
//!
//! Nothing is spent while activity is falling: `hashlife` is at its worst on chaos, and at its best
//! on the ash that follows. All costs are in ticks. The constants were set with `compare auto-range`.

use crate::auto::budget::{Budget, CLEAR_WIN, FRACTION};

/// The budget fraction for thinly spread cells. Those are mostly machines and ships, on which
/// `hashlife` wins in the end, so a long trial is worthwhile. Dense cells are mostly chaos.
const FRACTION_IF_THIN: f64 = 0.4;

/// Machines and ash have up to 35 live cells for each tile, and lasting chaos has over 100.
const DENSE_CELLS_PER_TILE: f64 = 64.0;

/// A loan assumes at most this many times the work that `sparse` has done so far. With less, even a
/// hopeless `sparse` delays `hashlife`. With more, a soup borrows against work that it never needs.
const MAX_EXTRAPOLATION: f64 = 12.0;

/// The largest loan. A caller who names a far target and stops early has waited this long for nothing.
const MAX_LOAN: f64 = 2000.0;

/// The range of a time slice. The cells stand still during a trial's slice, but each slice must find
/// its place in the jump again.
const MIN_SLICE: f64 = 0.5;
const MAX_SLICE: f64 = 16.0;

/// The fraction of a trial's total budget that is used per slice. Short calls can borrow almost
/// nothing, so they could not afford longer slices.
const SLICE_FRACTION: f64 = 0.25;

/// Activity is falling if the population, or the cost of a generation, is below this fraction of its
/// lowest value so far. Noise is about 1%. Dense chaos can decay slowly for long, whereas thin cells
/// that decay slowly are nearly all ash already.
const FALLING_IF_DENSE: f64 = 0.97;
const FALLING_IF_THIN: f64 = 0.93;

/// Activity may fall, so `sparse` is retried even while `hashlife` wins, after so many times the cost
/// of a copy. The copy, and a run of `sparse` as long, add about 6%.
const LEAD_PER_RETRY: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Run the engine for so many ticks.
    Sparse(f64),
    HashLife(f64),
    /// Start a new trial from the present cells.
    CopyToHashLife,
    /// Give `sparse` the lead, and keep `hashlife` as a trial.
    CopyToSparse,
}

/// The state of the run, on which the policy decides.
pub(super) struct Run<'a> {
    /// The generations to the end of the call.
    pub(super) generations_asked: f64,
    /// Those, plus as many as earlier calls have run, since such a caller will probably go on.
    pub(super) generations_expected: f64,
    /// Counts the live cells. This and `tiles` can be slow, so they are called seldom.
    pub(super) population: &'a dyn Fn() -> f64,
    /// Counts or estimates the tiles that the cells take in `sparse`.
    pub(super) tiles: &'a dyn Fn() -> f64,
    /// The cost of copying one tile to the other engine.
    pub(super) tile_copy: f64,
}

impl Run<'_> {
    fn copy_cost(&self) -> f64 {
        (self.tiles)() * self.tile_copy
    }
}

/// The speed of `sparse` in the generations that end at `generation`.
#[derive(Clone, Copy, Debug)]
struct Measurement {
    generation: u64,
    /// The cost of one generation.
    cost: f64,
    /// All the time that `sparse` had taken by then.
    ticks: f64,
}

/// The time of `sparse` since it was last measured.
#[derive(Clone, Copy, Debug)]
struct Window {
    first_generation: u64,
    ticks: f64,
    length: f64,
}

/// The jumps of `hashlife` since its pace was last taken.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first_generation: u64,
    ticks: f64,
}

/// The progress of `hashlife`.
#[derive(Clone, Copy, Debug)]
struct Trial {
    first_generation: u64,
    generation: u64,
    /// The time that has gone into the jump that is under way.
    unfinished: f64,
    /// All the time that it has run, which a restart would waste.
    ticks: f64,
    stretch: Stretch,
    /// The cost of a generation in the jumps that ended last, and the generation at which those began.
    pace: Option<(f64, u64)>,
    /// The time since it took the lead, if it has the lead.
    lead: Option<f64>,
}

impl Trial {
    fn take_pace(&mut self) {
        let Stretch { first_generation, ticks } = self.stretch;
        if self.generation > first_generation {
            let generations = (self.generation - first_generation) as f64;
            self.pace = Some(((ticks - self.unfinished) / generations, first_generation));
            self.stretch = Stretch { first_generation: self.generation, ticks: self.unfinished };
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    /// The generation of the leader.
    generation: u64,
    budget: Budget,
    /// All the time so far, and that of `sparse` alone.
    ticks: f64,
    sparse_ticks: f64,
    window: Window,
    /// The oldest first. Each window is longer than the last, so there are few.
    measurements: Vec<Measurement>,
    lowest_cost: f64,
    lowest_population: f64,
    is_falling: bool,
    fraction: f64,
    /// The lowest estimate, in ticks, of a copy to `hashlife` since one was first wanted. The
    /// budget is charged no more than this: a spacefiller's copy grows as fast as the balance
    /// does, so its present cost would never be covered.
    copy_cost: f64,
    trial: Option<Trial>,
}

impl Policy {
    /// Creates the policy for cells that start in `sparse`.
    pub(super) fn new(generation: u64, population: f64) -> Self {
        Self {
            generation,
            budget: Budget::new(),
            ticks: 0.0,
            sparse_ticks: 0.0,
            window: Window { first_generation: generation, ticks: 0.0, length: MIN_SLICE },
            measurements: Vec::new(),
            lowest_cost: f64::INFINITY,
            lowest_population: population,
            is_falling: false,
            fraction: FRACTION_IF_THIN,
            copy_cost: f64::INFINITY,
            trial: None,
        }
    }

    /// Creates the policy for cells that start in `hashlife`. The `cost` of `sparse` is a guess, and
    /// the time that it would have taken to `load` them stands in for its time so far.
    pub(super) fn starting_in_hashlife(
        generation: u64,
        population: f64,
        cost: f64,
        load: f64,
    ) -> Self {
        let mut policy = Self { sparse_ticks: load, ..Self::new(generation, population) };
        policy.measurements.push(Measurement { generation, cost, ticks: load });
        policy.copied_to_hashlife(0.0);
        policy.hashlife_leads();
        policy
    }

    pub(super) fn sparse_ran(&mut self, ticks: f64, generation: u64) {
        self.generation = generation;
        self.ticks += ticks;
        self.sparse_ticks += ticks;
        self.window.ticks += ticks;
        if !self.is_falling {
            self.budget.allot(self.fraction, ticks);
        }
    }

    /// `unfinished` is all the time so far of the jump that is still under way.
    pub(super) fn hashlife_ran(&mut self, ticks: f64, unfinished: f64, generation: u64) {
        self.spend(ticks);
        let Some(trial) = &mut self.trial else { return };
        trial.ticks += ticks;
        trial.stretch.ticks += ticks;
        trial.generation = generation;
        trial.unfinished = unfinished;
        trial.lead = trial.lead.map(|lead| lead + ticks);
        if generation > self.generation {
            let saved = self.sparse_cost() * (generation - self.generation) as f64;
            // Savings from long ago must not keep the cells in a `hashlife` that has begun to lose.
            self.budget.credit_savings(saved * (1.0 + self.fraction), self.ticks);
            self.generation = generation;
        }
    }

    pub(super) fn hashlife_leads(&mut self) {
        if let Some(trial) = &mut self.trial {
            trial.lead = Some(0.0);
        }
    }

    pub(super) fn copied_to_hashlife(&mut self, ticks: f64) {
        self.spend(ticks.min(self.copy_cost));
        self.copy_cost = f64::INFINITY;
        self.trial = Some(Trial {
            first_generation: self.generation,
            generation: self.generation,
            unfinished: 0.0,
            ticks: 0.0,
            stretch: Stretch { first_generation: self.generation, ticks: 0.0 },
            pace: None,
            lead: None,
        });
    }

    pub(super) fn copied_to_sparse(&mut self, ticks: f64) {
        self.spend(ticks);
        // All tiles are awake at first. In a window as long as the copy, that counts for little.
        let length = ticks.max(MIN_SLICE);
        self.window = Window { first_generation: self.generation, ticks: 0.0, length };
        if let Some(trial) = &mut self.trial {
            trial.lead = None;
        }
    }

    /// Records that a copy failed, or that the trial was dropped after an edit or for lack of memory.
    pub(super) fn trial_ended(&mut self, ticks: f64) {
        self.spend(ticks);
        self.copy_cost = f64::INFINITY;
        self.trial = self.trial.filter(|trial| trial.lead.is_some());
        self.hashlife_leads();
    }

    fn spend(&mut self, ticks: f64) {
        self.ticks += ticks;
        self.budget.spend(ticks);
    }

    pub(super) fn next_action(&mut self, run: &Run<'_>) -> Action {
        if let Some(trial) = &mut self.trial {
            trial.take_pace();
        }
        match self.trial {
            Some(trial @ Trial { lead: Some(lead), .. }) => {
                self.while_hashlife_leads(trial, lead, run)
            }
            _ => self.while_sparse_leads(run),
        }
    }

    fn while_sparse_leads(&mut self, run: &Run<'_>) -> Action {
        // A slice is a whole number of visits, so it may end a little short of the window.
        let is_window_full = self.window.ticks >= 0.9 * self.window.length;
        if is_window_full && self.generation > self.window.first_generation {
            self.measure(run);
        }
        let available = self.available(run);
        let is_measured = self.measurements.last().is_some_and(|last| {
            last.generation == self.window.first_generation && self.sparse_ticks > 0.0
        });
        match self.trial {
            _ if !is_measured => {}
            Some(trial) if self.is_winning(trial, run) => return Action::HashLife(MAX_SLICE),
            _ if self.is_falling => {}
            Some(trial) if !self.should_restart(trial, run) => {
                // Slices grow with the run, so that a short run is not delayed by a long one.
                let total = self.fraction * self.sparse_ticks;
                let slice = (SLICE_FRACTION * total).clamp(MIN_SLICE, MAX_SLICE);
                if available >= slice {
                    return Action::HashLife(slice);
                }
                // A new trial starts at once, before an edit can waste its copy.
                if trial.ticks == 0.0 {
                    return Action::HashLife(available.max(MIN_SLICE));
                }
            }
            _ => {
                self.copy_cost = self.copy_cost.min(run.copy_cost());
                // Only the work ahead can be saved, so only that can justify a copy.
                let ahead = self.sparse_ticks_for(run.generations_expected);
                if available.min(ahead / 2.0) >= 2.0 * self.copy_cost + MIN_SLICE {
                    return Action::CopyToHashLife;
                }
            }
        }
        let rest_of_window = self.window.length - self.window.ticks;
        Action::Sparse(rest_of_window.clamp(MIN_SLICE, MAX_SLICE))
    }

    fn while_hashlife_leads(&self, trial: Trial, lead: f64, run: &Run<'_>) -> Action {
        let longest_slice = (SLICE_FRACTION * lead).max(MAX_SLICE);
        if self.is_retry_due(trial, lead, run) {
            return Action::CopyToSparse;
        }
        if self.is_winning(trial, run) {
            return Action::HashLife(longest_slice);
        }
        let available = self.available(run);
        if available > 0.0 {
            return Action::HashLife(available.clamp(MIN_SLICE, longest_slice));
        }
        // The cost of `sparse` is out of date, but the only way to learn it is to go back.
        let copy = run.copy_cost();
        let is_near_the_end =
            trial.pace.is_some_and(|(pace, _)| pace * run.generations_expected < copy);
        let min_lead = copy / FRACTION_IF_THIN;
        if lead < min_lead || is_near_the_end {
            return Action::HashLife((min_lead - lead).max(copy).max(MIN_SLICE));
        }
        Action::CopyToSparse
    }

    /// The time of the run at least doubles from one retry to the next.
    fn is_retry_due(&self, trial: Trial, lead: f64, run: &Run<'_>) -> bool {
        let Some((pace, _)) = trial.pace.filter(|_| 2.0 * lead > self.ticks) else { return false };
        let ahead = pace * run.generations_expected;
        lead.min(ahead) > LEAD_PER_RETRY * run.copy_cost().max(MIN_SLICE)
    }

    fn measure(&mut self, run: &Run<'_>) {
        let cost = self.window.ticks / (self.generation - self.window.first_generation) as f64;
        // A large soup keeps all its tiles awake for long, and only its population falls.
        let population = (run.population)();
        let is_dense = population > DENSE_CELLS_PER_TILE * (run.tiles)();
        let falling = if is_dense { FALLING_IF_DENSE } else { FALLING_IF_THIN };
        let is_cheaper = !self.measurements.is_empty() && cost < falling * self.lowest_cost;
        self.is_falling = is_cheaper || population < falling * self.lowest_population;
        self.fraction = if is_dense { FRACTION } else { FRACTION_IF_THIN };
        self.lowest_cost = self.lowest_cost.min(cost);
        self.lowest_population = self.lowest_population.min(population);

        let generation = self.generation;
        self.measurements.push(Measurement { generation, cost, ticks: self.sparse_ticks });
        let length = 1.5 * self.window.ticks;
        self.window = Window { first_generation: generation, ticks: 0.0, length };
    }

    /// Returns the balance plus the loan that the rest of the call allows.
    fn available(&self, run: &Run<'_>) -> f64 {
        let ahead = self.sparse_ticks_for(run.generations_asked);
        self.budget.balance()
            + (self.fraction * ahead.min(MAX_EXTRAPOLATION * self.sparse_ticks)).min(MAX_LOAN)
    }

    /// Returns the cost in `sparse` of so many more generations, if its cost goes on rising as it has.
    fn sparse_ticks_for(&self, generations: f64) -> f64 {
        let [first, .., last] = self.measurements[..] else {
            return self.sparse_cost() * generations;
        };
        // Its time so far is taken to follow a power of the age: 1 for an oscillator, 2 for a gun,
        // and 3 for a breeder.
        let age = (last.generation - first.generation) as f64;
        let power = (last.cost * age / (last.ticks - first.ticks)).clamp(1.0, 3.0);
        last.cost * age / power * ((1.0 + generations / age).powf(power) - 1.0)
    }

    /// Returns whether `hashlife` would reach the end first, if it kept its last pace against `sparse`.
    fn is_winning(&self, trial: Trial, run: &Run<'_>) -> bool {
        let Some((pace, from)) = trial.pace else { return false };
        let middle = from.midpoint(trial.generation);
        let sparse_cost_then = self.measured_after(middle).map_or(0.0, |then| then.cost);
        let ahead = run.generations_expected;
        let own_distance = ahead + (self.generation - trial.generation) as f64;
        let margin = if trial.lead.is_some() { 1.0 } else { CLEAR_WIN };

        // A jump's speed is unknown until it ends, and it is at most as long as all earlier jumps
        // together. `hashlife` has lost once the jump has taken twice the ticks that `sparse` would
        // need. The factor of two allows for growth.
        let jump = own_distance.min((trial.generation - trial.first_generation) as f64);
        let is_overdue = trial.unfinished > 2.0 * self.sparse_cost() * jump;
        margin * pace * own_distance < sparse_cost_then * ahead && !is_overdue
    }

    /// Returns whether the trial has yet to cross so much past activity that it is cheaper to start a
    /// new one from the present cells.
    fn should_restart(&self, trial: Trial, run: &Run<'_>) -> bool {
        let earlier = self.measurements.iter().rfind(|then| then.generation <= trial.generation);
        let (Some(earlier), Some(last)) = (earlier, self.measurements.last()) else { return false };
        let at_present_cost = last.cost * (last.generation - earlier.generation) as f64;
        last.ticks - earlier.ticks - at_present_cost > trial.ticks + run.copy_cost()
    }

    /// Returns the measurement that covers `generation`, or else the last.
    fn measured_after(&self, generation: u64) -> Option<&Measurement> {
        let covering = self.measurements.iter().find(|then| then.generation >= generation);
        covering.or(self.measurements.last())
    }

    fn sparse_cost(&self) -> f64 {
        self.measurements.last().map_or(0.0, |last| last.cost)
    }
}
