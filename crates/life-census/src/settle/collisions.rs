//! Predicts which periodic components of a pattern, such as oscillators and spaceships, will ever
//! come close enough to interact.
//!
//! Testing every pair would take quadratic time. Instead, components with the same displacement and
//! period form a *fleet*, which is stored in a bounding volume hierarchy. A query skips every
//! subtree whose bounding box stays far away.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use life_analysis::internal::gcd;
use life_core::{Point, Rect};

use crate::cells::{REACH, relative_to, square, widened};
use crate::objects::catalogue::Placed;
use crate::settle::trajectory::Trajectory;

pub(crate) struct Collisions<'a> {
    fleets: Vec<BoxTree<&'a Placed>>,
    /// Bounding boxes of the parts of the pattern that are not periodic. They are treated as
    /// stationary, so only a spaceship can collide with them.
    obstacles: Option<BoxTree<Rect>>,
    watched: u64,
}

impl<'a> Collisions<'a> {
    /// Builds an index for predicting collisions. `parts` are the pattern's periodic components,
    /// and `obstacles` are the bounding boxes of all its other components. The parts are already
    /// known not to interact during the next `watched` generations.
    pub(crate) fn new(parts: &'a [Placed], obstacles: Vec<Rect>, watched: u64) -> Self {
        let mut by_motion = BTreeMap::<(Point, u64), Vec<&Placed>>::new();
        for part in parts {
            let trajectory = part.trajectory();
            by_motion.entry((trajectory.displacement, trajectory.period)).or_default().push(part);
        }
        let fleets =
            by_motion.into_values().filter_map(|fleet| BoxTree::new(fleet, Placed::trajectory));
        Self {
            fleets: fleets.collect(),
            obstacles: BoxTree::new(obstacles, Trajectory::at_rest),
            watched,
        }
    }

    /// Returns `true` if `part` may collide with any other part of the pattern, whether periodic or
    /// not. `part` must be an element of the slice that was passed to `new`.
    pub(crate) fn involve(&self, part: &Placed) -> bool {
        let trajectory = part.trajectory();
        let meets_one_of = |fleet: &BoxTree<&Placed>| {
            if !trajectory.has_velocity_of(fleet.trajectory) {
                return fleet.any_near(trajectory, &|_| true);
            }
            let common_period = trajectory.period / gcd(trajectory.period, fleet.trajectory.period)
                * fleet.trajectory.period;
            let touches = |other: &&Placed| !std::ptr::eq(part, *other) && ever_touch(part, other);
            common_period > self.watched && fleet.any_near(trajectory, &touches)
        };
        let meets_an_obstacle =
            |obstacles: &BoxTree<Rect>| obstacles.any_near(trajectory, &|_| true);
        self.fleets.iter().any(meets_one_of)
            || part.moves() && self.obstacles.as_ref().is_some_and(meets_an_obstacle)
    }
}

/// Returns `true` if two periodic objects with the same velocity ever have cells close enough to
/// interact.
///
/// An object's *phase* is the number of generations since the start of its current period. Phase
/// `i` of `a` and phase `j` of `b` eventually occur together if and only if `i` and `j` are
/// congruent modulo the greatest common divisor of the two periods.
fn ever_touch(a: &Placed, b: &Placed) -> bool {
    let divisor = gcd(a.trajectory().period, b.trajectory().period);
    (0..divisor).any(|remainder| {
        let cells_of_a: HashSet<Point> = cells_near(a, b, remainder, divisor).collect();
        let cells_of_b: HashSet<Point> = cells_near(b, a, remainder, divisor).collect();
        cells_of_b.iter().any(|&cell| square(cell, REACH).any(|near| cells_of_a.contains(&near)))
    })
}

/// Returns the live cells of the periodic object `part` that are near `other`. The cells are
/// collected from generations `first_phase`, `first_phase + step` and so on, within one period.
///
/// The two objects must have the same velocity. The distance travelled since `first_phase` is
/// subtracted from each cell's position, so that both objects appear stationary.
fn cells_near(
    part: &Placed,
    other: &Placed,
    first_phase: u64,
    step: u64,
) -> impl Iterator<Item = Point> {
    let Trajectory { displacement, period, .. } = part.trajectory();
    let Trajectory { bounds, displacement: lag, .. } = other.trajectory();
    let near_other = widened(bounds, REACH + lag.x.abs().max(lag.y.abs()));
    let phases = (first_phase..period).step_by(step as usize);
    let cells = phases.flat_map(move |phase| {
        let travelled = |distance: i64| distance * (phase - first_phase) as i64 / period as i64;
        let viewer = Point::new(travelled(displacement.x), travelled(displacement.y));
        part.cells_after(phase as i64).map(move |cell| relative_to(cell, viewer))
    });
    cells.filter(move |&cell| near_other.contains(cell))
}

/// A bounding volume hierarchy of items with the same velocity. `trajectory` holds the bounding box
/// of all the items, and the motion that they share.
struct BoxTree<T> {
    trajectory: Trajectory,
    contents: Contents<T>,
}

enum Contents<T> {
    Few(Vec<T>, fn(T) -> Trajectory),
    Halves(Vec<BoxTree<T>>),
}

impl<T: Copy> BoxTree<T> {
    fn new(mut items: Vec<T>, trajectory_of: fn(T) -> Trajectory) -> Option<Self> {
        const FEW: usize = 16;

        let bounds = items.iter().map(|&item| trajectory_of(item).bounds).reduce(Rect::union)?;
        let trajectory = Trajectory { bounds, ..trajectory_of(items[0]) };
        if items.len() <= FEW {
            items.shrink_to_fit();
            return Some(Self { trajectory, contents: Contents::Few(items, trajectory_of) });
        }
        let middle = items.len() / 2;
        items.select_nth_unstable_by_key(middle, |&item| {
            let corner = trajectory_of(item).bounds.origin();
            if bounds.width() > bounds.height() { corner.x } else { corner.y }
        });
        let second_half = items.split_off(middle);
        let halves =
            [items, second_half].into_iter().filter_map(|half| Self::new(half, trajectory_of));
        Some(Self { trajectory, contents: Contents::Halves(halves.collect()) })
    }

    /// Returns `true` if `is_wanted` holds for any item whose bounding box ever comes near the
    /// moving box that `trajectory` describes.
    fn any_near(&self, trajectory: Trajectory, is_wanted: &dyn Fn(&T) -> bool) -> bool {
        if !trajectory.is_ever_near(self.trajectory) {
            return false;
        }
        match &self.contents {
            Contents::Few(items, trajectory_of) => items
                .iter()
                .any(|item| trajectory.is_ever_near(trajectory_of(*item)) && is_wanted(item)),
            Contents::Halves(halves) => {
                halves.iter().any(|half| half.any_near(trajectory, is_wanted))
            }
        }
    }
}
