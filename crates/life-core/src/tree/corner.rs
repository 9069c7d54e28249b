//! Positions of quadtree nodes, in 128-bit coordinates.

use crate::Point;

/// The top-left corner of a quadtree node, which can be far outside the range of a [`Point`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    pub(crate) x: i128,
    pub(crate) y: i128,
}

impl Corner {
    /// Returns the top-left corner of one quadrant of the square of side 2^`level` that starts at
    /// `self`. Quadrants 0 to 3 are NW, NE, SW and SE.
    pub(crate) fn quadrant(self, level: u32, quadrant: usize) -> Self {
        let (east, south) = (quadrant as i128 & 1, quadrant as i128 >> 1);
        Self { x: self.x + (east << (level - 1)), y: self.y + (south << (level - 1)) }
    }
}

impl From<Point> for Corner {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}
