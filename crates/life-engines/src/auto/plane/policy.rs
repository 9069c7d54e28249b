//! Chooses between `sparse` and `hashlife` on the plane.
//!
//! Neither engine is always faster, and the cells alone do not show which will be. The cost per
//! generation of `sparse` can be measured in a few milliseconds. `hashlife` starts slower, and then
//! either speeds up without bound or never does. So `sparse` runs first, and `hashlife` gets a copy
//! of the cells for a *trial*. The engine that has reached the later generation is the *leader*.
//!
//! A trial keeps its generation and its cache from one time slice to the next, so its slices add up
//! to one run. It gets a slice if its last jumps were faster than `sparse` was over the same
//! generations, or if the [budget](crate::auto::budget) covers a slice. The budget may borrow
//! against the work that `sparse` would need for the rest of the call.
//!
//! No trial runs while activity is falling: `hashlife` is slowest on a chaotic pattern, and fastest
//! on the *ash* (the static and periodic debris) that it leaves behind. All costs are in ticks of
//! about a millisecond. The constants were tuned with the `compare auto-range` benchmark.

use crate::auto::budget::{Budget, CLEAR_WIN, FRACTION};

/// Fraction of stepping work that may be spent on `hashlife` trials if the pattern has low density.
/// Such patterns are mostly engineered constructions and spaceships, on which `hashlife` eventually
/// wins, so a long trial is worthwhile. Dense patterns are mostly chaotic.
const FRACTION_IF_THIN: f64 = 0.4;

/// Live cells per tile above which a pattern counts as dense. Engineered patterns and settled
/// debris have up to 35, and persistently chaotic patterns have over 100.
const DENSE_CELLS_PER_TILE: f64 = 64.0;

/// Limit on the predicted future work that a trial may borrow against, as a multiple of the work
/// that `sparse` has done so far. A lower value delays `hashlife` even when `sparse` is far too
/// slow. A higher value lets a random pattern that soon settles borrow against work that never
/// happens.
const MAX_EXTRAPOLATION: f64 = 12.0;

/// Maximum time that a trial may borrow, in ticks. This bounds the time wasted if the caller
/// requests a distant generation and then cancels early.
const MAX_LOAN: f64 = 2000.0;

/// Minimum and maximum length of a time slice, in ticks. The visible generation does not advance
/// during a trial's slice, so slices should be short. But each slice must descend the quadtree
/// again to resume its jump, so they cannot be too short.
const MIN_SLICE: f64 = 0.5;
const MAX_SLICE: f64 = 16.0;

/// Fraction of the `hashlife` trial's total budget that is used per time slice. Short calls to
/// `advance` can borrow almost nothing, so they could not afford longer slices.
const SLICE_FRACTION: f64 = 0.25;

/// Activity counts as falling if the population, or the cost of a generation, is below this
/// fraction of its lowest value so far. Noise is about 1%. Dense patterns have the more sensitive
/// threshold because they can decay slowly for a long time, whereas a low-density pattern that
/// decays slowly has almost settled already.
const FALLING_IF_DENSE: f64 = 0.97;
const FALLING_IF_THIN: f64 = 0.93;

/// Time that `hashlife` leads before `sparse` is retried, as a multiple of the cost of copying the
/// cells. `sparse` is retried even while `hashlife` is winning, because activity may have fallen.
/// The copy, and an equally long run of `sparse`, add about 6% overhead.
const LEAD_PER_RETRY: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Run the engine that the variant names for this many ticks.
    Sparse(f64),
    HashLife(f64),
    /// Start a new `hashlife` trial from the current cells.
    CopyToHashLife,
    /// Give `sparse` the lead, and keep `hashlife` as a trial.
    CopyToSparse,
}

/// The information about the current run that the policy needs to choose an action.
pub(super) struct Run<'a> {
    /// Number of generations remaining in the current call.
    pub(super) generations_asked: f64,
    /// `generations_asked` plus the generations that earlier calls have run, on the assumption that
    /// the caller will run as many again.
    pub(super) generations_expected: f64,
    /// Counts the live cells. This callback and `tiles` can be slow, so they are called rarely.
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

/// The measured speed of `sparse` over the window that ends at `generation`.
#[derive(Clone, Copy, Debug)]
struct Measurement {
    generation: u64,
    /// The cost of one generation.
    cost: f64,
    /// Total time that `sparse` had taken when it reached `generation`.
    ticks: f64,
}

/// The current measurement window: the `ticks` that `sparse` has run since its last measurement,
/// and the `length` in ticks at which the next measurement is taken.
#[derive(Clone, Copy, Debug)]
struct Window {
    first_generation: u64,
    ticks: f64,
    length: f64,
}

