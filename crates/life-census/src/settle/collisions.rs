//! Which of many repeating parts will ever come within reach of another.
//!
//! Trying every pair would take the square of their number. So parts that move alike form a
//! *fleet*, whose box is halved again and again, and a half that stays far away is passed over.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use life_analysis::internal::gcd;
use life_core::{Point, Rect};

use crate::cells::{REACH, relative_to, square, widened};
use crate::objects::catalogue::Placed;
use crate::settle::trajectory::Course;

pub(crate) struct Meetings<'a> {
    fleets: Vec<BoxTree<&'a Placed>>,
    /// Boxes at rest, which only a ship can run into.
    obstacles: Option<BoxTree<Rect>>,
    watched: u64,
}

impl<'a> Meetings<'a> {
    /// The parts are known to stay out of each other's reach for `watched` generations.
    pub(crate) fn new(parts: &'a [Placed], obstacles: Vec<Rect>, watched: u64) -> Self {
        let mut by_motion = BTreeMap::<(Point, u64), Vec<&Placed>>::new();
        for part in parts {
            let course = part.course();
            by_motion.entry((course.displacement, course.period)).or_default().push(part);
        }
        let fleets =
            by_motion.into_values().filter_map(|fleet| BoxTree::new(fleet, Placed::course));
        Self {
            fleets: fleets.collect(),
            obstacles: BoxTree::new(obstacles, Course::at_rest),
            watched,
        }
    }

    /// Whether `part`, which is one of the parts, may meet anything.
    pub(crate) fn involve(&self, part: &Placed) -> bool {
        let course = part.course();
        let meets_one_of = |fleet: &BoxTree<&Placed>| {
            if !course.keeps_pace_with(fleet.course) {
                return fleet.any_near(course, &|_| true);
            }
            let common_period =
                course.period / gcd(course.period, fleet.course.period) * fleet.course.period;
            let touches = |other: &&Placed| !std::ptr::eq(part, *other) && ever_touch(part, other);
            common_period > self.watched && fleet.any_near(course, &touches)
        };
        let meets_an_obstacle = |obstacles: &BoxTree<Rect>| obstacles.any_near(course, &|_| true);
        self.fleets.iter().any(meets_one_of)
            || part.moves() && self.obstacles.as_ref().is_some_and(meets_an_obstacle)
    }
}

/// Whether two parts that keep pace ever have cells within reach.
///
/// A phase of one coincides with a phase of the other, sooner or later, just if the two leave the
/// same remainder when divided by the greatest common divisor of the periods.
fn ever_touch(a: &Placed, b: &Placed) -> bool {
    let divisor = gcd(a.course().period, b.course().period);
    (0..divisor).any(|remainder| {
        let cells_of_a: HashSet<Point> = cells_near(a, b, remainder, divisor).collect();
        let cells_of_b: HashSet<Point> = cells_near(b, a, remainder, divisor).collect();
        cells_of_b.iter().any(|&cell| square(cell, REACH).any(|near| cells_of_a.contains(&near)))
    })
}

/// The cells near `other` in every `step`-th phase of `part` from `first_phase` on, as someone who
/// travels with both sees them.
fn cells_near(
    part: &Placed,
    other: &Placed,
    first_phase: u64,
    step: u64,
) -> impl Iterator<Item = Point> {
    let Course { displacement, period, .. } = part.course();
    let Course { bounds, displacement: lag, .. } = other.course();
    let near_other = widened(bounds, REACH + lag.x.abs().max(lag.y.abs()));
    let phases = (first_phase..period).step_by(step as usize);
    let cells = phases.flat_map(move |phase| {
        let travelled = |distance: i64| distance * (phase - first_phase) as i64 / period as i64;
        let viewer = Point::new(travelled(displacement.x), travelled(displacement.y));
        part.cells_after(phase as i64).map(move |cell| relative_to(cell, viewer))
    });
    cells.filter(move |&cell| near_other.contains(cell))
}

/// Things that move alike. `course` is that of the box around them all.
struct BoxTree<T> {
    course: Course,
    contents: Contents<T>,
}

enum Contents<T> {
    Few(Vec<T>, fn(T) -> Course),
    Halves(Vec<BoxTree<T>>),
}

impl<T: Copy> BoxTree<T> {
    fn new(mut things: Vec<T>, course_of: fn(T) -> Course) -> Option<Self> {
        const FEW: usize = 16;

        let bounds = things.iter().map(|&thing| course_of(thing).bounds).reduce(Rect::union)?;
        let course = Course { bounds, ..course_of(things[0]) };
        if things.len() <= FEW {
            things.shrink_to_fit();
            return Some(Self { course, contents: Contents::Few(things, course_of) });
        }
        let middle = things.len() / 2;
        things.select_nth_unstable_by_key(middle, |&thing| {
            let corner = course_of(thing).bounds.origin();
            if bounds.width() > bounds.height() { corner.x } else { corner.y }
        });
        let second_half = things.split_off(middle);
        let halves =
            [things, second_half].into_iter().filter_map(|half| Self::new(half, course_of));
        Some(Self { course, contents: Contents::Halves(halves.collect()) })
    }

    /// Whether `is_wanted` holds for a thing whose box is ever near that of `course`.
    fn any_near(&self, course: Course, is_wanted: &dyn Fn(&T) -> bool) -> bool {
        if !course.is_ever_near(self.course) {
            return false;
        }
        match &self.contents {
            Contents::Few(things, course_of) => things
                .iter()
                .any(|thing| course.is_ever_near(course_of(*thing)) && is_wanted(thing)),
            Contents::Halves(halves) => halves.iter().any(|half| half.any_near(course, is_wanted)),
        }
    }
}
