//! The overhead budget, which limits how much work the `auto` engine does besides stepping cells.
//!
//! *Overhead* means sampling the board, checking for a period, trying another engine and copying
//! cells. It is paid from a balance, which earns a fraction of the stepping work done. Work that is
//! predicted to save more than it costs may take a *loan*, which makes the balance negative. No
//! other overhead then starts until those earnings or the savings have repaid the loan.
//!
//! So after any sequence of calls, the overhead is at most the sum of four amounts: that fraction
//! of the stepping work, the work that was saved, one loan and the opening balance. On a board, a
//! loan is the cost of copying the cells once. On the plane, it is at most a fixed multiple of the
//! work so far. Editing cells does not change the balance.
//!
//! All amounts are in *ticks*. A tick is about one millisecond of work.

/// The work that `auto` may spend on choosing and switching engines, as a fraction of the work that
/// it spends on stepping cells.
pub(super) const FRACTION: f64 = 0.125;

/// The work that `auto` may spend on choosing an engine before it has stepped any cells, in ticks
/// (estimated milliseconds). This is enough for the first checks of a small pattern, and too little
/// to cause a noticeable delay.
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

    /// Returns the remaining budget in ticks (estimated milliseconds of work). It is negative if
    /// more has been spent than earned.
    pub(super) fn balance(self) -> f64 {
        self.balance
    }

    /// Adds `fraction * stepping` to the balance. `stepping` is the work just spent on advancing
    /// the cells, in ticks (estimated milliseconds).
    pub(super) fn allot(&mut self, fraction: f64, stepping: f64) {
        self.balance += fraction * stepping;
    }

    /// Adds `saved`, the work that switching engines has avoided, to the balance, and limits the
    /// balance to `cap`. Both are in ticks (estimated milliseconds).
    pub(super) fn credit_savings(&mut self, saved: f64, cap: f64) {
        self.balance = (self.balance + saved).min(cap);
    }

    /// Deducts `ticks` (estimated milliseconds of work) from the balance, which may become
    /// negative.
    pub(super) fn spend(&mut self, ticks: f64) {
        self.balance -= ticks;
    }

    /// Deducts `ticks` (estimated milliseconds of work) from the balance if the balance covers
    /// them. Returns whether they were deducted.
    pub(super) fn try_spend(&mut self, ticks: f64) -> bool {
        let is_affordable = self.balance >= ticks;
        if is_affordable {
            self.spend(ticks);
        }
        is_affordable
    }
}
