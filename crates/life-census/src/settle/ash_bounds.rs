//! The box that is worth drawing.

use std::ops::ControlFlow;

use life_core::{Engine, ErrorKind, Point, Rect, Result, Topology};

use crate::cells::{bounds, widened};
use crate::objects::catalogue::Catalogue;
use crate::settle::parts::Parts;
use crate::settle::trajectory::Course;

/// The common ships all have this period.
const SHIP_PERIOD: u64 = 4;

const MAX_POPULATION: u128 = 1 << 20;

/// A ship this close to the ash, or closer than a quarter of its size, stretches the box little.
const NEAR: u64 = 32;

/// The box around the engine's cells, without ships of period 4 or less that have left the rest
/// behind. If there is nothing else, or on a board, or for over 2^20 cells, it is
/// [`Engine::bounds`].
///
/// # Errors
/// `MemoryLimit`.
pub fn ash_bounds(engine: &dyn Engine) -> Result<Option<Rect>> {
    let is_roomy = |live: Rect| {
        let corners = [live.origin(), live.last()];
        corners.iter().all(|corner| corner.x.abs().max(corner.y.abs()) < Point::LIMIT / 2)
    };
    let all = engine.bounds();
    if engine.config().topology() != Topology::Plane
        || engine.population() > MAX_POPULATION
        || !all.is_some_and(is_roomy)
    {
        return Ok(all);
    }
    let mut catalogue = Catalogue::new(engine.config())?;
    let poll = &mut |_| ControlFlow::Continue(());
    let parts = Parts::of(&engine.snapshot()?, SHIP_PERIOD, SHIP_PERIOD, &mut catalogue, poll);
    let parts = match parts {
        // A picture with a wide frame is better than none.
        Err(error) if error.kind() == ErrorKind::MemoryLimit => return Ok(all),
        parts => parts?,
    };
    let (ships, at_rest): (Vec<_>, Vec<_>) =
        parts.repeating.iter().partition(|placed| placed.moves());
    let cells_at_rest = at_rest.iter().flat_map(|placed| placed.cells_after(0));
    let Some(ash) = bounds(cells_at_rest.chain(parts.changing.concat())) else { return Ok(all) };

    let near = widened(ash, NEAR.max(ash.width().max(ash.height()) / 4) as i64);
    let staying = ships
        .iter()
        .filter(|ship| near.contains(ship.origin) || ship.course().will_meet(Course::at_rest(ash)));
    let staying = bounds(staying.flat_map(|ship| ship.cells_after(0)));
    Ok(Some(staying.map_or(ash, |ships| ships.union(ash))))
}
