//! Simulates a growing pattern far into the future, to check that no collision stops the growth.
//!
//! A stream of spaceships, or its source, may be heading for a stationary object, a spaceship or
//! another stream. Objects that move in straight lines either collide within the time they need to
//! cross the pattern's bounding box, or never. That time is called the *horizon*. HashLife reaches
//! it very quickly, as long as the growth stays regular.

use std::ops::ControlFlow;

use life_core::{Config, Engine, ErrorKind, Pattern, Poll, Result};

/// Two objects on a collision course are assumed to take at most this many generations to get one
/// cell closer to each other.
const SLOWEST_APPROACH: u64 = 256;

const FIRST_JUMP: u64 = 256;
const NEAREST_HORIZON: u64 = 1 << 16;
const FURTHEST_HORIZON: u64 = 1 << 60;

/// Runs the growing pattern `now` far ahead with HashLife, to check that no later collision stops
/// its growth. Each time the number of elapsed generations doubles, calls `is_expected` with that
/// number and the population.
///
/// Returns the engine once it has run long enough for any collision to have occurred. Returns
/// `None` if `is_expected` returns `false`, or if the engine cannot get that far. HashLife is very
/// slow on chaotic patterns, so its work is limited to `max_ticks` [ticks](life_core::tick) of
/// about a millisecond each.
pub(crate) fn look_ahead(
    now: &Pattern,
    config: &Config,
    max_ticks: u64,
    poll: Poll<'_>,
    mut is_expected: impl FnMut(u64, u128) -> bool,
) -> Result<Option<Box<dyn Engine>>> {
    let side = now.bounds().map_or(0, |live| live.width().max(live.height()));
    let horizon = side.saturating_mul(SLOWEST_APPROACH).clamp(NEAREST_HORIZON, FURTHEST_HORIZON);
    let mut engine = life_hashlife::factory().build(config)?;
    engine.load(now)?;

    let mut ticks = 0;
    while engine.generation() < horizon {
        let jump = engine.generation().max(FIRST_JUMP);
        let jumped = engine.advance_with(jump, &mut |generation| {
            ticks += 1;
            if ticks > max_ticks { ControlFlow::Break(()) } else { poll(generation) }
        });
        match jumped {
            Err(error) if ticks > max_ticks || error.kind() == ErrorKind::OutOfRange => {
                return Ok(None);
            }
            result => result?,
        }
        if !is_expected(engine.generation(), engine.population()) {
            return Ok(None);
        }
    }
    Ok(Some(engine))
}
