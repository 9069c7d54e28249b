//! Calls the caller's callback, and turns its request to stop into an error.

use crate::tick::PICOSECONDS_PER_TICK;
use crate::{Error, Poll, Result};

/// Calls `poll` once.
///
/// # Errors
/// `Interrupted` at `generation` if the callback cancels.
pub fn poll_now(poll: Poll<'_>, generation: u64) -> Result<()> {
    if poll(generation).is_break() { Err(Error::interrupted(generation)) } else { Ok(()) }
}

/// Counts work, and polls after each [tick](crate::tick) of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PollTimer {
    picoseconds: u64,
}

impl PollTimer {
    /// Counts `count` units of work of so many picoseconds each.
    pub fn add(&mut self, count: u64, picoseconds: u64) {
        self.picoseconds = self.picoseconds.saturating_add(count.saturating_mul(picoseconds));
    }

    /// Calls `poll` if a tick of work has been counted since the last call.
    ///
    /// # Errors
    /// As for [`poll_now`].
    pub fn poll_if_due(&mut self, poll: Poll<'_>, generation: u64) -> Result<()> {
        if self.picoseconds < PICOSECONDS_PER_TICK {
            return Ok(());
        }
        self.picoseconds = 0;
        poll_now(poll, generation)
    }
}
