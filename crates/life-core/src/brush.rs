//! What [`Engine::paint`] and [`Engine::erase`] do, for an engine that has only `read` and `write`.
//!
//! The brush is cut into patches that hold its live cells, so the empty space between them costs
//! nothing. Each patch is one write. If a write fails, the earlier ones are taken back.

use alloc::vec::Vec;

use crate::{Config, Edges, Engine, Error, Grid, Pattern, Point, Rect, Result, Topology, check};

/// A rectangle of the brush, and where its top left cell lands.
#[derive(Clone, Copy)]
struct Patch {
    from: Rect,
    to: Point,
}

/// Some cells of the universe: those that are set in a grid whose top left is `origin`.
struct Mask {
    origin: Point,
    cells: Grid,
}

/// Sets the cells under the live cells of `brush`, all or none.
pub(crate) fn apply<E: Engine + ?Sized>(
    engine: &mut E,
    brush: &Pattern,
    alive: bool,
) -> Result<()> {
    let mut done = Vec::new();
    for patch in patches(engine.config(), brush)? {
        match apply_patch(engine, brush, patch, alive) {
            Ok(flipped) => done.push(flipped),
            Err(error) => {
                done.iter()
                    .rev()
                    .try_for_each(|flipped| set_cells(engine, flipped, !alive).map(drop))?;
                return Err(error);
            }
        }
    }
    Ok(())
}

fn apply_patch<E: Engine + ?Sized>(
    engine: &mut E,
    brush: &Pattern,
    patch: Patch,
    alive: bool,
) -> Result<Mask> {
    let mut cells = Grid::covering(patch.from, u64::MAX)?;
    brush.read(patch.from.origin(), &mut cells);
    set_cells(engine, &Mask { origin: patch.to, cells }, alive)
}

/// Sets the cells that `wanted` marks, and returns those of them that were in the other state.
fn set_cells<E: Engine + ?Sized>(engine: &mut E, wanted: &Mask, alive: bool) -> Result<Mask> {
    let origin = wanted.origin;
    let mut cells = Grid::new(wanted.cells.width(), wanted.cells.height())?;
    let mut flipped = Grid::new(cells.width(), cells.height())?;
    engine.read(origin, &mut cells);
    let new_cells = if alive { u64::MAX } else { 0 };
    for (x, y, mask) in wanted.cells.words() {
        let (x, y) = (x as i64, y as i64);
        flipped.put_word(x, y, cells.word(x, y) ^ new_cells, mask);
        cells.put_word(x, y, new_cells, mask);
    }
    engine.write(origin, &cells)?;
    Ok(Mask { origin, cells: flipped })
}

fn patches(config: &Config, brush: &Pattern) -> Result<Vec<Patch>> {
    // A board bounds the patches. On the plane, a brush can stand for more cells than memory holds.
    let byte_limit = match config.topology() {
        Topology::Board { .. } => u64::MAX,
        Topology::Plane => config.memory_limit(),
    };
    let too_large = || Error::over_memory_limit(config.memory_limit());
    if config.topology() == Topology::Plane && brush.population() / 8 > byte_limit.into() {
        return Err(too_large());
    }

    let mut patches = Vec::new();
    let mut bytes: u64 = 0;
    for part in landing_parts(config, brush)? {
        brush.visit_patches(part.from, &mut |from| {
            bytes = bytes.saturating_add(8 * from.width().div_ceil(64) * from.height());
            if bytes > byte_limit || patches.try_reserve(1).is_err() {
                return Err(too_large());
            }
            let x = part.to.x + (from.origin().x - part.from.origin().x);
            let y = part.to.y + (from.origin().y - part.from.origin().y);
            patches.push(Patch { from, to: Point::new(x, y) });
            Ok(())
        })?;
    }
    Ok(patches)
}

/// The parts of the brush's box that land in the universe. The seams of a torus cut it into four.
fn landing_parts(config: &Config, brush: &Pattern) -> Result<Vec<Patch>> {
    let Some(live) = brush.bounds() else { return Ok(Vec::new()) };
    let extent = config.topology().extent();
    match config.topology() {
        Topology::Board { edges: Edges::Wrap, .. } => {}
        Topology::Board { edges: Edges::Dead, .. } | Topology::Plane => {
            let inside = live.intersection(extent);
            return Ok(inside.map(|from| Patch { from, to: from.origin() }).into_iter().collect());
        }
    }
    check::load(config, &brush.move_to(Point::ORIGIN)?)?;
    let mut parts = Vec::new();
    for rows in wrapped(live.origin().y, live.last().y, extent.height()) {
        for columns in wrapped(live.origin().x, live.last().x, extent.width()) {
            let first = Point::new(columns.first, rows.first);
            let last = Point::new(columns.last, rows.last);
            let to = Point::new(columns.lands_at, rows.lands_at);
            parts.push(Patch { from: Rect::spanning(first, last), to });
        }
    }
    Ok(parts)
}

/// Columns or rows of a brush that lie side by side on a torus.
struct Stretch {
    first: i64,
    last: i64,
    lands_at: i64,
}

/// Cuts `first..=last` at the seam of an axis of `len` cells, which it must fit on.
fn wrapped(first: i64, last: i64, len: u64) -> impl Iterator<Item = Stretch> {
    let lands_at = first.rem_euclid(len as i64);
    let at_seam = first.saturating_add(len as i64 - lands_at);
    let before = Stretch { first, last: last.min(at_seam - 1), lands_at };
    let after = Stretch { first: at_seam, last, lands_at: 0 };
    [before, after].into_iter().filter(|stretch| stretch.first <= stretch.last)
}
