//! Tile coordinates, and conversions between tiles and cells.

use life_core::{Point, Rect};
use life_kernel::Tile;

pub(crate) const SIDE: i64 = Tile::SIDE as i64;

/// The coordinates of a tile, in units of tiles. Positions sort in row-major order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Position {
    /// Returns the position of the tile that contains `cell`.
    pub(crate) fn of(cell: Point) -> Self {
        Self { x: cell.x.div_euclid(SIDE), y: cell.y.div_euclid(SIDE) }
    }

    /// Returns the position at `index` in the 3×3 neighbourhood of this tile, in row-major order.
    pub(crate) fn neighbour(self, index: usize) -> Self {
        Self { x: self.x + index as i64 % 3 - 1, y: self.y + index as i64 / 3 - 1 }
    }

    pub(crate) fn cells(self) -> Rect {
        let origin = Point::new(self.x * SIDE, self.y * SIDE);
        Rect::spanning(origin, Point::new(origin.x + SIDE - 1, origin.y + SIDE - 1))
    }

    /// Returns the rows of `tile`, placed at this position. Each row is a pair: the coordinates of
    /// its leftmost cell, and its cells as bits.
    pub(crate) fn words(self, tile: &Tile) -> impl Iterator<Item = (Point, u64)> {
        let origin = self.cells().origin();
        (0..Tile::SIDE)
            .map(move |y| (Point::new(origin.x, origin.y + y as i64), tile.row(y).into()))
    }

    /// Returns `true` if a live cell could spread from this tile beyond the coordinate limit in one
    /// step. A step advances a tile by at most four generations.
    pub(crate) fn is_near_limit(self) -> bool {
        self.x.abs().max(self.y.abs()) >= Point::LIMIT / SIDE - 1
    }
}

/// The positions of all the tiles that overlap a given rectangle of cells.
#[derive(Clone, Copy)]
pub(crate) struct Covering {
    first: Position,
    last: Position,
}

impl Covering {
    pub(crate) fn of(area: Rect) -> Self {
        Self { first: Position::of(area.origin()), last: Position::of(area.last()) }
    }

    pub(crate) fn count(self) -> u128 {
        let columns = self.last.x - self.first.x + 1;
        let rows = self.last.y - self.first.y + 1;
        columns as u128 * rows as u128
    }

    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Position { x, y }))
    }
}
