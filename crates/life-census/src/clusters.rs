//! Sorts a pattern into clusters that leave each other alone for as long as it is watched.
//!
//! The *envelope* is every cell that lives in some generation of the watch. Parts of it that are
//! out of each other's reach cannot interact. So if each part repeats within the watch, it does so
//! for ever, unless a ship runs into something.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use life_core::{Pattern, Point, Poll, Rect, Result};

use crate::cells::{Groups, anchor, moved, square};
use crate::course::{Course, REACH};
use crate::lab::Lab;
use crate::orbit::{Catalogue, Known};

/// Cells that repeat, and where they are.
pub(crate) struct Placed {
    pub(crate) known: Arc<Known>,
    pub(crate) origin: Point,
}

impl Placed {
    pub(crate) fn moves(&self) -> bool {
        self.known.orbit.moves()
    }

    pub(crate) fn course(&self) -> Course {
        Course::of(&self.known, self.origin)
    }

    /// Whether `earlier`, which is `generations` ago, had these cells where they then belonged.
    pub(crate) fn was_in(&self, earlier: &HashSet<Point>, generations: u64) -> bool {
        self.cells_before(generations).all(|cell| earlier.contains(&cell))
    }

    pub(crate) fn cells_before(&self, generations: u64) -> impl Iterator<Item = Point> {
        self.cells_after(-(generations as i64))
    }

    pub(crate) fn cells_after(&self, generations: i64) -> impl Iterator<Item = Point> {
        self.known.orbit.cells_at(generations).map(|cell| moved(cell, self.origin))
    }
}

#[derive(Default)]
pub(crate) struct Clusters {
    pub(crate) repeating: Vec<Placed>,
    /// The cells of each of the others.
    pub(crate) restless: Vec<Vec<Point>>,
}

impl Clusters {
    pub(crate) fn of(
        pattern: &Pattern,
        generations: u64,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Self> {
        let envelope = envelope(pattern, generations, &mut catalogue.lab, poll)?;
        let mut clusters = Self::default();
        for cells in sort_into_parts(pattern, &envelope) {
            let mut anchored = cells.clone();
            let origin = anchor(&mut anchored);
            match catalogue.identify(&anchored, generations, poll)? {
                Some(known) => clusters.repeating.push(Placed { known, origin }),
                None => clusters.restless.push(cells),
            }
        }
        Ok(clusters)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.restless.is_empty() && !will_collide(&self.repeating)
    }

    pub(crate) fn codes(&self) -> impl Iterator<Item = &Arc<str>> {
        self.repeating.iter().flat_map(|placed| &placed.known.codes)
    }
}

pub(crate) fn will_collide(objects: &[Placed]) -> bool {
    let ships: Vec<Course> =
        objects.iter().filter(|placed| placed.moves()).map(Placed::course).collect();
    let ash: Vec<Course> =
        objects.iter().filter(|placed| !placed.moves()).map(Placed::course).collect();
    // Most ships are leaving the box around the ash, and need not be tried against each object.
    let all_ash = ash.iter().map(|course| course.bounds).reduce(Rect::union).map(Course::at_rest);
    for (index, &ship) in ships.iter().enumerate() {
        let meets_a_ship = ships[..index].iter().any(|&other| ship.will_meet(other));
        let crosses_the_ash = all_ash.is_some_and(|all_ash| ship.will_meet(all_ash));
        let meets_ash = crosses_the_ash && ash.iter().any(|&object| ship.will_meet(object));
        if meets_a_ship || meets_ash {
            return true;
        }
    }
    false
}

/// A number for each cell of the envelope.
fn envelope(
    pattern: &Pattern,
    generations: u64,
    lab: &mut Lab,
    poll: Poll<'_>,
) -> Result<HashMap<Point, usize>> {
    lab.load(pattern)?;
    let mut words = HashMap::<Point, u64>::new();
    for _ in 0..=generations {
        for (at, bits) in lab.pattern()?.words() {
            *words.entry(at).or_default() |= bits;
        }
        lab.advance(1, poll)?;
    }
    let mut numbers = HashMap::new();
    for (at, mut bits) in words {
        while bits != 0 {
            let number = numbers.len();
            numbers.entry(moved(at, Point::new(bits.trailing_zeros().into(), 0))).or_insert(number);
            bits &= bits - 1;
        }
    }
    Ok(numbers)
}

/// The cells of `pattern` in each part of the envelope. Both are in reading order.
fn sort_into_parts(pattern: &Pattern, envelope: &HashMap<Point, usize>) -> Vec<Vec<Point>> {
    let mut groups = Groups::new(envelope.len());
    for (&cell, &number) in envelope {
        let earlier = square(cell, REACH).take_while(|&near| near != cell);
        for &other in earlier.filter_map(|near| envelope.get(&near)) {
            groups.join(number, other);
        }
    }
    let mut parts: Vec<Vec<Point>> = Vec::new();
    let mut part_of_leader = HashMap::new();
    for cell in pattern.cells() {
        let part = *part_of_leader.entry(groups.leader(envelope[&cell])).or_insert(parts.len());
        if part == parts.len() {
            parts.push(Vec::new());
        }
        parts[part].push(cell);
    }
    parts
}
