//! One visit to every tile that is awake.
//!
//! The visits only read the old cells, and each writes its own tile of the new ones, so threads can
//! [share](crate::share) them. Tiles are made and freed afterwards, on one thread.
//!
//! A huge round is made in *legs*, between which the caller can be polled. The old cells stay in
//! place until the last leg is over.

use std::ops::Range;

use life_core::internal::cost::EDGE_VISITS;
use life_core::{Result, check};
use life_kernel::{Stepper, Tile};

use crate::id_set::Id;
use crate::share::{Share, Task, Unfinished, Work};
use crate::tiles::Tiles;

/// The fewest visits that are worth giving to a thread. Handing work to one that is awake takes as
/// long as about 64 visits.
const MIN_VISITS_PER_THREAD: usize = 256;

/// The most visits in one leg. That is some 10 ms under B3/S23, and 100 ms under a table.
const VISITS_PER_LEG: usize = if cfg!(test) { 16 } else { 1 << 18 };

/// Starting and ending a leg takes as long as this many visits.
const LEG_COST: usize = 1;

/// The working memory of a round.
#[derive(Default)]
pub(crate) struct Round {
    /// The tiles that were awake, in the order of their ids.
    visited: Vec<Id>,
    /// The places in `visited` of the leg that is being made, or that was made last.
    leg: Range<usize>,
    shares: Vec<Share>,
    /// The tiles that could see no live cell.
    idle: Vec<Id>,
    cost: usize,
}

impl Round {
    /// Whether a round as large as the last is worth several threads.
    pub(crate) fn was_large(&self) -> bool {
        self.visited.len() >= 2 * MIN_VISITS_PER_THREAD
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.leg.end < self.visited.len()
    }

    /// Gives up a round that is under way, so that the cells can be edited.
    pub(crate) fn abandon(&mut self, tiles: &mut Tiles) {
        if self.is_under_way() {
            self.wake_again(tiles);
        }
    }

    fn wake_again(&mut self, tiles: &mut Tiles) {
        for id in self.visited.drain(..) {
            tiles.awake.insert(id);
        }
    }

    /// Makes the next leg of a round of up to four generations, or fails and gives the round up.
    /// Returns the time that it took, counted in visits.
    pub(crate) fn run(
        &mut self,
        tiles: &mut Tiles,
        stepper: &Stepper,
        generations: u32,
        threads: usize,
    ) -> Result<usize> {
        if !self.is_under_way() {
            self.visited.clear();
            self.idle.clear();
            tiles.awake.move_to_list(&mut self.visited);
            self.leg = 0..0;
        }
        self.leg = self.leg.end..self.visited.len().min(self.leg.end + VISITS_PER_LEG);
        let share_count = threads.min(self.leg.len() / MIN_VISITS_PER_THREAD).max(1);
        self.cost = LEG_COST + self.leg.len() / share_count;
        self.visit(tiles, stepper, generations, share_count);
        if let Err(error) = self.finish_visits(tiles, stepper, generations, share_count) {
            self.wake_again(tiles);
            return Err(error);
        }
        if self.is_under_way() {
            return Ok(self.cost);
        }

        std::mem::swap(&mut tiles.cells, &mut tiles.next);
        for &id in &self.idle {
            if !tiles.awake.contains(id) {
                tiles.remove(id);
            }
        }
        let cost = self.cost;
        if tiles.compact() {
            *self = Self::default();
        }
        Ok(cost)
    }

    fn visit(
        &mut self,
        tiles: &mut Tiles,
        stepper: &Stepper,
        generations: u32,
        share_count: usize,
    ) {
        if self.shares.len() < share_count {
            self.shares.resize_with(share_count, Share::default);
        }
        let shares = &mut self.shares[..share_count];
        let work = Work { stepper, generations, slots: &tiles.slots, cells: &tiles.cells };
        let task = Task { ids: &self.visited[self.leg.clone()], next: &mut tiles.next, first: 0 };
        visit_in_shares(shares, &work, task);
        for share in shares {
            share.woken.move_into(&mut tiles.awake);
        }
    }

    fn finish_visits(
        &mut self,
        tiles: &mut Tiles,
        stepper: &Stepper,
        generations: u32,
        share_count: usize,
    ) -> Result<()> {
        if tiles.is_near_limit() {
            self.check_range(tiles)?;
        }
        for share in &self.shares[..share_count] {
            for &Unfinished { id, change } in &share.unfinished {
                let mut was_empty = change.was_empty;
                if tiles[id].is_at_edge {
                    self.cost += EDGE_VISITS;
                    let next = tiles.stepped(&tiles[id], stepper, generations);
                    was_empty = next.is_none();
                    replace_next(tiles, id, next.unwrap_or(Tile::EMPTY))?;
                } else {
                    tiles.wake_neighbours(id, change.seen_by)?;
                }
                if was_empty {
                    self.idle.push(id);
                }
            }
        }
        Ok(())
    }

    fn check_range(&self, tiles: &Tiles) -> Result<()> {
        for &id in &self.visited[self.leg.clone()] {
            let position = tiles[id].position;
            if position.is_near_limit() {
                let mut words = position.words(&tiles.next[id as usize]);
                words.try_for_each(|(at, bits)| check::word(at, bits))?;
            }
        }
        Ok(())
    }
}

fn replace_next(tiles: &mut Tiles, id: Id, next: Tile) -> Result<()> {
    tiles.next[id as usize] = next;
    let changed = next.difference(&tiles.cells[id as usize]);
    tiles.wake_those_seeing(id, &changed)
}

/// Halves the task until each share has its own. A thread mostly gets the same tiles each round,
/// so they stay in its cache.
fn visit_in_shares(shares: &mut [Share], work: &Work<'_>, task: Task<'_>) {
    #[cfg(feature = "rayon")]
    if shares.len() > 1 {
        let middle = task.ids.len() * (shares.len() / 2) / shares.len();
        let (lower_shares, upper_shares) = shares.split_at_mut(shares.len() / 2);
        let (lower_ids, upper_ids) = task.ids.split_at(middle);
        let upper_first = upper_ids[0] as usize;
        let (lower_next, upper_next) = task.next.split_at_mut(upper_first - task.first);
        let lower = Task { ids: lower_ids, next: lower_next, first: task.first };
        let upper = Task { ids: upper_ids, next: upper_next, first: upper_first };
        rayon::join(
            || visit_in_shares(lower_shares, work, lower),
            || visit_in_shares(upper_shares, work, upper),
        );
        return;
    }
    shares[0].visit(work, task);
}

#[cfg(test)]
mod tests {
    /// Under `cfg(test)` a leg is so short that most rounds have several.
    #[test]
    fn an_edit_between_two_legs_is_part_of_the_round() {
        use life_core::{Config, Engine, Point, Soup};

        let go_on = &mut |_| std::ops::ControlFlow::Continue(());
        let soup = Soup::new(200, 200).pattern().unwrap();
        let [mut halting, mut plain] = [(); 2].map(|()| {
            let mut life = crate::Sparse::new(&Config::plane(), crate::Kernel::best()).unwrap();
            life.load(&soup).unwrap();
            life
        });
        for x in 0..40 {
            halting.advance_until(u64::MAX, halting.work() + 1 + 9 * x, go_on).unwrap();
            plain.advance(halting.generation() - plain.generation()).unwrap();
            assert_eq!(halting.snapshot(), plain.snapshot());
            for life in [&mut halting, &mut plain] {
                life.set(Point::new(5 * x as i64, 7), true).unwrap();
            }
        }
        assert!(halting.generation() > 40);
    }
}
