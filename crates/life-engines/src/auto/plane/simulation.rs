//! The account, in runs of engines that are only formulas. So the bounds hold without a clock.

use super::account::{Account, Run, Turn};

/// A kind of pattern. Each time is in ticks, from generation 0 to the given one.
#[derive(Clone, Copy)]
struct Model {
    sparse: fn(f64) -> f64,
    hashlife: fn(f64) -> f64,
    /// What a copy takes at a generation.
    copy: fn(f64) -> f64,
    live_cells_per_tile: f64,
}

/// Its tiles go to sleep as fast as they are made, so a copy always takes longer than the run so far.
const SPACEFILLER: Model = Model {
    sparse: |age| age * age / 1e6,
    hashlife: |age| (age + 1.0).log2() / 2.0,
    copy: |age| 3.0 * age * age / 1e6,
    live_cells_per_tile: 288.0,
};

/// Chaos that fills the plane, as under B2/S.
const EXPLOSION: Model = Model {
    sparse: |age| age.powi(3) / 1e7,
    hashlife: |age| 3.0 * age.powi(3) / 1e7,
    copy: |age| age * age / 1e5,
    live_cells_per_tile: 115.0,
};

const STEADY_CHAOS: Model = Model {
    sparse: |age| age / 100.0,
    hashlife: |age| age / 30.0,
    copy: |_| 1.0,
    live_cells_per_tile: 230.0,
};

/// `hashlife` loses for 300 ticks, and then has next to nothing to do.
const SLOW_TO_WARM_UP: Model = Model {
    sparse: |age| age / 100.0,
    hashlife: |age| age.min(3000.0) / 10.0 + age / 1e5,
    copy: |_| 5.0,
    live_cells_per_tile: 20.0,
};

/// Dense cells, whose share is small. `hashlife` loses for 10 ticks, and then has next to nothing to do.
const DENSE_AND_PERIODIC: Model = Model {
    sparse: |age| age / 500.0,
    hashlife: |age| age.min(2500.0) / 250.0 + age / 1e6,
    copy: |_| 0.1,
    live_cells_per_tile: 288.0,
};

const SLIGHT_WIN: Model = Model {
    sparse: |age| age / 100.0,
    hashlife: |age| 20.0 + age / 300.0,
    copy: |_| 2.0,
    live_cells_per_tile: 20.0,
};

/// `hashlife` wins at first and keeps its pace, but then `sparse` has next to nothing to do.
const CALMS_DOWN_LATE: Model = Model {
    sparse: |age| age.min(5000.0) / 100.0 + age / 1e5,
    hashlife: |age| age / 1000.0,
    copy: |_| 0.5,
    live_cells_per_tile: 20.0,
};

struct Simulation {
    model: Model,
    account: Account,
    /// The leader's generation, which `sparse` may have left by a fraction.
    age: f64,
    is_sparse_leading: bool,
    hashlife_age: u64,
    next_jump: u64,
    unfinished: f64,
    call_start: u64,
    call_target: u64,
    ticks: f64,
    last_progress: f64,
    /// The longest time in which the leader's generation stayed the same.
    longest_stall: f64,
}

impl Run for Simulation {
    fn generations_asked(&self) -> f64 {
        self.call_target as f64 - self.age
    }

    fn generations_expected(&self) -> f64 {
        self.generations_asked() + self.call_start as f64
    }

    fn population(&self) -> f64 {
        1000.0
    }

    fn tiles(&self) -> f64 {
        self.population() / self.model.live_cells_per_tile
    }

    fn copy_cost(&self) -> f64 {
        (self.model.copy)(self.age)
    }
}

impl Simulation {
    /// Runs to `target` in calls of `call_length`, or until `max_ticks` have passed.
    fn run(model: Model, target: u64, call_length: u64, max_ticks: f64) -> Self {
        let mut run = Self {
            model,
            account: Account::new(0),
            age: 0.0,
            is_sparse_leading: true,
            hashlife_age: 0,
            next_jump: 0,
            unfinished: 0.0,
            call_start: 0,
            call_target: 0,
            ticks: 0.0,
            last_progress: 0.0,
            longest_stall: 0.0,
        };
        while run.age < target as f64 && run.ticks < max_ticks {
            if run.age >= run.call_target as f64 {
                run.call_start = run.call_target;
                run.call_target = target.min(run.call_target + call_length);
            }
            let age_before = run.age as u64;
            run.take_turn();
            run.longest_stall = run.longest_stall.max(run.ticks - run.last_progress);
            if run.age as u64 > age_before {
                run.last_progress = run.ticks;
            }
        }
        run
    }

