//! Chooses between the `sparse` and `hashlife` engines on the unbounded plane.
//!
//! Neither engine is always faster, and the cells alone do not show which will be. The cost per
//! generation of `sparse` can be measured in a few milliseconds. `hashlife` starts slower, and then
//! either speeds up without bound or never does. So `sparse` runs first, and `hashlife` gets a copy
//! of the cells for a *trial*. The engine that has reached the later generation is the *leader*.
//!
//! The two engines take turns to run, in short time slices. A trial keeps its generation and its
//! cache between turns, so its slices add up to one run. `hashlife` advances in *jumps* of many
//! generations. The trial gets a slice if its last jumps were faster than `sparse` was over the
//! same generations.
//!
//! Otherwise, the slice must be paid for from the [budget](crate::auto::budget), which limits the
//! time spent on choosing an engine. A trial may *borrow*, by overdrawing the budget. The loan is
//! at most a fraction of the work that `sparse` would need to finish the `advance` call.
//!
//! No trial runs while the pattern's activity is falling: `hashlife` is slowest on a chaotic
//! pattern, and fastest on the static and periodic debris that the chaos leaves behind. All costs
//! are in *ticks* (estimated milliseconds of work). The constants were tuned with the
//! `compare auto-range` benchmark.

use crate::auto::budget::{Budget, CLEAR_WIN, FRACTION};

/// Extra time that may be spent on trying `hashlife` on a low-density pattern, as a fraction of the
/// time spent advancing the pattern.
///
/// Such patterns are mostly engineered constructions and spaceships. `hashlife` eventually wins on
/// these, so a long trial is worthwhile. Dense patterns are mostly chaotic, and get the smaller
/// [`FRACTION`].
const FRACTION_IF_THIN: f64 = 0.4;

/// Average number of live cells per 24×24 tile above which a pattern counts as dense. Engineered
/// patterns and settled debris have up to 35, and persistently chaotic patterns have over 100.
const DENSE_CELLS_PER_TILE: f64 = 64.0;

/// Upper limit on the predicted remaining work of `sparse`, as a multiple of its work so far.
///
/// The prediction determines how much extra time may be spent on trying `hashlife`. A lower limit
/// would delay `hashlife` even when `sparse` is far too slow. A higher limit would waste time on a
/// random pattern that soon settles, because the predicted work never happens.
const MAX_EXTRAPOLATION: f64 = 12.0;

/// Maximum overdraft on the time budget for trying `hashlife`, in estimated milliseconds.
///
/// The permitted overdraft grows with the number of generations that the caller requests. This cap
/// limits the time wasted if the caller requests very many and then cancels early.
const MAX_LOAN: f64 = 2000.0;

/// Minimum length of a time slice, in estimated milliseconds. `sparse` and `hashlife` take turns to
/// run for one slice. Shorter slices would be wasteful, because `hashlife` begins each one by
/// descending its quadtree to where it stopped.
const MIN_SLICE: f64 = 0.5;

/// Maximum time for which `sparse` or `hashlife` normally runs in one turn, in estimated
/// milliseconds. Turns are kept short because the caller sees no progress while `hashlife` is
/// catching up with `sparse`.
const MAX_SLICE: f64 = 16.0;

/// Length of one turn of `hashlife`, as a fraction of all the time allotted to it so far.
///
/// A turn must fit in the time budget for trying `hashlife`, plus an overdraft. The overdraft is
/// tiny if each `advance` call requests only a few generations, so longer turns would not fit.
const SLICE_FRACTION: f64 = 0.25;

/// Threshold for detecting that a dense pattern is dying down, in which case `hashlife` is not
/// tried. The population or the cost per generation must fall below this fraction of its previous
/// minimum.
///
/// A dense pattern can decay slowly for a long time, so even a 3% fall counts. That is still more
/// than the measurement noise of about 1%. `FALLING_IF_THIN` requires a larger fall, because a
/// low-density pattern that decays slowly has almost settled already.
const FALLING_IF_DENSE: f64 = 0.97;
const FALLING_IF_THIN: f64 = 0.93;

/// How long `hashlife` runs as the main engine before `sparse` is tried again. The unit is the time
/// needed to copy the cells from one engine to the other.
///
/// `sparse` is retried even if `hashlife` seems faster, because the pattern may have become quieter
/// since `sparse` was measured. A retry costs one copy and an equally long run of `sparse`, so the
/// overhead is 2/32, or about 6%.
const LEAD_PER_RETRY: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Run `sparse` for this many estimated milliseconds.
    Sparse(f64),
    /// Run `hashlife` for this many estimated milliseconds.
    HashLife(f64),
    /// Copy the current cells to `hashlife`, to find out whether it is faster than `sparse`.
    CopyToHashLife,
    /// Copy the cells to `sparse` and make it the main engine. `hashlife` keeps its state, so it
    /// can overtake `sparse` again later.
    CopyToSparse,
}

