//! The overhead budget, which limits how much work the `auto` engine does besides stepping cells.
//!
//! *Overhead* means sampling the board, checking for a period, trying another engine and copying
//! cells. It is paid from a balance, which starts at [`OPENING_BALANCE`]. The balance has two
//! sources of income: a fraction of the work spent on stepping, and any work that switching engines
//! has saved.
//!
//! An action that is predicted to save more than it costs may take a *loan*, which makes the
//! balance negative. No other overhead then starts until the loan is repaid.
//!
//! The total overhead is therefore at most the opening balance, plus the income, plus one loan. On
//! a board, a loan is the cost of copying the cells once. On the plane, it is at most a fixed
//! multiple of the work so far. Editing cells does not change the balance.
//!
//! All amounts are in *ticks*. A tick is about one millisecond of work.

/// The work that `auto` may spend on choosing and switching engines, as a fraction of the work that
/// it spends on stepping cells.
pub(super) const FRACTION: f64 = 0.125;

/// The work that `auto` may spend on choosing an engine before it has stepped any cells, in
/// estimated milliseconds. This is enough for the first checks of a small pattern, and too little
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

    /// Returns the remaining budget in estimated milliseconds of work. It is negative if more has
    /// been spent than earned.
    pub(super) fn balance(self) -> f64 {
        self.balance
    }

    /// Adds `fraction * stepping` to the balance. `stepping` is the work just spent on advancing
    /// the cells, in estimated milliseconds.
    pub(super) fn allot(&mut self, fraction: f64, stepping: f64) {
        self.balance += fraction * stepping;
    }

    /// Credits the balance with `saved`, the work avoided by switching engines, and then limits the
    /// balance to `cap`. Both are in estimated milliseconds.
    pub(super) fn credit_savings(&mut self, saved: f64, cap: f64) {
        self.balance = (self.balance + saved).min(cap);
    }

    /// Deducts `ticks` from the balance, which may become negative. A tick is about one millisecond
    /// of work.
    pub(super) fn spend(&mut self, ticks: f64) {
        self.balance -= ticks;
    }

    /// Deducts `ticks` from the balance and returns `true`, or returns `false` if the balance is
    /// too low. A tick is about one millisecond of work.
    pub(super) fn try_spend(&mut self, ticks: f64) -> bool {
        let is_affordable = self.balance >= ticks;
        if is_affordable {
            self.spend(ticks);
        }
        is_affordable
    }
}
