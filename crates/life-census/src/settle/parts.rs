//! Cuts a pattern into parts that leave each other alone, and finds those that repeat.
//!
//! If every part repeats when it is alone, and no two will [meet](crate::settle::collisions), then the
//! pattern is those parts for ever. That is the proof that it has settled.

use hashbrown::HashMap;
use life_core::{Pattern, Point, Poll, Result};

use crate::cells::{Groups, anchor, bounds, moved, square};
use crate::objects::catalogue::{Catalogue, Placed};
use crate::settle::collisions::Meetings;
use crate::settle::tracking::track;

pub(crate) struct Parts {
    pub(crate) repeating: Vec<Placed>,
    /// The cells of each of the others.
    pub(crate) changing: Vec<Vec<Point>>,
    /// For how many generations all parts were seen to stay out of each other's reach.
    watched: u64,
}

impl Parts {
    /// Follows the pattern for up to `watch` generations, and each part alone for `max_period`.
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

    /// Gives the cells back if they do not repeat.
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

    /// Finds the objects that are made of several parts.
    ///
    /// A gun, the gliders in flight and whatever stops them may repeat together, though each glider
    /// only ever touches what stops it. So the parts that do not repeat in peace are tried together
    /// with their neighbours, and then with those further and further off.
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

        let mut groups = Groups::new(rest.len());
        let mut members_tried = vec![1; rest.len()];
        for zoom in FIRST_ZOOM..i64::BITS {
            join_in_touching_squares(&rest, zoom, &mut groups);
            let mut members = vec![Vec::new(); rest.len()];
            for index in (0..rest.len()).filter(|&index| !rest[index].is_empty()) {
                members[groups.leader(index)].push(index);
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
            // What seemed to be in a ship's way may have turned out to be another ship.
            let changing = if index < disturbed_count {
                self.add_if_repeating(cells, max_period, catalogue, poll)?
            } else {
                Some(cells)
            };
            self.changing.extend(changing);
        }
        Ok(())
    }

    /// The pattern as one part, if it repeats as a whole. That finds an object whose pieces take
    /// too long to meet for any watch, such as a ship that lays a trail and burns it far behind.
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
        let meetings = Meetings::new(&self.repeating, Vec::new(), self.watched);
        !self.repeating.iter().any(|part| meetings.involve(part))
    }

    /// For each part that repeats, whether it will meet another that does, or is heading for one
    /// that does not.
    fn disturbed(&self) -> Vec<bool> {
        let obstacles = self.changing.iter().filter_map(|cells| bounds(cells.iter().copied()));
        let meetings = Meetings::new(&self.repeating, obstacles.collect(), self.watched);
        self.repeating.iter().map(|part| meetings.involve(part)).collect()
    }

    pub(crate) fn undisturbed(&self) -> impl Iterator<Item = &Placed> {
        let parts = self.repeating.iter().zip(self.disturbed());
        parts.filter(|&(_, is_disturbed)| !is_disturbed).map(|(part, _)| part)
    }
}

/// Cuts the plane into squares of 2^`zoom` cells a side, and joins parts whose squares touch.
fn join_in_touching_squares(parts: &[Vec<Point>], zoom: u32, groups: &mut Groups) {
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
