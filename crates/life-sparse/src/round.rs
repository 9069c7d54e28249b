//! One visit to every tile that is awake.
//!
//! The visits only read the old cells, and each writes its own tile of the new ones, so threads can
//! [share](crate::share) them. Tiles are made and freed afterwards, on one thread.

use life_core::{Result, check};
use life_kernel::{Stepper, Tile};

use crate::id_set::Id;
use crate::share::{Share, Task, Unfinished, Work};
use crate::tiles::Tiles;

/// Handing work to a thread that is awake takes about as long as a quarter of these visits.
const MIN_VISITS_PER_THREAD: usize = 256;

/// A visit to an edge tile takes as long as this many others.
const EDGE_VISIT_COST: usize = 8;

/// The working memory of a round.
#[derive(Default)]
pub(crate) struct Round {
    /// The tiles that were awake, in the order of their ids.
    visited: Vec<Id>,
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

    /// Advances the tiles that are awake by up to four generations, or fails and changes no cell.
    /// Returns the time that it took, counted in visits.
    pub(crate) fn run(
        &mut self,
        tiles: &mut Tiles,
        stepper: &Stepper,
        generations: u32,
        threads: usize,
    ) -> Result<usize> {
        self.visited.clear();
        tiles.awake.move_to_list(&mut self.visited);
        let share_count = threads.min(self.visited.len() / MIN_VISITS_PER_THREAD).max(1);
        self.cost = self.visited.len() / share_count;
        self.visit(tiles, stepper, generations, share_count);
        if let Err(error) = self.finish_visits(tiles, stepper, generations, share_count) {
            for &id in &self.visited {
                tiles.awake.insert(id);
            }
            return Err(error);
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
        let task = Task { ids: &self.visited, next: &mut tiles.next, first: 0 };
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
        self.idle.clear();
        for share in &self.shares[..share_count] {
            for &Unfinished { id, change } in &share.unfinished {
                let mut was_empty = change.was_empty;
                if tiles[id].is_at_edge {
                    self.cost += EDGE_VISIT_COST;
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
        for &id in &self.visited {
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
