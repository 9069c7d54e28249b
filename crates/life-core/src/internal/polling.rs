//! Helpers that call the progress callback and convert a cancellation into an `Interrupted` error.

use crate::tick::PICOSECONDS_PER_TICK;
use crate::{Error, Poll, Result};

/// Calls the progress callback `poll` once, passing it `generation`.
///
/// # Errors
/// Returns `Interrupted` if the callback cancels.
pub fn poll_now(poll: Poll<'_>, generation: u64) -> Result<()> {
    if poll(generation).is_break() { Err(Error::interrupted(generation)) } else { Ok(()) }
}

/// A timer that decides when to call the progress callback, without reading a clock. It adds up the
/// estimated running time of the work done, and calls the callback once per [tick](crate::tick)
/// (about 1 ms).
#[derive(Clone, Copy, Debug, Default)]
pub struct PollTimer {
    picoseconds: u64,
}

impl PollTimer {
    /// Records `count` operations that each take an estimated `picoseconds`.
    pub fn add(&mut self, count: u64, picoseconds: u64) {
        self.picoseconds = self.picoseconds.saturating_add(count.saturating_mul(picoseconds));
    }

    /// Calls the progress callback `poll` if the work recorded since its last call adds up to at
    /// least one [tick](crate::tick), which is about 1 ms.
    ///
    /// # Errors
    /// Returns `Interrupted` if the callback cancels.
    pub fn poll_if_due(&mut self, poll: Poll<'_>, generation: u64) -> Result<()> {
        if self.picoseconds < PICOSECONDS_PER_TICK {
            return Ok(());
        }
        self.picoseconds = 0;
        poll_now(poll, generation)
    }
}
