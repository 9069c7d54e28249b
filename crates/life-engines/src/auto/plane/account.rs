//! Whose turn it is on the plane, and why.
//!
//! Neither engine always wins, and looking at the cells is only a guess. `sparse` has a cost per
//! generation that a few milliseconds reveal. `hashlife` starts slower, and then either speeds up
//! without bound or never does. So `sparse` runs first, and `hashlife` gets a copy of the cells to
//! *challenge* it with. Whichever has reached the later generation *leads*.
//!
//! The challenger keeps its own generation and all that it remembers from one turn to the next. So
//! its turns add up to one run, and the cells need not be copied again. It gets a turn if
//!
//! - it is *winning*: its last jumps were quicker than `sparse` was over the same generations, or
//! - the account can pay. That holds a share of the time that `sparse` has taken, and an advance on
//!   the time that it would still take.
//!
//! So a `hashlife` that never wins adds about that share to a run, and one that is far quicker soon
//! has all the time. While the cells calm down, nothing is paid: `hashlife` is at its worst on chaos,
//! and at its best on the ash that follows.
//!
//! Every time and every *cost* here is in ticks. Each constant was set by `compare auto-range`.

/// The *share*: what `hashlife` may add to the time of `sparse`. Steady chaos pays all of it, and a
/// pattern on which `hashlife` is slow to warm up takes up to 1 + 1 / share times as long as need be.
/// Thin cells are mostly machines and ships, on which it wins in the end. Dense cells are mostly chaos.
const SHARE_IF_THIN: f64 = 0.4;
const SHARE_IF_DENSE: f64 = 0.125;

/// Machines and ash have up to 35 live cells for each tile, and chaos that lasts has over 100.
const DENSE_CELLS_PER_TILE: f64 = 64.0;

/// `sparse` is believed to go on for this many times its time so far, at most. With less, even a
/// hopeless `sparse` holds `hashlife` back. With more, a soup pays in advance for time it never takes.
const FORESIGHT: f64 = 12.0;

/// The most that is paid in advance. A caller may name a far target and stop long before it, and has
/// then waited this long for nothing.
const MAX_ADVANCE: f64 = 2000.0;

/// What the account starts with. It lets a small pattern be copied at once, while that is cheap,
/// and is too short for anyone to wait for.
const OPENING_BALANCE: f64 = 3.0;

/// The longest turn of a challenger, during which the cells stand still. Each turn starts by finding
/// its place in the jump again, so much shorter turns would waste their time.
const CHALLENGER_TURN: f64 = 16.0;

/// A challenger's turn is this part of all that it has earned. Short calls get almost no advance, so
/// with turns as long as its earnings, it could not pay for a second one.
const TURN_OF_EARNINGS: f64 = 0.25;

/// The shortest turn of either engine, which also measures `sparse` for the first time.
const SHORTEST_TURN: f64 = 0.5;

/// Cells are calming down if their number, or the cost of a generation, is below this share of its
/// lowest so far. A soup loses over 10% between two measurements, and noise is about 1%.
const CALMING: f64 = 0.97;

/// If a generation now costs less than this share of those that the challenger has yet to go
/// through, it skips them, and starts again from the present cells.
const CALMED: f64 = 0.5;

/// A challenger must be this many times as quick to count as winning, since the costs are only right
/// to about this factor.
const CLEAR_WIN: f64 = 1.3;

/// The cells leave a losing `hashlife` once it has led for this many times what the copy takes. So
/// copies that turn out to be mistakes add at most the inverse of this.
const LEAD_PER_COPY: f64 = 4.0;

/// The pattern may calm down, so `sparse` is tried again even while `hashlife` wins. `hashlife`
/// must first lead for this many times the ticks of one copy. The copy, and a run of `sparse` as
/// long as it, add about 6%.
const LEAD_PER_RETRIAL: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    /// The engine runs for so many ticks.
    Sparse(f64),
    HashLife(f64),
    /// A new challenger is made from the present cells.
    CopyToHashLife,
    /// `sparse` takes the lead, and `hashlife` becomes its challenger.
    CopyToSparse,
}

