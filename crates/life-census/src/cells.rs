//! Helpers for small patterns stored as lists of cells, and a union-find structure.

use life_core::{Point, Rect};

/// Maximum distance along each axis at which two cells share a neighbour, and so can interact.
pub(crate) const REACH: i64 = 2;

pub(crate) fn moved(cell: Point, by: Point) -> Point {
    Point::new(cell.x + by.x, cell.y + by.y)
}

pub(crate) fn relative_to(cell: Point, origin: Point) -> Point {
    Point::new(cell.x - origin.x, cell.y - origin.y)
}

/// Translates `cells` so that the first cell is at the origin, and returns that cell's original
/// position.
pub(crate) fn anchor(cells: &mut [Point]) -> Point {
    let first = cells.first().copied().unwrap_or(Point::ORIGIN);
    for cell in cells {
        *cell = relative_to(*cell, first);
    }
    first
}

/// Returns the offset from `before` to `after`, or `None` if their shapes differ. Both lists must
/// be in row-major order.
pub(crate) fn displacement(before: &[Point], after: &[Point]) -> Option<Point> {
    let by = relative_to(*after.first()?, *before.first()?);
    let is_same_shape = before.iter().map(|&cell| moved(cell, by)).eq(after.iter().copied());
    is_same_shape.then_some(by)
}

pub(crate) fn bounds(cells: impl IntoIterator<Item = Point>) -> Option<Rect> {
    cells.into_iter().map(|cell| Rect::spanning(cell, cell)).reduce(Rect::union)
}

pub(crate) fn widened(area: Rect, margin: i64) -> Rect {
    let first = moved(area.origin(), Point::new(-margin, -margin));
    let last = moved(area.last(), Point::new(margin, margin));
    Rect::spanning(first, last)
}

/// Returns the cells at most `reach` away from `centre` along each axis, in row-major order.
pub(crate) fn square(centre: Point, reach: i64) -> impl Iterator<Item = Point> {
    let row = move |dy| (-reach..=reach).map(move |dx| moved(centre, Point::new(dx, dy)));
    (-reach..=reach).flat_map(row)
}

/// A union-find (disjoint-set) structure, which partitions the indices `0..count` into groups.
#[derive(Clone)]
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Returns the lowest index in the group that contains `member`. That index represents the
    /// group.
    pub(crate) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b);
    }

    /// Numbers the groups consecutively from 0. Returns the group number of each member, and the
    /// number of groups.
    pub(crate) fn numbered(&mut self) -> (Vec<usize>, usize) {
        let mut numbers = Vec::with_capacity(self.parents.len());
        let mut count = 0;
        for member in 0..self.parents.len() {
            let root = self.root(member);
            if root == member {
                numbers.push(count);
                count += 1;
            } else {
                numbers.push(numbers[root]);
            }
        }
        (numbers, count)
    }
}
