//! Whether things that move in straight lines will meet.

use life_core::{Point, Rect};

use crate::cells::REACH;

/// A box that moves by `displacement` in each `period`.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub(crate) bounds: Rect,
    pub(crate) displacement: Point,
    pub(crate) period: u64,
}

impl Course {
    pub(crate) fn at_rest(bounds: Rect) -> Self {
        Self { bounds, displacement: Point::ORIGIN, period: 1 }
    }

    pub(crate) fn keeps_pace_with(self, other: Self) -> bool {
        speed_between(self, other, |point| point.x) == 0
            && speed_between(self, other, |point| point.y) == 0
    }

    /// Whether the boxes ever come within reach. Those that keep their distance do not.
    pub(crate) fn will_meet(self, other: Self) -> bool {
        !self.keeps_pace_with(other) && self.is_ever_near(other)
    }

    /// Whether the boxes are within reach, now or later.
    pub(crate) fn is_ever_near(self, other: Self) -> bool {
        let across = Axis::between(self, other, |point| point.x);
        let down = Axis::between(self, other, |point| point.y);
        across.is_ever_near()
            && down.is_ever_near()
            && across.nears_before_parting_on(&down)
            && down.nears_before_parting_on(&across)
    }
}

/// The cells that `a` gains on `b` along one axis in `a.period * b.period` generations. Both finish
/// whole periods in that time, so no fraction is needed.
fn speed_between(a: Course, b: Course, along: fn(Point) -> i64) -> i128 {
    let distance =
        |course: Course, periods: u64| i128::from(along(course.displacement)) * i128::from(periods);
    distance(a, b.period) - distance(b, a.period)
}

/// Two boxes are within reach along an axis once one has gained from `least` to `most` cells. The
/// axis points the way that makes `speed` not negative.
struct Axis {
    least: i128,
    most: i128,
    speed: i128,
}

impl Axis {
    fn between(a: Course, b: Course, along: fn(Point) -> i64) -> Self {
        // Cells do not move smoothly, but may lag by up to a period.
        let slack = i128::from(REACH + along(a.displacement).abs() + along(b.displacement).abs());
        let distance = |from: Point, to: Point| i128::from(along(to)) - i128::from(along(from));
        let least = distance(a.bounds.last(), b.bounds.origin()) - slack;
        let most = distance(a.bounds.origin(), b.bounds.last()) + slack;
        let speed = speed_between(a, b, along);
        if speed < 0 {
            Self { least: -most, most: -least, speed: -speed }
        } else {
            Self { least, most, speed }
        }
    }

    fn is_ever_near(&self) -> bool {
        self.most >= 0 && (self.speed > 0 || self.least <= 0)
    }

    /// Compares the times `least / speed` here and `most / speed` there, without dividing.
    fn nears_before_parting_on(&self, other: &Self) -> bool {
        self.least * other.speed <= other.most * self.speed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::moved;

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