/// What the account may ask of the run. The last three are slow, so it asks them seldom.
pub(super) trait Run {
    /// The generations to the end of the call.
    fn generations_asked(&self) -> f64;
    /// The generations left in this call, plus those that earlier calls have run. A caller who has
    /// run that many will probably run as many more.
    fn generations_expected(&self) -> f64;
    fn population(&self) -> f64;
    /// The tiles that the cells take in `sparse`.
    fn tiles(&self) -> f64;
    /// What it takes to copy the cells to the other engine.
    fn copy_cost(&self) -> f64;
}

/// The speed of `sparse` in the generations that end at `generation`.
#[derive(Clone, Copy, Debug)]
struct Measurement {
    generation: u64,
    /// Of one generation.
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

/// How `hashlife` is doing.
#[derive(Clone, Copy, Debug)]
struct Trial {
    first_generation: u64,
    generation: u64,
    /// The time that has gone into the jump that is under way.
    unfinished: f64,
    stretch: Stretch,
    /// What a generation cost in the jumps that ended last, and where those began.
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
pub(super) struct Account {
    /// The generation of the leader.
    generation: u64,
    /// What is left for `hashlife`, without the advance. It is negative while that is in use.
    balance: f64,
    /// All the time so far, and that of `sparse` alone.
    ticks: f64,
    sparse_ticks: f64,
    window: Window,
    /// The oldest first. Each window is longer than the last, so there are few.
    measurements: Vec<Measurement>,
    lowest_cost: f64,
    lowest_population: f64,
    is_calming: bool,
    share: f64,
    /// The lowest estimate, in ticks, of a copy to `hashlife` since one was first wanted. The
    /// account is charged no more than this: a spacefiller's copy grows as fast as the balance
    /// does, so its present cost could never be paid.
    price: f64,
    trial: Option<Trial>,
}

impl Account {
    /// For cells that start in `sparse`.
    pub(super) fn new(generation: u64) -> Self {
        Self {
            generation,
            balance: OPENING_BALANCE,
            ticks: 0.0,
            sparse_ticks: 0.0,
            window: Window { first_generation: generation, ticks: 0.0, length: SHORTEST_TURN },
            measurements: Vec::new(),
            lowest_cost: f64::INFINITY,
            lowest_population: f64::INFINITY,
            is_calming: false,
            share: SHARE_IF_THIN,
            price: f64::INFINITY,
            trial: None,
        }
    }

    /// For cells that start in `hashlife`. `sparse` is not timed, so its `cost` is a guess, and the
    /// time that it would have taken to `load` them stands in for its time so far.
    pub(super) fn starting_in_hashlife(generation: u64, cost: f64, load: f64) -> Self {
        let mut account = Self { sparse_ticks: load, ..Self::new(generation) };
        account.measurements.push(Measurement { generation, cost, ticks: load });
        account.copied_to_hashlife(0.0);
        account.hashlife_leads();
        account
    }

    pub(super) fn sparse_ran(&mut self, ticks: f64, generation: u64) {
        self.generation = generation;
        self.ticks += ticks;
        self.sparse_ticks += ticks;
        self.window.ticks += ticks;
        if !self.is_calming {
            self.balance += self.share * ticks;
        }
    }

    /// `unfinished` is all the time so far of the jump that is still under way.
    pub(super) fn hashlife_ran(&mut self, ticks: f64, unfinished: f64, generation: u64) {
        self.spend(ticks);
        let Some(trial) = &mut self.trial else { return };
        trial.stretch.ticks += ticks;
        trial.generation = generation;
        trial.unfinished = unfinished;
        trial.lead = trial.lead.map(|lead| lead + ticks);
        if generation > self.generation {
            let saved = self.sparse_cost() * (generation - self.generation) as f64;
            // Savings from long ago must not keep the cells in a `hashlife` that has begun to lose.
            self.balance = (self.balance + saved * (1.0 + self.share)).min(self.ticks);
            self.generation = generation;
        }
    }

