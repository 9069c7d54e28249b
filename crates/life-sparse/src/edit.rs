//! Loads patterns into the engine's 24×24-cell tiles, and overwrites rectangles of cells.

use life_core::{Config, Grid, Pattern, Point, Rect, Result, check};
use life_kernel::Tile;

use crate::id_set::Id;
use crate::position::{Covering, Position, SIDE};
use crate::tiles::{EAST, NO_TILE, Tiles};

/// Number of items that [`tiles_of`] processes between calls to its `pause` callback, which can
/// cancel the load. An item is a 24×24-cell tile or a 64-cell word. This many take about a
/// millisecond.
const STEPS_PER_PAUSE: usize = 1 << 13;

/// Splits `pattern` into 24×24-cell tiles, and schedules all of them for the next step. Calls
/// `pause` periodically, and aborts if it returns an error.
pub(crate) fn tiles_of(
    pattern: &Pattern,
    config: &Config,
    pause: &mut dyn FnMut() -> Result<()>,
) -> Result<Tiles> {
    check::load(config, pattern)?;
    let mut tiles = Tiles::new(config)?;
    tiles.check_capacity(pattern.population() / (SIDE * SIDE) as u128)?;
    if let Some(((origin, cells), area)) = pattern.as_grid().zip(pattern.bounds())
        && Covering::of(area).count() <= pattern.population()
    {
        let edit = Edit { area, origin, cells };
        for (count, position) in (1usize..).zip(Covering::of(area).positions()) {
            if count.is_multiple_of(STEPS_PER_PAUSE) {
                pause()?;
            }
            edit.apply_at(position, &mut tiles)?;
        }
        return Ok(tiles);
    }
    let mut id = NO_TILE;
    for (words, (at, bits)) in (1usize..).zip(pattern.words()) {
        if words.is_multiple_of(STEPS_PER_PAUSE) {
            pause()?;
        }
        let row = at.y.rem_euclid(SIDE) as usize;
        let mut position = Position::of(at);
        let mut bits = u128::from(bits) << at.x.rem_euclid(SIDE);
        while bits != 0 {
            let cells = (bits % (1 << SIDE)) as u32;
            if cells != 0 {
                id = find_or_make_near(&mut tiles, position, id)?;
                let tile = &mut tiles.cells[id as usize];
                tile.set_row(row, tile.row(row) | cells);
            }
            position.x += 1;
            bits >>= SIDE;
        }
    }
    for id in 1..=tiles.len() as Id {
        if (id as usize).is_multiple_of(STEPS_PER_PAUSE) {
            pause()?;
        }
        let cells = tiles.cells[id as usize];
        tiles.wake_affected(id, &cells)?;
    }
    Ok(tiles)
}

/// Returns the id of the tile at `position`, creating the tile if necessary. `last` is the result
/// of the previous call. Cells are loaded in row-major order, so the answer is often `last` or its
/// eastern neighbour. Those two are checked before the hash map.
#[inline]
fn find_or_make_near(tiles: &mut Tiles, position: Position, last: Id) -> Result<Id> {
    for id in [last, tiles[last].around[EAST]] {
        if id != NO_TILE && tiles[id].position == position {
            return Ok(id);
        }
    }
    tiles.find_or_make(position)
}

/// An edit that overwrites the rectangle `area` with the corresponding part of `cells`. The
/// top-left cell of `cells` is placed at `origin`.
pub(crate) struct Edit<'a> {
    pub(crate) area: Rect,
    pub(crate) origin: Point,
    pub(crate) cells: &'a Grid,
}

impl Edit<'_> {
    pub(crate) fn apply(&self, tiles: &mut Tiles) -> Result<()> {
        // Create all the tiles first. Only that step can fail, and it changes no cells, so an error
        // leaves the pattern intact.
        for position in Covering::of(self.area).positions() {
            self.prepare(position, tiles)?;
        }
        for position in Covering::of(self.area).positions() {
            if let Some(id) = tiles.find(position) {
                let tile = &mut tiles.cells[id as usize];
                *tile = self.written_over(*tile, position);
            }
        }
        Ok(())
    }

    /// Applies the edit to the one tile at `position`. If this fails, tiles written by earlier
    /// calls are not restored, so the caller must discard `tiles`.
    fn apply_at(&self, position: Position, tiles: &mut Tiles) -> Result<()> {
        if let Some((id, tile)) = self.prepare(position, tiles)? {
            tiles.cells[id as usize] = tile;
        }
        Ok(())
    }

    /// Prepares to edit the tile at `position`, without changing any cells. Returns the tile's id
    /// and its new cells, or `None` if the edit would not change the tile.
    ///
    /// The tile and any neighbours that the edit can affect are created if necessary, and scheduled
    /// for the next step.
    fn prepare(&self, position: Position, tiles: &mut Tiles) -> Result<Option<(Id, Tile)>> {
        let existing = tiles.find(position);
        let old = tiles.cells[existing.unwrap_or(NO_TILE) as usize];
        let new = self.written_over(old, position);
        let changed = new.difference(&old);
        if changed.is_empty() {
            return Ok(None);
        }
        let id = existing.map_or_else(|| tiles.find_or_make(position), Ok)?;
        tiles.wake_affected(id, &changed)?;
        Ok(Some((id, new)))
    }

    fn written_over(&self, mut tile: Tile, position: Position) -> Tile {
        let Some(part) = position.cells().intersection(self.area) else { return tile };
        let corner = position.cells().origin();
        if part == position.cells() {
            let (x, y) = (corner.x - self.origin.x, corner.y - self.origin.y);
            return Tile::from_rows(|row| self.cells.word(x, y + row as i64) as u32);
        }
        let columns = ((1 << part.width()) - 1) << (part.origin().x - corner.x);
        for y in part.origin().y..=part.last().y {
            let row = (y - corner.y) as usize;
            let new = self.cells.word(corner.x - self.origin.x, y - self.origin.y) as u32;
            tile.set_row(row, tile.row(row) & !columns | new & columns);
        }
        tile
    }
}
