//! Computes a bounding box that excludes escaping spaceships, for framing a picture.

use std::ops::ControlFlow;

use life_core::{Engine, ErrorKind, Point, Rect, Result, Topology};

use crate::cells::{bounds, widened};
use crate::objects::catalogue::Catalogue;
use crate::settle::parts::Parts;
use crate::settle::trajectory::Trajectory;

/// Period of the common spaceships: the glider and the light, middle and heavyweight spaceships.
const SHIP_PERIOD: u64 = 4;

const MAX_POPULATION: u128 = 1 << 20;

/// A spaceship within this many cells of the rest of the pattern does not count as escaped, because
/// including it enlarges the bounding box only a little. For a large pattern, the distance grows to
/// a quarter of the longer side of that box.
const NEAR: u64 = 32;

/// Returns the bounding box of the engine's live cells, excluding spaceships of period 4 or less
/// that have escaped from the rest of the pattern.
///
/// Falls back to [`Engine::bounds`] if the pattern consists only of spaceships or is on a finite
/// board. It also does so if the pattern has more than 2^20 live cells, lies beyond ±2^61, or needs
/// too much memory to analyse.
///
/// # Errors
/// Returns `MemoryLimit` if memory runs out before the analysis starts, for example while copying
/// the cells from the engine.
pub fn ash_bounds(engine: &dyn Engine) -> Result<Option<Rect>> {
    let is_far_from_limit = |live: Rect| {
        let corners = [live.origin(), live.last()];
        corners.iter().all(|corner| corner.x.abs().max(corner.y.abs()) < Point::LIMIT / 2)
    };
    let all = engine.bounds();
    if engine.config().topology() != Topology::Plane
        || engine.population() > MAX_POPULATION
        || !all.is_some_and(is_far_from_limit)
    {
        return Ok(all);
    }
    let mut catalogue = Catalogue::new(engine.config())?;
    let poll = &mut |_| ControlFlow::Continue(());
    let parts = Parts::of(&engine.snapshot()?, SHIP_PERIOD, SHIP_PERIOD, &mut catalogue, poll);
    let parts = match parts {
        // Callers use the box to frame a picture. A box that includes the spaceships is more useful
        // to them than an error.
        Err(error) if error.kind() == ErrorKind::MemoryLimit => return Ok(all),
        parts => parts?,
    };
    let (ships, at_rest): (Vec<_>, Vec<_>) =
        parts.repeating.iter().partition(|placed| placed.moves());
    let cells_at_rest = at_rest.iter().flat_map(|placed| placed.cells_after(0));
    let Some(ash) = bounds(cells_at_rest.chain(parts.changing.concat())) else { return Ok(all) };

    let near = widened(ash, NEAR.max(ash.width().max(ash.height()) / 4) as i64);
    let staying = ships.iter().filter(|ship| {
        near.contains(ship.origin) || ship.trajectory().will_meet(Trajectory::at_rest(ash))
    });
    let staying = bounds(staying.flat_map(|ship| ship.cells_after(0)));
    Ok(Some(staying.map_or(ash, |ships| ships.union(ash))))
}