    pub(super) fn hashlife_leads(&mut self) {
        if let Some(trial) = &mut self.trial {
            trial.lead = Some(0.0);
        }
    }

    pub(super) fn copied_to_hashlife(&mut self, ticks: f64) {
        self.spend(ticks.min(self.price));
        self.price = f64::INFINITY;
        self.trial = Some(Trial {
            first_generation: self.generation,
            generation: self.generation,
            unfinished: 0.0,
            stretch: Stretch { first_generation: self.generation, ticks: 0.0 },
            pace: None,
            lead: None,
        });
    }

    pub(super) fn copied_to_sparse(&mut self, ticks: f64) {
        self.spend(ticks);
        // All tiles are awake at first. In a window as long as the copy, that counts for little.
        let length = ticks.max(SHORTEST_TURN);
        self.window = Window { first_generation: self.generation, ticks: 0.0, length };
        if let Some(trial) = &mut self.trial {
            trial.lead = None;
        }
    }

    /// A copy has failed, or the challenger was dropped after an edit or for lack of memory.
    pub(super) fn lost(&mut self, ticks: f64) {
        self.spend(ticks);
        self.price = f64::INFINITY;
        self.trial = self.trial.filter(|trial| trial.lead.is_some());
        self.hashlife_leads();
    }

    fn spend(&mut self, ticks: f64) {
        self.ticks += ticks;
        self.balance -= ticks;
    }

    pub(super) fn next_turn(&mut self, run: &impl Run) -> Turn {
        if let Some(trial) = &mut self.trial {
            trial.take_pace();
        }
        match self.trial {
            Some(trial @ Trial { lead: Some(lead), .. }) => {
                self.turn_after_hashlife(trial, lead, run)
            }
            _ => self.turn_while_sparse_leads(run),
        }
    }

    fn turn_while_sparse_leads(&mut self, run: &impl Run) -> Turn {
        // A turn is a whole number of visits, so it may end a little short of the window.
        let is_window_full = self.window.ticks >= 0.9 * self.window.length;
        if is_window_full && self.generation > self.window.first_generation {
            self.measure(run);
        }
        let funds = self.funds(run);
        let is_measured = self.measurements.last().is_some_and(|last| {
            last.generation == self.window.first_generation && self.sparse_ticks > 0.0
        });
        match self.trial {
            _ if !is_measured => {}
            Some(trial) if self.is_winning(trial, run) => return Turn::HashLife(CHALLENGER_TURN),
            _ if self.is_calming => {}
            Some(trial) if !self.has_calmed_since(trial.generation) => {
                // Turns grow with the run, so that a short run is not held up by a long turn.
                let earned = self.share * self.sparse_ticks;
                let turn = (TURN_OF_EARNINGS * earned).clamp(SHORTEST_TURN, CHALLENGER_TURN);
                if funds >= turn {
                    return Turn::HashLife(turn);
                }
            }
            _ => {
                self.price = self.price.min(run.copy_cost());
                // What is past cannot be saved, so only the time ahead can make a copy worth it.
                let ahead = self.sparse_ticks_for(run.generations_expected());
                if funds.min(ahead / 2.0) >= 2.0 * self.price + SHORTEST_TURN {
                    return Turn::CopyToHashLife;
                }
            }
        }
        let rest_of_window = self.window.length - self.window.ticks;
        Turn::Sparse(rest_of_window.clamp(SHORTEST_TURN, CHALLENGER_TURN))
    }

    fn turn_after_hashlife(&self, trial: Trial, lead: f64, run: &impl Run) -> Turn {
        let longest_turn = (lead / 4.0).max(CHALLENGER_TURN);
        if self.is_retrial_due(trial, lead, run) {
            return Turn::CopyToSparse;
        }
        if self.is_winning(trial, run) {
            return Turn::HashLife(longest_turn);
        }
        let funds = self.funds(run);
        if funds > 0.0 {
            return Turn::HashLife(funds.clamp(SHORTEST_TURN, longest_turn));
        }
        // The cost of `sparse` is out of date, but the only way to learn it is to go back.
        let copy = run.copy_cost();
        let is_near_the_end =
            trial.pace.is_some_and(|(pace, _)| pace * run.generations_expected() < copy);
        if lead < LEAD_PER_COPY * copy || is_near_the_end {
            return Turn::HashLife((LEAD_PER_COPY * copy - lead).max(copy).max(SHORTEST_TURN));
        }
        Turn::CopyToSparse
    }

