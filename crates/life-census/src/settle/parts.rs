//! Divides a pattern into components that do not interact, and finds which of them are periodic.
//!
//! If every component is periodic in isolation, and no two will
//! [collide](crate::settle::collisions), then the pattern will always consist of those components.
//! This proves that it has settled.

use hashbrown::HashMap;
use life_core::{Pattern, Point, Poll, Result};

use crate::cells::{UnionFind, anchor, bounds, moved, square};
use crate::objects::catalogue::{Catalogue, Placed};
use crate::settle::collisions::Collisions;
use crate::settle::tracking::track;

/// The independent components of a pattern, divided into periodic and non-periodic ones.
pub(crate) struct Parts {
    pub(crate) repeating: Vec<Placed>,
    /// The cells of each component that is not periodic.
    pub(crate) changing: Vec<Vec<Point>>,
    /// Number of generations for which the components were observed not to interact.
    watched: u64,
}

impl Parts {
    /// Divides `pattern` into components, by simulating it for up to `watch` generations to see
    /// which cells interact. Then runs each component on its own to detect a period of up to
    /// `max_period`.
    pub(crate) fn of(
        pattern: &Pattern,
        watch: u64,
        max_period: u64,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Self> {
        catalogue.start_on(pattern.population().try_into().unwrap_or(usize::MAX))?;
        let tracked = track(pattern, watch, &mut catalogue.simulator, poll)?;
        let mut parts =
            Self { repeating: Vec::new(), changing: Vec::new(), watched: tracked.generations };
        for cells in tracked.parts {
            let changing = parts.add_if_repeating(cells, max_period, catalogue, poll)?;
            parts.changing.extend(changing);
        }
        Ok(parts)
    }

    /// Adds `cells` as a component if they are periodic. Otherwise returns them to the caller.
    fn add_if_repeating(
        &mut self,
        mut cells: Vec<Point>,
        max_period: u64,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Vec<Point>>> {
        let origin = anchor(&mut cells);
        let Some(known) = catalogue.identify(&cells, max_period, poll)? else {
            return Ok(Some(cells.into_iter().map(|cell| moved(cell, origin)).collect()));
        };
        self.repeating.push(Placed { known, origin });
        Ok(None)
    }

    /// Merges components that are periodic only as a group.
    ///
    /// For example, a gun may fire a stream of gliders at an object that absorbs them. The whole
    /// system is periodic, but it is first seen as separate components, because a glider in flight
    /// touches nothing until it reaches the absorber. To find such systems, this method takes the
    /// components that are not periodic or that will collide, and tests them in groups of
    /// neighbours. It repeats the test with neighbours at increasing distances.
    pub(crate) fn join_neighbours(
        &mut self,
        max_period: u64,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<()> {
        const FIRST_ZOOM: u32 = 3;

        let mut is_disturbed = self.disturbed().into_iter();
        let disturbed = self.repeating.extract_if(.., |_| is_disturbed.next() == Some(true));
        let mut rest: Vec<Vec<Point>> = disturbed.map(|it| it.cells_after(0).collect()).collect();
        let disturbed_count = rest.len();
        rest.append(&mut self.changing);

        let mut groups = UnionFind::new(rest.len());
        let mut members_tried = vec![1; rest.len()];
        for zoom in FIRST_ZOOM..i64::BITS {
            join_in_touching_squares(&rest, zoom, &mut groups);
            let mut members = vec![Vec::new(); rest.len()];
            for index in (0..rest.len()).filter(|&index| !rest[index].is_empty()) {
                members[groups.root(index)].push(index);
            }
            for (members, tried) in members.iter().zip(&mut members_tried) {
                if members.len() < 2 || members.len() == *tried {
                    continue;
                }
                *tried = members.len();
                let mut cells: Vec<Point> =
                    members.iter().flat_map(|&index| &rest[index]).copied().collect();
                cells.sort_unstable();
                if self.add_if_repeating(cells, max_period, catalogue, poll)?.is_none() {
                    members.iter().for_each(|&index| rest[index].clear());
                }
            }
            if members.iter().filter(|members| !members.is_empty()).count() <= 1 {
                break;
            }
        }
        for (index, cells) in rest.into_iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            // The first `disturbed_count` entries of `rest` are periodic, but were set aside
            // because they seemed about to collide with something. Restore those that were not
            // merged. What looked like an obstacle may have turned out to be another spaceship.
            let changing = if index < disturbed_count {
                self.add_if_repeating(cells, max_period, catalogue, poll)?
            } else {
                Some(cells)
            };
            self.changing.extend(changing);
        }
        Ok(())
    }

    /// Returns the whole pattern as a single component, or `None` if it is not periodic as a whole.
    ///
    /// Some objects consist of pieces that interact so rarely that a short simulation sees them as
    /// independent. An example is a spaceship that leaves a trail and destroys it far behind.
    /// Testing the whole pattern finds such objects.
    pub(crate) fn whole(
        pattern: &Pattern,
        max_period: u64,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        let mut parts = Self { repeating: Vec::new(), changing: Vec::new(), watched: 0 };
        let changing =
            parts.add_if_repeating(pattern.cells().collect(), max_period, catalogue, poll)?;
        Ok(changing.is_none().then_some(parts))
    }

    pub(crate) fn is_settled(&self) -> bool {
        if !self.changing.is_empty() {
            return false;
        }
        let collisions = Collisions::new(&self.repeating, Vec::new(), self.watched);
        !self.repeating.iter().any(|part| collisions.involve(part))
    }

    /// Returns, for each periodic component, whether it may collide with another periodic component
    /// or is heading for a non-periodic one.
    fn disturbed(&self) -> Vec<bool> {
        let obstacles = self.changing.iter().filter_map(|cells| bounds(cells.iter().copied()));
        let collisions = Collisions::new(&self.repeating, obstacles.collect(), self.watched);
        self.repeating.iter().map(|part| collisions.involve(part)).collect()
    }

    pub(crate) fn undisturbed(&self) -> impl Iterator<Item = &Placed> {
        let parts = self.repeating.iter().zip(self.disturbed());
        parts.filter(|&(_, is_disturbed)| !is_disturbed).map(|(part, _)| part)
    }
}

/// Puts nearby `parts` into the same set of `groups`. The plane is divided into squares of 2^`zoom`
/// cells per side. Two parts count as nearby if they have cells in the same square or in adjacent
/// squares.
fn join_in_touching_squares(parts: &[Vec<Point>], zoom: u32, groups: &mut UnionFind) {
    let mut part_in = HashMap::new();
    for (index, cells) in parts.iter().enumerate() {
        for cell in cells {
            let first = *part_in.entry(Point::new(cell.x >> zoom, cell.y >> zoom)).or_insert(index);
            groups.join(first, index);
        }
    }
    for (&place, &index) in &part_in {
        for &other in square(place, 1).filter_map(|near| part_in.get(&near)) {
            groups.join(index, other);
        }
    }
}