/// The information about the current run that the policy needs to choose an action.
pub(super) struct Run<'a> {
    /// Number of generations remaining in the current call to `advance`.
    pub(super) generations_asked: f64,
    /// Predicted number of generations still to run, including future calls to `advance`. The
    /// future calls are assumed to run as many generations in total as the earlier calls did.
    pub(super) generations_expected: f64,
    /// Counts the live cells. This callback and `tiles` can be slow, so they are called rarely.
    pub(super) population: &'a dyn Fn() -> f64,
    /// Returns the number of tiles (24×24 blocks of cells) that `sparse` needs for the pattern.
    /// This is an estimate while the cells are in `hashlife`.
    pub(super) tiles: &'a dyn Fn() -> f64,
    /// The cost of copying one tile between `sparse` and `hashlife`, in estimated milliseconds.
    pub(super) tile_copy: f64,
}

impl Run<'_> {
    fn copy_cost(&self) -> f64 {
        (self.tiles)() * self.tile_copy
    }
}

/// The speed of `sparse`, measured over an interval that ends at `generation`.
#[derive(Clone, Copy, Debug)]
struct Measurement {
    generation: u64,
    /// The mean cost of one generation, in estimated milliseconds.
    cost: f64,
    /// Total time that `sparse` had run when it reached `generation`, in the same unit as `cost`.
    ticks: f64,
}

/// The interval over which the speed of `sparse` is currently being measured. `ticks` is the work
/// done since `first_generation`, in estimated milliseconds. The interval ends when `ticks` reaches
/// about `length`.
#[derive(Clone, Copy, Debug)]
struct Window {
    first_generation: u64,
    ticks: f64,
    length: f64,
}

/// The interval over which the speed of `hashlife` is currently being measured. `ticks` is the work
/// done since `first_generation`, in estimated milliseconds.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first_generation: u64,
    ticks: f64,
}

/// The progress and speed of `hashlife` since the cells were copied to it. Work is measured in
/// ticks (estimated milliseconds).
#[derive(Clone, Copy, Debug)]
struct Trial {
    first_generation: u64,
    generation: u64,
    /// Ticks spent on the jump that is still in progress. `hashlife` advances in jumps of many
    /// generations.
    unfinished: f64,
    /// Total ticks that `hashlife` has spent since the copy. This work is lost if `hashlife` is
    /// restarted with a newer copy of the cells.
    ticks: f64,
    stretch: Stretch,
    /// The last measured speed in ticks per generation, and the generation at which that
    /// measurement began. `None` until `hashlife` has finished its first jump.
    pace: Option<(f64, u64)>,
    /// Ticks spent since `hashlife` overtook `sparse` and became the main engine, or `None` while
    /// `sparse` is the main engine.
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
    /// The latest generation that either engine has reached.
    generation: u64,
    budget: Budget,
    /// Total work so far, in ticks (estimated milliseconds). `sparse_ticks` is the part that
    /// `sparse` did.
    ticks: f64,
    sparse_ticks: f64,
    window: Window,
    /// Speed measurements of `sparse`, oldest first. Each one spans more work than the previous
    /// one, so the list stays short.
    measurements: Vec<Measurement>,
    lowest_cost: f64,
    lowest_population: f64,
    is_falling: bool,
    fraction: f64,
    /// Ticks to deduct from `budget` for the next copy of the cells to `hashlife`.
    ///
    /// The copy waits until the budget can afford it, and this is the lowest cost estimated during
    /// that wait. Using the latest estimate could make the wait endless: if the pattern fills the
    /// plane, the cost of copying it grows as fast as the budget does.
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

    /// Creates the policy for cells that start in `hashlife`.
    ///
    /// `sparse` has not been measured, so the caller supplies two estimates for it, in
    /// milliseconds. `cost` is the time for one generation. `load` is the time to load the cells,
    /// and is recorded as the work that `sparse` has done so far.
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

