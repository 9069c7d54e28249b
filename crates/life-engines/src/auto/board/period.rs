//! Detects when a whole board becomes periodic, so that whole periods can be skipped.
//!
//! Comparing the cells of two generations is far slower than stepping the board once, so the cells
//! are examined only at *checkpoints*, which are at least a thousand generations apart. Each
//! checkpoint is compared with one saved earlier, as in [Brent's cycle detection](Brent).
//!
//! With a fixed interval, the board could repeat many times before two checkpoints happened to fall
//! at the same point in its cycle. So the interval to the next checkpoint is derived from a hash of
//! the current state, as in Pollard's kangaroo method. Equal checkpoints are then followed by equal
//! intervals, so once one checkpoint repeats an earlier one, all later ones do too.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use life_core::internal::Brent;
use life_core::internal::cost::TILE_MARGIN;
use life_core::{Engine, Pattern, Rect, check};

const MIN_INTERVAL: u64 = 1024;

/// Largest period that the search tries to determine exactly. Nearly all random patterns settle to
/// a period within this limit.
///
/// The search first compares generations that are far apart, so it finds only a large multiple of
/// the period. That is of no use to an `advance` call that is shorter than the multiple, because
/// only whole cycles can be skipped. So the search then tests each divisor of the multiple, up to
/// this limit.
const MAX_SHORT_PERIOD: u64 = 30;

#[derive(Clone, Debug)]
pub(super) struct PeriodSearch {
    state: State,
    /// Minimum number of generations to wait before comparing the cells with an earlier generation
    /// again. A pseudo-random delay is added, so the actual wait is up to twice as long.
    interval: u64,
    /// The generation at which the cells are next compared with an earlier generation.
    pub(super) due: u64,
}

#[derive(Clone, Debug)]
enum State {
    Searching(Brent<Checkpoint>),
    /// The board is known to repeat every `multiple` generations, and `repeated` is one of its
    /// recurring states. The divisors of `multiple` are being tested for a shorter period.
    Narrowing {
        repeated: Checkpoint,
        multiple: u64,
    },
    RepeatsAfter(u64),
}

#[derive(Clone, Debug)]
struct Checkpoint {
    generation: u64,
    fingerprint: Fingerprint,
    cells: Pattern,
}

/// A board's population and bounding box. Two generations with different fingerprints cannot be
/// equal, so comparing fingerprints first avoids most full comparisons of the cells.
type Fingerprint = (u128, Option<Rect>);

impl PeriodSearch {
    pub(super) fn new(generation: u64) -> Self {
        let due = generation.saturating_add(MIN_INTERVAL);
        Self { state: State::Searching(Brent::new(None)), interval: MIN_INTERVAL, due }
    }

    /// Returns a number of generations after which the cells repeat, if one is known.
    pub(super) fn period(&self) -> Option<u64> {
        if let State::RepeatsAfter(period) = self.state { Some(period) } else { None }
    }

    pub(super) fn memory(&self) -> u64 {
        match &self.state {
            State::Searching(earlier) => earlier.kept().map_or(0, |kept| kept.cells.memory()),
            State::Narrowing { repeated, .. } => repeated.cells.memory(),
            State::RepeatsAfter(_) => 0,
        }
    }

    /// Postpones the next check of whether the board has repeated, and doubles the interval between
    /// checks. The `auto` engine calls this when too little of its time budget is left to pay for a
    /// check.
    ///
    /// If a multiple of the period is already known, this instead ends the search and uses that
    /// multiple as the period.
    pub(super) fn back_off(&mut self) {
        if let State::Narrowing { multiple, .. } = self.state {
            return self.finish(multiple);
        }
        self.interval = self.interval.saturating_mul(2);
        self.due = self.due.saturating_add(self.interval);
    }

    /// Compares the cells of `engine` with those saved from an earlier generation, and schedules
    /// the next comparison. The engine must be at generation `self.due`.
    pub(super) fn check(&mut self, engine: &dyn Engine) {
        let generation = self.due;
        let fingerprint = (engine.population(), engine.bounds());
        let has_repeated = |earlier: &&Checkpoint| {
            earlier.fingerprint == fingerprint
                && engine.snapshot().is_ok_and(|cells| cells == earlier.cells)
        };
        if let State::Searching(earlier) = &mut self.state {
            let Some(matched) = earlier.kept().filter(has_repeated) else {
                // `pass` may call this closure to replace the saved cells with the current ones. If
                // there is not enough memory, ignore the error. Nothing is saved, and the only
                // consequence is that no period is found.
                let _ = earlier.pass(|old| {
                    drop(old);
                    check::memory(engine.config(), 2 * u128::from(engine.memory()))?;
                    engine.snapshot().map(|cells| Checkpoint { generation, fingerprint, cells })
                });
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(fingerprint);
                // Delay the next comparison by a pseudo-random number of generations. With a fixed
                // interval, two comparisons could take far longer to land on the same point of the
                // board's cycle.
                //
                // The delay is a multiple of 4 (`TILE_MARGIN`), because the `sparse` engine stores
                // only every fourth generation. Also, most boards end up with period 1, 2 or 4.
                let extra = hash % self.interval / TILE_MARGIN as u64 * TILE_MARGIN as u64;
                self.due = generation.saturating_add(self.interval).saturating_add(extra);
                return;
            };
            let multiple = generation - matched.generation;
            let repeated = Checkpoint { generation, ..matched.clone() };
            self.state = State::Narrowing { repeated, multiple };
        }
        let State::Narrowing { repeated, multiple } = &self.state else { return };
        let age = generation - repeated.generation;
        if age > 0 && has_repeated(&repeated) {
            return self.finish(age);
        }
        match (age + 1..=MAX_SHORT_PERIOD).find(|&period| multiple.is_multiple_of(period)) {
            Some(period) => self.due = repeated.generation.saturating_add(period),
            None => self.finish(*multiple),
        }
    }

    fn finish(&mut self, period: u64) {
        log::debug!("the board repeats after {period} generations, so whole periods are skipped");
        self.state = State::RepeatsAfter(period);
        self.due = u64::MAX;
    }
}
