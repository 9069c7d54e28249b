//! A *round*: one pass that advances every awake tile by up to four generations. A tile is a 24×24
//! square of cells, and is *awake* if it may change. Stepping one tile is called a *visit*.
//!
//! Visits only read the old cell buffer, and each writes its own tile in the new buffer, so they
//! can be [divided among threads](crate::share). Tiles are created and freed afterwards, on one
//! thread.
//!
//! A very large round is split into *chunks*, so that the progress callback can be called between
//! them. The old cells remain current until the last chunk is finished.

use std::ops::Range;

use life_core::internal::cost::EDGE_VISITS;
use life_core::{Result, check};
use life_kernel::{Stepper, Tile};

use crate::id_set::Id;
use crate::share::{Share, Task, Unfinished, Work};
use crate::tiles::Tiles;

/// Minimum number of tiles per thread when stepping in parallel. Handing work to a thread that is
/// already running takes about as long as stepping 64 tiles.
const MIN_VISITS_PER_THREAD: usize = 256;

/// Maximum number of tiles stepped in one call to [`Round::run`], which cannot be interrupted.
/// Stepping this many takes about 10 ms under B3/S23, and 100 ms under a rule that needs a lookup
/// table.
const VISITS_PER_CHUNK: usize = if cfg!(test) { 16 } else { 1 << 18 };

/// Fixed overhead of one call to [`Round::run`], in units of the time that it takes to step one
/// tile.
const CHUNK_COST: usize = 1;

/// The working memory for one pass over the pattern, called a *round*. Cells are stored in 24×24
/// tiles. A round steps only the tiles that may change, and advances each by up to four
/// generations.
#[derive(Default)]
pub(crate) struct Round {
    /// The tiles to step in this round, in ascending order of id. These were marked as liable to
    /// change when the round started.
    visited: Vec<Id>,
    /// The part of `visited` that the latest call to `run` stepped. A very large round is spread
    /// over several calls, so that it can be interrupted between them.
    chunk: Range<usize>,
    shares: Vec<Share>,
    /// The stepped tiles that had no live cell in them or in the four-cell margin around them. They
    /// are freed at the end of the round, unless a nearby change has scheduled them for the next
    /// one.
    idle: Vec<Id>,
    cost: usize,
}

impl Round {
    /// Returns `true` if the last pass over the pattern stepped enough tiles to benefit from
    /// several threads.
    pub(crate) fn was_large(&self) -> bool {
        self.visited.len() >= 2 * MIN_VISITS_PER_THREAD
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.chunk.end < self.visited.len()
    }

    /// Abandons any partly completed pass over the tiles, so that the cells can be edited. The
    /// tiles of that pass are scheduled to be stepped again.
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

    /// Runs the next part of a *round*, which advances all active tiles by `generations` (at most
    /// four). Each call steps at most `VISITS_PER_CHUNK` tiles, and starts a new round if none is
    /// in progress.
    ///
    /// Returns the estimated cost, in units of the time that it takes to step one tile. On error,
    /// the round is abandoned.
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
            self.chunk = 0..0;
        }
        self.chunk = self.chunk.end..self.visited.len().min(self.chunk.end + VISITS_PER_CHUNK);
        let share_count = threads.min(self.chunk.len() / MIN_VISITS_PER_THREAD).max(1);
        self.cost = CHUNK_COST + self.chunk.len() / share_count;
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
        let task = Task { ids: &self.visited[self.chunk.clone()], next: &mut tiles.next, first: 0 };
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
        for &id in &self.visited[self.chunk.clone()] {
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
    tiles.wake_affected(id, &changed)
}

/// Steps the tiles of `task` in parallel. Each element of `shares` holds one thread's scratch
/// buffers and outputs. `task` is halved recursively until each thread has one part. A thread
/// usually gets the same tiles from one call to the next, so they stay in its CPU cache.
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
    /// One pass over the active tiles is a round. It is split into chunks, and can be paused
    /// between them. Under `cfg(test)`, chunks are so small that most rounds have several.
    #[test]
    fn an_edit_between_two_chunks_of_a_round_takes_effect() {
        use life_core::{Config, Engine, Point, Soup};

        let never_cancel = &mut |_| std::ops::ControlFlow::Continue(());
        let soup = Soup::new(200, 200).pattern().unwrap();
        let [mut halting, mut plain] = [(); 2].map(|()| {
            let mut life = crate::Sparse::new(&Config::plane(), crate::Kernel::best()).unwrap();
            life.load(&soup).unwrap();
            life
        });
        for x in 0..40 {
            halting.advance_until(u64::MAX, halting.work() + 1 + 9 * x, never_cancel).unwrap();
            plain.advance(halting.generation() - plain.generation()).unwrap();
            assert_eq!(halting.snapshot(), plain.snapshot());
            for life in [&mut halting, &mut plain] {
                life.set(Point::new(5 * x as i64, 7), true).unwrap();
            }
        }
        assert!(halting.generation() > 40);
    }
}
