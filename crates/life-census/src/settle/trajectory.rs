//! Predicts whether bounding boxes that move at constant velocity will collide.

use life_core::{Point, Rect};

use crate::cells::REACH;

/// A bounding box that moves by `displacement` cells every `period` generations.
#[derive(Clone, Copy)]
pub(crate) struct Trajectory {
    pub(crate) bounds: Rect,
    pub(crate) displacement: Point,
    pub(crate) period: u64,
}

impl Trajectory {
    pub(crate) fn at_rest(bounds: Rect) -> Self {
        Self { bounds, displacement: Point::ORIGIN, period: 1 }
    }

    pub(crate) fn has_velocity_of(self, other: Self) -> bool {
        speed_between(self, other, |point| point.x) == 0
            && speed_between(self, other, |point| point.y) == 0
    }

    /// Returns `true` if the two boxes have different velocities and are ever close enough to
    /// interact.
    pub(crate) fn will_meet(self, other: Self) -> bool {
        !self.has_velocity_of(other) && self.is_ever_near(other)
    }

    /// Returns `true` if the two boxes are close enough to interact, now or in the future.
    pub(crate) fn is_ever_near(self, other: Self) -> bool {
        let across = Axis::between(self, other, |point| point.x);
        let down = Axis::between(self, other, |point| point.y);
        across.is_ever_near()
            && down.is_ever_near()
            && across.enters_before_exit_of(&down)
            && down.enters_before_exit_of(&across)
    }
}

/// Returns the velocity of `a` relative to `b` along one axis, in cells per `a.period * b.period`
/// generations. Each completes a whole number of periods in that time, so the result is an integer.
fn speed_between(a: Trajectory, b: Trajectory, along: fn(Point) -> i64) -> i128 {
    let distance = |trajectory: Trajectory, periods: u64| {
        i128::from(along(trajectory.displacement)) * i128::from(periods)
    };
    distance(a, b.period) - distance(b, a.period)
}

/// The relative motion of two bounding boxes along one axis. The boxes are close enough to interact
/// while the distance that one has moved relative to the other is between `least` and `most` cells.
/// The axis is oriented so that `speed` is non-negative.
struct Axis {
    least: i128,
    most: i128,
    speed: i128,
}

impl Axis {
    fn between(a: Trajectory, b: Trajectory, along: fn(Point) -> i64) -> Self {
        // Cells interact within a distance of `REACH`. A spaceship does not move uniformly within
        // its period, so also allow for the distance that each box moves in one period.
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

    /// Returns `true` if two moving boxes come within interaction range along this axis no later
    /// than they go out of range along the `other` axis.
    ///
    /// The two times are `self.least / self.speed` and `other.most / other.speed`.
    /// Cross-multiplying avoids the divisions.
    fn enters_before_exit_of(&self, other: &Self) -> bool {
        self.least * other.speed <= other.most * self.speed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::moved;

    fn trajectory(corner: Point, dx: i64, dy: i64, period: u64) -> Trajectory {
        let bounds = Rect::spanning(corner, moved(corner, Point::new(3, 2)));
        Trajectory { bounds, displacement: Point::new(dx, dy), period }
    }

    /// Returns `true` if the boxes can interact along one axis at `time`. Every period in these
    /// tests divides 4, so measuring distances in quarters of a cell keeps them integers.
    fn is_in_reach(a: Trajectory, b: Trajectory, time: i64, along: fn(Point) -> i64) -> bool {
        let at = |trajectory: Trajectory, corner: Point| {
            4 * along(corner) + 4 * time * along(trajectory.displacement) / trajectory.period as i64
        };
        let ahead = at(b, b.bounds.origin()) - at(a, a.bounds.last());
        let behind = at(a, a.bounds.origin()) - at(b, b.bounds.last());
        let lag = along(a.displacement).abs() + along(b.displacement).abs();
        ahead.max(behind) <= 4 * (REACH + lag)
    }

    #[test]
    fn predicted_collisions_match_brute_force() {
        let trajectories_from = |corner| {
            [(0, 0, 1), (1, 1, 4), (2, 0, 4), (0, 1, 2)]
                .map(|(dx, dy, period)| trajectory(corner, dx, dy, period))
        };
        for corner in crate::cells::square(Point::ORIGIN, 20) {
            for a in trajectories_from(Point::ORIGIN) {
                for b in trajectories_from(corner) {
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
