//! The *tick*: the amount of work between two calls to the progress callback,
//! [`Poll`](crate::Poll).
//!
//! A tick is about one millisecond of CPU time on one core. Engines do not read a clock, because
//! WebAssembly has none. Instead, an engine counts its own steps, whose cost was measured in
//! advance, and calls the callback whenever the steps add up to a tick.
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! const PICOSECONDS_PER_VISIT: u64 = 80_000;
//! assert_eq!(life_engines::tick::steps_per_tick(PICOSECONDS_PER_VISIT), 12_500);
//! ```

pub(crate) const PICOSECONDS_PER_TICK: u64 = 1_000_000_000;

/// Returns how many operations fit in a tick, the interval of about 1 ms between progress
/// callbacks. `picoseconds` is the approximate time of one operation on a core running at a few
/// GHz.
///
/// # Panics
/// Panics if `picoseconds` is 0.
pub const fn steps_per_tick(picoseconds: u64) -> u64 {
    PICOSECONDS_PER_TICK.div_ceil(picoseconds)
}