    /// The time of the run at least doubles from one retrial to the next.
    fn is_retrial_due(&self, trial: Trial, lead: f64, run: &impl Run) -> bool {
        let Some((pace, _)) = trial.pace.filter(|_| 2.0 * lead > self.ticks) else { return false };
        let ahead = pace * run.generations_expected();
        lead.min(ahead) > LEAD_PER_RETRIAL * run.copy_cost().max(SHORTEST_TURN)
    }

    fn measure(&mut self, run: &impl Run) {
        let cost = self.window.ticks / (self.generation - self.window.first_generation) as f64;
        // A large soup keeps all its tiles awake for long, and only its population falls.
        let population = run.population();
        self.is_calming = !self.measurements.is_empty()
            && (cost < CALMING * self.lowest_cost || population < CALMING * self.lowest_population);
        let is_dense = population > DENSE_CELLS_PER_TILE * run.tiles();
        self.share = if is_dense { SHARE_IF_DENSE } else { SHARE_IF_THIN };
        self.lowest_cost = self.lowest_cost.min(cost);
        self.lowest_population = self.lowest_population.min(population);

        let generation = self.generation;
        self.measurements.push(Measurement { generation, cost, ticks: self.sparse_ticks });
        let length = 1.5 * self.window.ticks;
        self.window = Window { first_generation: generation, ticks: 0.0, length };
    }

    /// The balance, with the advance.
    fn funds(&self, run: &impl Run) -> f64 {
        let ahead = self.sparse_ticks_for(run.generations_asked());
        self.balance + (self.share * ahead.min(FORESIGHT * self.sparse_ticks)).min(MAX_ADVANCE)
    }

    /// What `sparse` would take for so many more generations, if its cost goes on rising as it has.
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

    /// Whether `hashlife` would reach the end first, if it kept its last pace against `sparse`.
    fn is_winning(&self, trial: Trial, run: &impl Run) -> bool {
        let Some((pace, from)) = trial.pace else { return false };
        let middle = from.midpoint(trial.generation);
        let sparse_cost_then = self.measured_after(middle).map_or(0.0, |then| then.cost);
        let ahead = run.generations_expected();
        let own_way = ahead + (self.generation - trial.generation) as f64;
        let margin = if trial.lead.is_some() { 1.0 } else { CLEAR_WIN };

        // A jump's speed is unknown until it ends, and it is at most as long as all earlier jumps
        // together. `hashlife` has lost once the jump has taken twice the ticks that `sparse` would
        // need. The factor of two allows for growth.
        let jump = own_way.min((trial.generation - trial.first_generation) as f64);
        let is_overdue = trial.unfinished > 2.0 * self.sparse_cost() * jump;
        margin * pace * own_way < sparse_cost_then * ahead && !is_overdue
    }

    fn has_calmed_since(&self, generation: u64) -> bool {
        let earlier = self.measurements.iter().rfind(|then| then.generation <= generation);
        let (Some(earlier), Some(last)) = (earlier, self.measurements.last()) else { return false };
        let generations = (last.generation - earlier.generation) as f64;
        last.cost * generations < CALMED * (last.ticks - earlier.ticks)
    }

    /// The measurement that covers `generation`, or else the last.
    fn measured_after(&self, generation: u64) -> Option<&Measurement> {
        let covering = self.measurements.iter().find(|then| then.generation >= generation);
        covering.or(self.measurements.last())
    }

    fn sparse_cost(&self) -> f64 {
        self.measurements.last().map_or(0.0, |last| last.cost)
    }
}
