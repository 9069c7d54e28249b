//! Points and rectangles in cell coordinates.

use alloc::format;
use core::cmp::Ordering;
use core::fmt;

use crate::{Error, ErrorKind, Result};

/// The position of a cell. `x` increases to the right and `y` increases downwards. The top-left
/// cell of a board is (0, 0).
///
/// Points are ordered by row, then by column (row-major order).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The point (0, 0).
    pub const ORIGIN: Self = Self::new(0, 0);

    /// Maximum absolute value of either coordinate of a live cell. This limit ensures that any
    /// population fits in a `u128`.
    pub const LIMIT: i64 = 1 << 62;

    /// Creates the point at column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Creates a point from 128-bit coordinates, checking that they are within the coordinate
    /// limit.
    ///
    /// # Errors
    /// Returns `OutOfRange` if either coordinate exceeds ±[`LIMIT`](Self::LIMIT).
    pub fn checked(x: i128, y: i128) -> Result<Self> {
        let range = -i128::from(Self::LIMIT)..=i128::from(Self::LIMIT);
        if range.contains(&x) && range.contains(&y) {
            return Ok(Self::new(x as i64, y as i64));
        }
        let message = format!("the position ({x}, {y}) exceeds the coordinate limit of ±2^62");
        Err(Error::new(ErrorKind::OutOfRange, message))
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (i64, i64) {
    fn from(Point { x, y }: Point) -> Self {
        (x, y)
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.x, self.y))
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// Returns the smallest rectangle that contains both points.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// Returns the bounding box of the live cells in `words`, or `None` if there are none. Each
    /// item is a position and a 64-cell bitmask, as returned by
    /// [`Pattern::words`](crate::Pattern::words).
    pub fn around_words(words: impl IntoIterator<Item = (Point, u64)>) -> Option<Self> {
        let spans = words.into_iter().filter(|&(_, bits)| bits != 0).map(|(at, bits)| Self {
            min: Point::new(at.x.saturating_add(bits.trailing_zeros().into()), at.y),
            max: Point::new(at.x.saturating_add(bits.ilog2().into()), at.y),
        });
        spans.reduce(Self::union)
    }

    /// Returns the position of the top-left cell.
    pub fn origin(self) -> Point {
        self.min
    }

    /// Returns the position of the bottom-right cell, which is inside the rectangle.
    pub fn last(self) -> Point {
        self.max
    }

    /// Returns the number of columns.
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x).saturating_add(1)
    }

    /// Returns the number of rows.
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y).saturating_add(1)
    }

    /// Returns `true` if `point` is inside the rectangle.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Returns `true` if the rectangle overlaps the square of side 2^`level` whose top-left cell is
    /// (`x`, `y`). The coordinates are 128-bit because a quadtree node can extend far beyond the
    /// range of a [`Point`].
    #[inline]
    #[doc(hidden)]
    pub fn touches_square(self, x: i128, y: i128, level: u32) -> bool {
        let side = 1 << level;
        let shares_columns = x <= self.max.x.into() && x + side > self.min.x.into();
        let shares_rows = y <= self.max.y.into() && y + side > self.min.y.into();
        shares_columns && shares_rows
    }

    /// Returns the smallest rectangle that contains both `self` and `other`.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Returns the overlap of `self` and `other`, or `None` if they are disjoint.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        if min.x <= max.x && min.y <= max.y { Some(Self { min, max }) } else { None }
    }

    /// Converts a rectangle measured in squares of 2^`zoom` × 2^`zoom` cells, as in
    /// [`Engine::read_zoomed`](crate::Engine::read_zoomed), to one measured in cells. Coordinates
    /// saturate at the bounds of `i64`.
    #[must_use]
    #[doc(hidden)]
    pub fn unzoomed(self, zoom: u32) -> Self {
        let zoom = zoom.min(63);
        let first = |square: i64| saturated(i128::from(square) << zoom);
        let last = |square: i64| saturated(((i128::from(square) + 1) << zoom) - 1);
        let min = Point::new(first(self.min.x), first(self.min.y));
        let max = Point::new(last(self.max.x), last(self.max.y));
        Self { min, max }
    }

    /// Returns the rectangle shifted by (`dx`, `dy`), or an error if it would exceed the coordinate
    /// limit.
    pub(crate) fn moved(self, dx: i128, dy: i128) -> Result<Self> {
        let moved = |p: Point| Point::checked(i128::from(p.x) + dx, i128::from(p.y) + dy);
        Ok(Self { min: moved(self.min)?, max: moved(self.max)? })
    }
}

fn saturated(coordinate: i128) -> i64 {
    coordinate.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Checks that the live cells in `bits` are within the coordinate limit. Bit *i* is the cell *i*
/// columns to the right of `at`.
#[inline]
pub(crate) fn check_word(at: Point, bits: u64) -> Result<()> {
    let Some(last) = bits.checked_ilog2() else { return Ok(()) };
    for bit in [bits.trailing_zeros(), last] {
        Point::checked(i128::from(at.x) + i128::from(bit), at.y.into())?;
    }
    Ok(())
}