    /// Records that `hashlife` ran for `ticks` estimated milliseconds and reached `generation`.
    ///
    /// `hashlife` advances in jumps of many generations, and may have paused in the middle of one.
    /// `unfinished` is the total time spent on that jump so far.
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
            // Credit the budget with the work that `sparse` was spared. Cap the balance at the
            // total work so far, so that old savings cannot keep paying for `hashlife` after it has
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
        // Just after a copy, `sparse` is unusually slow, because it steps even the regions that
        // have settled. Measure it for as long as the copy took, so that this slow start has little
        // effect on the result.
        let length = ticks.max(MIN_SLICE);
        self.window = Window { first_generation: self.generation, ticks: 0.0, length };
        if let Some(trial) = &mut self.trial {
            trial.lead = None;
        }
    }

    /// Records that an attempt to use the other engine has ended. Either copying the cells failed,
    /// or the trial run of `hashlife` was dropped after an edit or for lack of memory. `ticks` is
    /// the time wasted on copying. If `hashlife` is the main engine, it remains so.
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
        // `self.window` is the interval over which `sparse` is being timed. Treat it as complete at
        // 90% of its length, because `sparse` works in whole tiles and may stop slightly early.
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
                // Make the time slice of `hashlife` proportional to the work done so far, so that a
                // short run is not delayed by a long slice.
                let total = self.fraction * self.sparse_ticks;
                let slice = (SLICE_FRACTION * total).clamp(MIN_SLICE, MAX_SLICE);
                if available >= slice {
                    return Action::HashLife(slice);
                }
                // If `hashlife` has only just received the cells, run it now even if that exceeds
                // the budget. If it waited, the caller might edit the cells, and the copy would be
                // wasted.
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
        // `hashlife` has used up its budget, so the cells should be copied back to `sparse`. But
        // the copy may gain nothing, because the last measurement of `sparse` is out of date. So
        // stay in `hashlife` until it has run for much longer than the copy would take. Also stay
        // if finishing the run is quicker than copying.
        let copy = run.copy_cost();
        let is_near_the_end =
            trial.pace.is_some_and(|(pace, _)| pace * run.generations_expected < copy);
        let min_lead = copy / FRACTION_IF_THIN;
        if lead < min_lead || is_near_the_end {
            return Action::HashLife((min_lead - lead).max(copy).max(MIN_SLICE));
        }
        Action::CopyToSparse
    }

    /// Returns `true` if it is time to switch from `hashlife` back to `sparse`, to measure `sparse`
    /// again. `lead` is the work done since `hashlife` took over. The total work at least doubles
    /// between such retries.
    fn is_retry_due(&self, trial: Trial, lead: f64, run: &Run<'_>) -> bool {
        let Some((pace, _)) = trial.pace.filter(|_| 2.0 * lead > self.ticks) else { return false };
        let ahead = pace * run.generations_expected;
        lead.min(ahead) > LEAD_PER_RETRY * run.copy_cost().max(MIN_SLICE)
    }

    fn measure(&mut self, run: &Run<'_>) {
        let cost = self.window.ticks / (self.generation - self.window.first_generation) as f64;
        // Use the population as well as the cost to detect that the pattern is dying down. In a
        // large random pattern every tile keeps changing for a long time, so the cost stays level
        // while the population is already falling.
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

    /// Returns how much time may be spent on trying `hashlife`, in estimated milliseconds.
    ///
    /// This is the budget's balance plus an overdraft. The overdraft is a fraction of the time that
    /// `sparse` would need to finish the current `advance` call, up to a limit.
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

    /// Returns `true` if `hashlife` would finish the remaining generations sooner than `sparse`,
    /// assuming that their relative speed stays as last measured.
    fn is_winning(&self, trial: Trial, run: &Run<'_>) -> bool {
        let Some((pace, from)) = trial.pace else { return false };
        let middle = from.midpoint(trial.generation);
        let sparse_cost_then = self.measured_after(middle).map_or(0.0, |then| then.cost);
        let ahead = run.generations_expected;
        let own_distance = ahead + (self.generation - trial.generation) as f64;
        let margin = if trial.lead.is_some() { 1.0 } else { CLEAR_WIN };

        // `hashlife` advances in jumps of many generations, and `pace` covers only finished jumps.
        // So also check the unfinished jump. It is overdue once it has taken twice as long as
        // `sparse` would, which leaves a margin for growth of the pattern. `jump` is an upper bound
        // on its length: a jump never covers more generations than all earlier jumps together.
        let jump = own_distance.min((trial.generation - trial.first_generation) as f64);
        let is_overdue = trial.unfinished > 2.0 * self.sparse_cost() * jump;
        margin * pace * own_distance < sparse_cost_then * ahead && !is_overdue
    }

    /// Returns `true` if `hashlife`, which lags behind `sparse`, should restart from the current
    /// cells of `sparse`.
    ///
    /// A restart lets `hashlife` skip the generations in between, which helps if they were
    /// unusually expensive. The saving is estimated as their actual cost in `sparse`, minus their
    /// cost at its current speed. This must exceed the cost of copying the cells plus the discarded
    /// work of `hashlife`.
    fn should_restart(&self, trial: Trial, run: &Run<'_>) -> bool {
        let earlier = self.measurements.iter().rfind(|then| then.generation <= trial.generation);
        let (Some(earlier), Some(last)) = (earlier, self.measurements.last()) else { return false };
        let at_present_cost = last.cost * (last.generation - earlier.generation) as f64;
        last.ticks - earlier.ticks - at_present_cost > trial.ticks + run.copy_cost()
    }

    /// Returns the speed measurement of `sparse` whose interval includes `generation`, or the
    /// latest measurement if they all end earlier.
    fn measured_after(&self, generation: u64) -> Option<&Measurement> {
        let covering = self.measurements.iter().find(|then| then.generation >= generation);
        covering.or(self.measurements.last())
    }

    fn sparse_cost(&self) -> f64 {
        self.measurements.last().map_or(0.0, |last| last.cost)
    }
}
