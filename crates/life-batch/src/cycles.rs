//! Notices that boards have begun to repeat, by Brent's method: they are compared with one earlier
//! state, which is replaced each time that the run has doubled in length.

/// It finds the least multiple of the period that is also one of `interval`.
pub(crate) struct CycleDetector {
    interval: u64,
    earlier: Vec<u64>,
    earlier_generation: u64,
    period: Option<u64>,
    /// Whether the memory limit leaves room for the earlier state.
    has_room: bool,
}

impl CycleDetector {
    pub(crate) fn new(has_room: bool) -> Self {
        Self { interval: 1, earlier: Vec::new(), earlier_generation: 0, period: None, has_room }
    }

    /// Starts on other boards, which will be checked every `interval` generations.
    pub(crate) fn restart(&mut self, interval: u64) {
        self.interval = interval;
        self.earlier.clear();
        self.earlier_generation = 0;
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
        if self.earlier == bits {
            self.period = Some(generation - self.earlier_generation);
        } else if generation / 2 >= self.earlier_generation {
            self.earlier.clear();
            self.has_room = self.earlier.try_reserve_exact(bits.len()).is_ok();
            if self.has_room {
                self.earlier.extend_from_slice(bits);
                self.earlier_generation = generation;
            }
        }
    }

    fn is_searching(&self) -> bool {
        self.has_room && self.period.is_none()
    }
}
