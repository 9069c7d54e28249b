//! The overhead budget, which bounds all the work of `auto` other than stepping.
//!
//! Surveys, checkpoints, trials and copies are paid from a balance, which grows by a fraction of the
//! stepping work done. Work that is predicted to save more than it costs may overdraw the balance,
//! but nothing else starts until the balance has recovered, from the same fraction or from the savings.
//!
//! So after any sequence of calls, the overhead is at most that fraction of the stepping work, plus
//! the work that was saved, one loan and the opening balance. A loan is one copy of the cells, or on
//! the plane a bounded multiple of the work so far. Edits leave the balance as it is.
//!
//! All amounts are in ticks.

/// The fraction of stepping work that may be spent on overhead.
pub(super) const FRACTION: f64 = 0.125;

/// The balance of a new engine. It covers the first checks of a small pattern, and is too short for
/// anyone to notice.
pub(super) const OPENING_BALANCE: f64 = 3.0;

/// An engine must be this many times as fast to take over, because the cost table is only accurate
/// to about this factor.
pub(super) const CLEAR_WIN: f64 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    balance: f64,
}

impl Budget {
    pub(super) fn new() -> Self {
        Self { balance: OPENING_BALANCE }
    }

    /// Returns the ticks that are left, which are negative during a loan.
    pub(super) fn balance(self) -> f64 {
        self.balance
    }

    /// Adds a fraction of some stepping work to the balance.
    pub(super) fn allot(&mut self, fraction: f64, stepping: f64) {
        self.balance += fraction * stepping;
    }

    /// Adds work that a switch has saved, and limits the balance to `cap`.
    pub(super) fn credit_savings(&mut self, saved: f64, cap: f64) {
        self.balance = (self.balance + saved).min(cap);
    }

    /// Pays for overhead, with a loan if necessary.
    pub(super) fn spend(&mut self, ticks: f64) {
        self.balance -= ticks;
    }

    /// Pays for overhead if the balance covers it, and returns whether it did.
    pub(super) fn try_spend(&mut self, ticks: f64) -> bool {
        let is_affordable = self.balance >= ticks;
        if is_affordable {
            self.spend(ticks);
        }
        is_affordable
    }
}
