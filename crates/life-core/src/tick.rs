//! The *tick*: the unit of work between two polls.
//!
//! A tick is about a millisecond of one core. An engine does not read a clock, because wasm has
//! none. It counts its own steps, whose cost was measured once, and polls after each tick's worth.
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! const PICOSECONDS_PER_VISIT: u64 = 80_000;
//! assert_eq!(life_engines::tick::steps_per_tick(PICOSECONDS_PER_VISIT), 12_500);
//! ```

pub(crate) const PICOSECONDS_PER_TICK: u64 = 1_000_000_000;

/// How many steps make a tick, if each takes about `picoseconds` on a core of a few GHz.
///
/// # Panics
/// If `picoseconds` is 0.
pub const fn steps_per_tick(picoseconds: u64) -> u64 {
    PICOSECONDS_PER_TICK.div_ceil(picoseconds)
}
