//! Default implementation of [`Engine::paint`] and [`Engine::erase`], using only `read` and
//! `write`.
//!
//! The pattern being painted (the *brush*) is split into rectangular patches that cover its live
//! cells, so the empty space between them costs nothing. Each patch is applied with one write. If a
//! write fails, the earlier writes are rolled back.

use alloc::vec::Vec;

use crate::{Config, Edges, Engine, Error, Grid, Pattern, Point, Rect, Result, Topology, check};

/// One rectangular piece of a pattern that is being painted. `from` is the rectangle in the
/// pattern's coordinates, and `to` is where its top-left cell goes on the board or plane.
#[derive(Clone, Copy)]
struct Patch {
    from: Rect,
    to: Point,
}

/// A selection of cells on the board or plane. The set bits of `cells` mark the selected cells, and
/// `origin` is the position of that grid's top-left cell.
struct Mask {
    origin: Point,
    cells: Grid,
}

/// Sets the engine's cell to `alive` at each position where `brush` has a live cell. If a write
/// fails, rolls back the earlier writes.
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

/// Sets the cells selected by `selection` to the state `alive`. Returns the cells that changed, so
/// that the caller can undo the write.
fn set_cells<E: Engine + ?Sized>(engine: &mut E, selection: &Mask, alive: bool) -> Result<Mask> {
    let origin = selection.origin;
    let mut cells = Grid::new(selection.cells.width(), selection.cells.height())?;
    let mut flipped = Grid::new(cells.width(), cells.height())?;
    engine.read(origin, &mut cells);
    let new_cells = if alive { u64::MAX } else { 0 };
    for (x, y, mask) in selection.cells.words() {
        let (x, y) = (x as i64, y as i64);
        flipped.put_word(x, y, cells.word(x, y) ^ new_cells, mask);
        cells.put_word(x, y, new_cells, mask);
    }
    engine.write(origin, &cells)?;
    Ok(Mask { origin, cells: flipped })
}

fn patches(config: &Config, brush: &Pattern) -> Result<Vec<Patch>> {
    // Limit the total size of the rectangles to be painted, because `brush` may be a quadtree that
    // represents more cells than fit in memory. A finite board needs no limit, since the rectangles
    // are clipped to it.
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
    for part in clip_or_wrap(config, brush)? {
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

/// Returns where the bounding box of `brush` lands on the board or plane. Any part beyond a dead
/// edge is cut off. On a torus, the box is split where it wraps around, into as many as four
/// rectangles.
fn clip_or_wrap(config: &Config, brush: &Pattern) -> Result<Vec<Patch>> {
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
    for rows in split_at_wrap(live.origin().y, live.last().y, extent.height()) {
        for columns in split_at_wrap(live.origin().x, live.last().x, extent.width()) {
            let first = Point::new(columns.first, rows.first);
            let last = Point::new(columns.last, rows.last);
            let to = Point::new(columns.destination, rows.destination);
            parts.push(Patch { from: Rect::spanning(first, last), to });
        }
    }
    Ok(parts)
}

/// A range `first..=last` of a pattern's columns or rows that does not cross the edge of a torus.
/// `destination` is the column or row of the torus where `first` lands.
struct Segment {
    first: i64,
    last: i64,
    destination: i64,
}

/// Splits the columns or rows `first..=last` where they wrap around a torus that is `len` cells
/// across. For example, if `len` is 10, then `8..=12` splits into `8..=9` and `10..=12`. The range
/// must not be longer than `len`.
fn split_at_wrap(first: i64, last: i64, len: u64) -> impl Iterator<Item = Segment> {
    let destination = first.rem_euclid(len as i64);
    let wrap_point = first.saturating_add(len as i64 - destination);
    let before = Segment { first, last: last.min(wrap_point - 1), destination };
    let after = Segment { first: wrap_point, last, destination: 0 };
    [before, after].into_iter().filter(|segment| segment.first <= segment.last)
}
