//! Notices that boards have begun to repeat.

use life_core::Result;
use life_core::internal::{Brent, with_capacity};

struct Earlier {
    generation: u64,
    bits: Vec<u64>,
}

/// It finds the least multiple of the period that is also one of `interval`.
pub(crate) struct CycleDetector {
    interval: u64,
    search: Brent<Earlier>,
    period: Option<u64>,
    /// Whether the memory limit leaves room for the earlier state.
    has_room: bool,
}

impl CycleDetector {
    pub(crate) fn new(has_room: bool) -> Self {
        Self { interval: 1, search: Brent::new(None), period: None, has_room }
    }

    /// Starts on other boards, which will be checked every `interval` generations.
    pub(crate) fn restart(&mut self, interval: u64) {
        self.interval = interval;
        self.search = Brent::new(None);
        self.period = None;
    }

    /// The latest generation up to `target` that is known to have the cells of `generation`.
    pub(crate) fn skip(&self, generation: u64, target: u64) -> u64 {
        self.period.map_or(generation, |period| target - (target - generation) % period)
    }

    /// How far the boards may go before the next [`check`](Self::check).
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
        let kept = self.search.pass(|old| -> Result<Earlier> {
            let mut copy = match old {
                Some(old) => old.bits,
                None => with_capacity(bits.len())?,
            };
            copy.clear();
            copy.extend_from_slice(bits);
            Ok(Earlier { generation, bits: copy })
        });
        self.has_room = kept.is_ok();
    }

    fn is_searching(&self) -> bool {
        self.has_room && self.period.is_none()
    }
}