/// The time that `hashlife` has run since its speed was last measured, and its generation at that
/// point.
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
    /// Time spent on the current, unfinished jump.
    unfinished: f64,
    /// Total time that the trial has run, which a restart would waste.
    ticks: f64,
    stretch: Stretch,
    /// The cost per generation of the most recently finished jumps, and the generation at which
    /// they began.
    pace: Option<(f64, u64)>,
    /// Time since `hashlife` became the leader, or `None` while `sparse` leads.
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
    /// Total time so far. `sparse_ticks` is the part that was spent in `sparse`.
    ticks: f64,
    sparse_ticks: f64,
    window: Window,
    /// Speed measurements of `sparse`, oldest first. Each window is longer than the previous one,
    /// so the list stays short.
    measurements: Vec<Measurement>,
    lowest_cost: f64,
    lowest_population: f64,
    is_falling: bool,
    fraction: f64,
    /// The lowest estimated cost, in ticks, of copying the cells to `hashlife` since a trial was
    /// first considered. The budget is charged no more than this. For a pattern that fills the
    /// plane, the cost of the copy grows as fast as the balance, so the balance would never cover
    /// its current cost.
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

    /// Creates the policy for cells that start in `hashlife`. `cost` is the estimated cost of a
    /// generation in `sparse`. `load` is the estimated time to load the cells into `sparse`, and is
    /// used as that engine's running time so far.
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

    /// Records that `hashlife` ran for `ticks` and reached `generation`. `unfinished` is the total
    /// time spent on the jump that is still in progress.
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
            // Cap the balance, so that old savings cannot keep `hashlife` in the lead after it has
            // become the slower engine.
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
        // After a copy, every tile is awake, which makes `sparse` look slow. A measurement window
        // as long as the copy makes that effect small.
        let length = ticks.max(MIN_SLICE);
        self.window = Window { first_generation: self.generation, ticks: 0.0, length };
        if let Some(trial) = &mut self.trial {
            trial.lead = None;
        }
    }

    /// Records that a copy failed, or that the trial was dropped after an edit or for lack of
    /// memory.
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
        // A slice is a whole number of tile visits, so it may end slightly short of the window's
        // length.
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
                // Slices grow with the time so far, so that a short run is not delayed by a long
                // slice.
                let total = self.fraction * self.sparse_ticks;
                let slice = (SLICE_FRACTION * total).clamp(MIN_SLICE, MAX_SLICE);
                if available >= slice {
                    return Action::HashLife(slice);
                }
                // Run a new trial immediately, before an edit can invalidate the cells that were
                // copied to it.
                if trial.ticks == 0.0 {
                    return Action::HashLife(available.max(MIN_SLICE));
                }
            }
            _ => {
                self.copy_cost = self.copy_cost.min(run.copy_cost());
                // `hashlife` can only save future work, so the copy must be cheap compared with the
                // work that remains.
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
        // The measured cost of `sparse` is out of date, and the only way to update it is to switch
        // back. Do so only if the copy is worth its cost.
        let copy = run.copy_cost();
        let is_near_the_end =
            trial.pace.is_some_and(|(pace, _)| pace * run.generations_expected < copy);
        let min_lead = copy / FRACTION_IF_THIN;
        if lead < min_lead || is_near_the_end {
            return Action::HashLife((min_lead - lead).max(copy).max(MIN_SLICE));
        }
        Action::CopyToSparse
    }

    /// Returns `true` if `sparse` should be tried again while `hashlife` leads. The total running
    /// time at least doubles between retries.
    fn is_retry_due(&self, trial: Trial, lead: f64, run: &Run<'_>) -> bool {
        let Some((pace, _)) = trial.pace.filter(|_| 2.0 * lead > self.ticks) else { return false };
        let ahead = pace * run.generations_expected;
        lead.min(ahead) > LEAD_PER_RETRY * run.copy_cost().max(MIN_SLICE)
    }

    fn measure(&mut self, run: &Run<'_>) {
        let cost = self.window.ticks / (self.generation - self.window.first_generation) as f64;
        // Track the population as well as the cost: a large random pattern keeps all its tiles
        // awake for a long time, while its population is already falling.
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

    /// Returns the ticks available for a trial: the budget's balance, plus the amount that may be
    /// borrowed against the predicted work in the rest of the call.
    fn available(&self, run: &Run<'_>) -> f64 {
        let ahead = self.sparse_ticks_for(run.generations_asked);
        self.budget.balance()
            + (self.fraction * ahead.min(MAX_EXTRAPOLATION * self.sparse_ticks)).min(MAX_LOAN)
    }

    /// Returns the predicted cost of `generations` more generations in `sparse`, extrapolating the
    /// growth of its cost so far.
    fn sparse_ticks_for(&self, generations: f64) -> f64 {
        let [first, .., last] = self.measurements[..] else {
            return self.sparse_cost() * generations;
        };
        // Model the total time as a power of the number of generations. The exponent is 1 for a
        // constant population (an oscillator), 2 for linear growth (a gun), and 3 for quadratic
        // growth (a breeder).
        let age = (last.generation - first.generation) as f64;
        let power = (last.cost * age / (last.ticks - first.ticks)).clamp(1.0, 3.0);
        last.cost * age / power * ((1.0 + generations / age).powf(power) - 1.0)
    }

    /// Returns `true` if `hashlife` would reach the expected last generation before `sparse`,
    /// assuming that their relative speed stays as last measured.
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

    /// Returns `true` if restarting the trial from the current cells is cheaper than letting it
    /// catch up through generations that were much more active than the current one.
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
