//! Brent's search for a cycle, which every search for a period here is built on.
//!
//! Comparing each state with all the earlier ones would take memory for all of them. This search
//! keeps one, and replaces it at the 1st, 2nd, 4th, 8th state and so on. Once the kept state lies in
//! the cycle and is kept for a whole period, it is met again. That takes at most three times as long
//! as the cycle's start and its period together.
//!
//! The caller compares each new state with the one that is [kept](Brent::kept), and if they differ,
//! [passes](Brent::pass) it.

/// The one earlier state that later ones are compared with.
#[derive(Clone, Debug)]
pub struct Brent<State> {
    kept: Option<State>,
    passed: u64,
}

impl<State> Brent<State> {
    /// A search that compares the first new state with `kept`, if there is one.
    pub fn new(kept: Option<State>) -> Self {
        Self { kept, passed: 0 }
    }

    /// The state to compare with.
    pub fn kept(&self) -> Option<&State> {
        self.kept.as_ref()
    }

    /// Counts a state that was no repeat. If that is the next to be kept, `copy` is asked for it, and
    /// is given the old one, whose memory it may use.
    ///
    /// # Errors
    /// Those of `copy`. No state is kept then.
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
