//! Brent's cycle detection algorithm, which underlies all period detection in this workspace.
//!
//! Comparing each state with every earlier state would require storing them all. Brent's algorithm
//! stores a single checkpoint, and replaces it at the 1st, 2nd, 4th, 8th state and so on. Once the
//! checkpoint is inside the cycle and is kept for a full period, a later state matches it. This
//! takes at most 3 × (steps before the cycle + period) steps.
//!
//! The caller compares each new state with the checkpoint, [`Brent::kept`], and calls
//! [`Brent::pass`] if they differ.

/// State of Brent's cycle detection: the checkpoint that later states are compared with, and the
/// number of states seen.
#[derive(Clone, Debug)]
pub struct Brent<State> {
    kept: Option<State>,
    passed: u64,
}

impl<State> Brent<State> {
    /// Starts a search for a cycle. If `kept` is given, it is the first saved state that later
    /// states are compared with.
    pub fn new(kept: Option<State>) -> Self {
        Self { kept, passed: 0 }
    }

    /// Returns the current checkpoint, which each new state should be compared with.
    pub fn kept(&self) -> Option<&State> {
        self.kept.as_ref()
    }

    /// Records that the current state differs from the saved checkpoint, [`kept`](Self::kept).
    ///
    /// On the 1st, 2nd, 4th, 8th call and so on, the current state becomes the new checkpoint, and
    /// `copy` is called to obtain a copy of it. `copy` receives the old checkpoint so that it can
    /// reuse the allocation.
    ///
    /// # Errors
    /// Returns any error from `copy`, in which case the search is left without a checkpoint.
    pub fn pass<E>(
        &mut self,
        copy: impl FnOnce(Option<State>) -> Result<State, E>,
    ) -> Result<(), E> {
        self.passed += 1;
        if self.passed.is_power_of_two() {
            self.kept = Some(copy(self.kept.take())?);
        }
        Ok(())
    }
}
