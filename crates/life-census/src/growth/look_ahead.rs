//! Runs a growing pattern far into its future, to see whether anything gets in its way.
//!
//! A stream may be flying towards an object, a ship or another stream, and so may whatever makes
//! it. Things that move in straight lines meet within the time that they need to cross the
//! pattern's box, or never. HashLife jumps that far in a moment, as long as growth stays regular.

use std::ops::ControlFlow;

use life_core::{Config, Engine, ErrorKind, Pattern, Poll, Result};

/// Things are assumed to close in by at least a cell in this many generations.
const SLOWEST_APPROACH: u64 = 256;

const FIRST_JUMP: u64 = 256;
const NEAREST_HORIZON: u64 = 1 << 16;
const FURTHEST_HORIZON: u64 = 1 << 60;

/// Doubles the age of `now` again and again, and gives `is_expected` each age and its population.
///
/// Returns the engine at the horizon, unless `is_expected` said no or the horizon was out of reach.
/// HashLife crawls through chaos, so it gets only so many [ticks](life_core::tick) of work.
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
