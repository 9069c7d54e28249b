//! Whether things that move in straight lines will meet.

use life_core::{Point, Rect};

use crate::cells::moved;
use crate::orbit::Known;

/// Cells this far apart still share a neighbour.
pub(crate) const REACH: i64 = 2;

/// A box that moves at a steady speed.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub(crate) bounds: Rect,
    displacement: Point,
    period: u64,
}

impl Course {
    /// The course of cells whose first phase is at `origin` now.
    pub(crate) fn of(known: &Known, origin: Point) -> Self {
        let first = moved(known.bounds.origin(), origin);
        let last = moved(known.bounds.last(), origin);
        Self {
            bounds: Rect::spanning(first, last),
            displacement: known.orbit.displacement,
            period: known.orbit.period(),
        }
    }

    pub(crate) fn at_rest(bounds: Rect) -> Self {
        Self { bounds, displacement: Point::ORIGIN, period: 1 }
    }

    /// Whether the boxes ever come within reach. Those that keep their distance do not.
    pub(crate) fn will_meet(self, other: Self) -> bool {
        let across = Axis::between(self, other, |point| point.x);
        let down = Axis::between(self, other, |point| point.y);
        if across.speed == 0.0 && down.speed == 0.0 {
            return false;
        }
        let (Some(across), Some(down)) = (across.times_in_reach(), down.times_in_reach()) else {
            return false;
        };
        across.start.max(down.start).max(0.0) <= across.end.min(down.end)
    }
}

/// Two boxes are within reach along an axis once one has moved from `least` to `most` cells.
struct Axis {
    least: f64,
    most: f64,
    speed: f64,
}

impl Axis {
    fn between(a: Course, b: Course, along: fn(Point) -> i64) -> Self {
        // Cells do not move smoothly, but may lag by up to a period.
        let slack = i128::from(REACH + along(a.displacement).abs() + along(b.displacement).abs());
        let distance = |from: Point, to: Point| i128::from(along(to)) - i128::from(along(from));
        let speed = |course: Course| along(course.displacement) as f64 / course.period as f64;
        Self {
            least: (distance(a.bounds.last(), b.bounds.origin()) - slack) as f64,
            most: (distance(a.bounds.origin(), b.bounds.last()) + slack) as f64,
            speed: speed(a) - speed(b),
        }
    }

    fn times_in_reach(&self) -> Option<std::ops::Range<f64>> {
        if self.speed == 0.0 {
            let is_in_reach = self.least <= 0.0 && 0.0 <= self.most;
            return is_in_reach.then_some(0.0..f64::INFINITY);
        }
        let one = self.least / self.speed;
        let other = self.most / self.speed;
        Some(one.min(other)..one.max(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn course(corner: Point, dx: i64, dy: i64, period: u64) -> Course {
        let bounds = Rect::spanning(corner, moved(corner, Point::new(3, 2)));
        Course { bounds, displacement: Point::new(dx, dy), period }
    }

    /// Distances are in quarters of a cell, so that they are whole.
    fn is_in_reach(a: Course, b: Course, time: i64, along: fn(Point) -> i64) -> bool {
        let at = |course: Course, corner: Point| {
            4 * along(corner) + 4 * time * along(course.displacement) / course.period as i64
        };
        let ahead = at(b, b.bounds.origin()) - at(a, a.bounds.last());
        let behind = at(a, a.bounds.origin()) - at(b, b.bounds.last());
        let lag = along(a.displacement).abs() + along(b.displacement).abs();
        ahead.max(behind) <= 4 * (REACH + lag)
    }

    #[test]
    fn boxes_meet_as_they_do_when_they_are_moved() {
        let courses_from = |corner| {
            [(0, 0, 1), (1, 1, 4), (2, 0, 4), (0, 1, 2)]
                .map(|(dx, dy, period)| course(corner, dx, dy, period))
        };
        for corner in crate::cells::square(Point::ORIGIN, 20) {
            for a in courses_from(Point::ORIGIN) {
                for b in courses_from(corner) {
                    let are_near = |time| {
                        is_in_reach(a, b, time, |point| point.x)
                            && is_in_reach(a, b, time, |point| point.y)
                    };
                    let meet = a.displacement != b.displacement && (0..130).any(are_near);
                    assert_eq!(a.will_meet(b), meet, "{corner:?}");
                }
            }
        }
    }
}