    fn take_turn(&mut self) {
        let mut account = self.account.clone();
        let ticks = match account.next_turn(self) {
            Turn::Sparse(ticks) => {
                let ticks = self.run_sparse(ticks);
                account.sparse_ran(ticks, self.age as u64);
                ticks
            }
            Turn::HashLife(ticks) => {
                let ticks = self.run_hashlife(ticks);
                account.hashlife_ran(ticks, self.unfinished, self.hashlife_age);
                if self.hashlife_age > self.age as u64 {
                    self.age = self.hashlife_age as f64;
                    if std::mem::take(&mut self.is_sparse_leading) {
                        account.hashlife_leads();
                    }
                }
                ticks
            }
            Turn::CopyToHashLife => {
                self.hashlife_age = self.age as u64;
                self.next_jump = 64;
                self.unfinished = 0.0;
                account.copied_to_hashlife(self.copy_cost());
                self.copy_cost()
            }
            Turn::CopyToSparse => {
                self.is_sparse_leading = true;
                account.copied_to_sparse(self.copy_cost());
                self.copy_cost()
            }
        };
        self.ticks += ticks;
        self.account = account;
    }

    /// Bisects for the generation that `ticks` reach. Returns the time taken.
    fn run_sparse(&mut self, ticks: f64) -> f64 {
        let time = self.model.sparse;
        let start = self.age;
        let mut too_far = self.call_target as f64;
        if time(too_far) - time(start) <= ticks {
            self.age = too_far;
        }
        while too_far - self.age > 1e-3 {
            let middle = self.age.midpoint(too_far);
            if time(middle) - time(start) <= ticks { self.age = middle } else { too_far = middle }
        }
        time(self.age) - time(start)
    }

    /// Jumps double, and a jump shows nothing until it ends.
    fn run_hashlife(&mut self, ticks: f64) -> f64 {
        let time = self.model.hashlife;
        let mut left = ticks;
        while self.hashlife_age < self.call_target {
            let end = self.call_target.min(self.hashlife_age + self.next_jump);
            let needed = time(end as f64) - time(self.hashlife_age as f64) - self.unfinished;
            if needed > left {
                self.unfinished += left;
                return ticks;
            }
            left -= needed.max(0.0);
            self.unfinished = 0.0;
            if end - self.hashlife_age == self.next_jump {
                self.next_jump *= 2;
            }
            self.hashlife_age = end;
        }
        ticks - left
    }
}

/// The worst ratio to the better engine, beyond 20 ticks, over many lengths of run and of call.
fn worst_ratio(model: Model, longest: u64) -> f64 {
    let mut worst: f64 = 0.0;
    let targets = std::iter::successors(Some(1000), |target| Some(target * 3 / 2));
    for target in targets.take_while(|&target| target <= longest) {
        let best = (model.sparse)(target as f64).min((model.hashlife)(target as f64));
        for call_length in [target, 50] {
            let run = Simulation::run(model, target, call_length, 100.0 * (best + 20.0));
            worst = worst.max((run.ticks - 20.0) / best);
        }
    }
    worst
}

#[test]
fn no_run_is_barred_from_a_trial_by_the_cost_of_a_copy() {
    let worst = worst_ratio(SPACEFILLER, 1_000_000);
    assert!(worst < 1.5, "{worst}");
}

#[test]
fn a_hashlife_that_never_wins_adds_only_its_share() {
    for (model, longest) in [(STEADY_CHAOS, 1_000_000), (EXPLOSION, 10_000)] {
        let worst = worst_ratio(model, longest);
        assert!(worst < 1.4, "{worst}");
    }
}

#[test]
fn a_hashlife_that_wins_is_found() {
    for (model, bound) in [(SLIGHT_WIN, 1.6), (SLOW_TO_WARM_UP, 5.0)] {
        let worst = worst_ratio(model, 1_000_000);
        assert!(worst < bound, "{worst}");
    }
    let long_run = Simulation::run(SLOW_TO_WARM_UP, 1 << 22, 1 << 22, f64::INFINITY);
    assert!(
        long_run.ticks < 1.4 * (SLOW_TO_WARM_UP.hashlife)((1 << 22).into()),
        "{}",
        long_run.ticks
    );
}

#[test]
fn a_challenger_gets_its_share_in_short_calls() {
    let run = Simulation::run(DENSE_AND_PERIODIC, 1_000_000, 50, f64::INFINITY);
    // `sparse` earns those 10 ticks in 80.
    assert!(run.ticks < 90.0, "{}", run.ticks);
}

#[test]
fn chaos_with_a_far_target_never_stands_still() {
    let run = Simulation::run(EXPLOSION, 1 << 40, 1 << 40, 100_000.0);
    assert!(run.longest_stall < 500.0, "{}", run.longest_stall);
    assert!(run.ticks < 1.35 * (EXPLOSION.sparse)(run.age), "{} {}", run.ticks, run.age);
}

#[test]
fn a_hashlife_that_has_won_is_tried_against_sparse_again() {
    let worst = worst_ratio(CALMS_DOWN_LATE, 1_000_000);
    assert!(worst < 2.0, "{worst}");
}
