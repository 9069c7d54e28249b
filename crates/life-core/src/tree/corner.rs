use crate::Point;

/// The top left of a square, which can lie far outside the range of a [`Point`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    pub(crate) x: i128,
    pub(crate) y: i128,
}

impl Corner {
    /// The corner of a quadrant (NW, NE, SW, SE) of the square of side 2^`level` at this corner.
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
