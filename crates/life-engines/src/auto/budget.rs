//! The overhead budget, which bounds all the work of `auto` other than stepping.
//!
//! Overhead (sampling the board, checking for a period, trial runs and copying cells) is paid from
//! a balance, which grows by a fraction of the stepping work done. Work that is predicted to save
//! more than it costs may overdraw the balance, which is called a *loan*. No other overhead then
//! starts until the balance has recovered, from the same fraction or from the savings.
//!
//! So after any sequence of calls, the overhead is at most that fraction of the stepping work, plus
//! the work that was saved, one loan and the opening balance. A loan is one copy of the cells, or
//! on the plane a bounded multiple of the work so far. Edits do not change the balance.
//!
//! All amounts are in ticks of about a millisecond.

/// The fraction of stepping work that may be spent on overhead.
pub(super) const FRACTION: f64 = 0.125;

/// Initial balance of the overhead budget, in ticks. It covers the first checks of a small pattern,
/// and is too short a delay to notice.
pub(super) const OPENING_BALANCE: f64 = 3.0;

/// Minimum speed-up that justifies switching engines. The cost estimates are only accurate to about
/// this factor.
pub(super) const CLEAR_WIN: f64 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    balance: f64,
}

impl Budget {
    pub(super) fn new() -> Self {
        Self { balance: OPENING_BALANCE }
    }

    /// Returns the remaining budget in ticks, which is negative while it is overdrawn.
    pub(super) fn balance(self) -> f64 {
        self.balance
    }

    /// Adds `fraction` of `stepping`, the ticks just spent on advancing the cells, to the balance.
    pub(super) fn allot(&mut self, fraction: f64, stepping: f64) {
        self.balance += fraction * stepping;
    }

    /// Adds the ticks that an engine switch has saved to the balance, and limits the balance to
    /// `cap`.
    pub(super) fn credit_savings(&mut self, saved: f64, cap: f64) {
        self.balance = (self.balance + saved).min(cap);
    }

    /// Deducts `ticks` of overhead from the balance, which may become negative.
    pub(super) fn spend(&mut self, ticks: f64) {
        self.balance -= ticks;
    }

    /// Deducts `ticks` of overhead if the balance covers them, and returns whether it did.
    pub(super) fn try_spend(&mut self, ticks: f64) -> bool {
        let is_affordable = self.balance >= ticks;
        if is_affordable {
            self.spend(ticks);
        }
        is_affordable
    }
}
