//! Cycle detection, which lets periodic boards skip whole periods.

use life_core::Result;
use life_core::internal::{Brent, with_capacity};

struct Snapshot {
    generation: u64,
    bits: Vec<u64>,
}

/// Detects a repeated state with Brent's algorithm. States are compared only every `interval`
/// generations, so the period found is the least common multiple of the true period and `interval`.
pub(crate) struct CycleDetector {
    interval: u64,
    search: Brent<Snapshot>,
    period: Option<u64>,
    /// Whether there is enough memory for a snapshot of an earlier state. If not, detection is
    /// disabled.
    can_snapshot: bool,
}

impl CycleDetector {
    pub(crate) fn new(can_snapshot: bool) -> Self {
        Self { interval: 1, search: Brent::new(None), period: None, can_snapshot }
    }

    /// Resets the detector for a new board or set of boards, whose cells will be checked every
    /// `interval` generations.
    pub(crate) fn restart(&mut self, interval: u64) {
        self.interval = interval;
        self.search = Brent::new(None);
        self.period = None;
    }

    /// Returns the latest generation, at most `target`, that is known to have the same cells as
    /// `generation`.
    pub(crate) fn skip(&self, generation: u64, target: u64) -> u64 {
        self.period.map_or(generation, |period| target - (target - generation) % period)
    }

    /// Returns the number of generations from `generation` until the next [`check`](Self::check) is
    /// due, or `u64::MAX` if no more checks are needed.
    pub(crate) fn until_next_check(&self, generation: u64) -> u64 {
        if self.is_searching() { self.interval - generation % self.interval } else { u64::MAX }
    }

    pub(crate) fn check(&mut self, generation: u64, bits: &[u64]) {
        if !self.is_searching() || !generation.is_multiple_of(self.interval) {
            return;
        }
        if let Some(earlier) = self.search.kept().filter(|earlier| earlier.bits == bits) {
            self.period = Some(generation - earlier.generation);
            return;
        }
        let kept = self.search.pass(|old| -> Result<Snapshot> {
            let mut copy = match old {
                Some(old) => old.bits,
                None => with_capacity(bits.len())?,
            };
            copy.clear();
            copy.extend_from_slice(bits);
            Ok(Snapshot { generation, bits: copy })
        });
        self.can_snapshot = kept.is_ok();
    }

    fn is_searching(&self) -> bool {
        self.can_snapshot && self.period.is_none()
    }
}
