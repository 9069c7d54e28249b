//! The fast path for counting the objects left by a *soup*, which is a random starting pattern.
//!
//! The soup runs in an [`Arena`] of tiles until every tile is *asleep*, meaning unchanged after a
//! round of four generations. A spaceship would keep tiles awake indefinitely, so an isolated
//! spaceship is removed from the arena and only its position is updated. It is reinserted if it
//! approaches other cells, so the result is exact. Soups that the fast path cannot finish, such as
//! those with unbounded growth or a rare period, fall back to [`settle`](crate::settle).

mod arena;
mod small_objects;

use std::sync::Arc;

use life_core::{Config, Engine, Grid, Pattern, Point, Poll, Result, Rule};
use life_kernel::Tile;
use small_objects::SmallObjects;

use crate::cells::{REACH, anchor, displacement, moved};
use crate::objects::catalogue::{Catalogue, Placed, codes_of};
use crate::search::fast_path::arena::{Arena, CELLS, Overflow, Place, TileSet, list_cells};
use crate::settle::parts::Parts;
use crate::settle::trajectory::Trajectory;
use crate::settle::{DEFAULT_GENERATIONS, Run};

/// Number of generations in a *round*, which is one call to [`Arena::round`].
const ROUND: u64 = Tile::MARGIN as u64;

/// Number of four-generation rounds between checks on the removed spaceships.
///
/// Isolated spaceships are removed from the simulation and tracked separately. Each check puts a
/// spaceship back unless it has at least 24 cells of empty space around it. In the 12 generations
/// between checks, other cells advance by at most 12 cells and the spaceship by at most 6. So they
/// cannot meet before the next check.
const ROUNDS_PER_CHECK: u64 = 3;
const MAX_SHIP_CELLS_PER_ROUND: i64 = 2;
const _: () = {
    let closer = ROUNDS_PER_CHECK as i64 * (ROUND as i64 + MAX_SHIP_CELLS_PER_ROUND);
    assert!(closer + REACH < Tile::SIDE as i64);
};

/// Number of 12-generation steps between *checkpoints*. At a checkpoint, the pattern is tested for
/// a cycle and searched for isolated spaceships. Five steps make 60 generations, which is a
/// multiple of most oscillators' periods.
const CHECKS_PER_CHECKPOINT: u64 = 5;
const CHECKPOINT_INTERVAL: u64 = ROUND * ROUNDS_PER_CHECK * CHECKS_PER_CHECKPOINT;
const MAX_CHECKPOINTS: u64 = 500;

/// Maximum size, in 24×24 tiles, of a group of spaceships that can be removed from the simulation
/// and tracked by its position alone.
const MAX_SHIP_TILES: usize = 6;

/// Position of the starting pattern's top left corner in the simulation grid, the [`Arena`]. The
/// offset of 4 centres a 16×16 pattern in one 24×24 tile in the middle of the grid.
const SOUP_CORNER: Point = Point::new(CELLS / 2 + 4, CELLS / 2 + 4);

/// The reason why the fast simulation in the [`Arena`] ended without counting the pattern's
/// objects.
enum Stop {
    NeedsFallback,
    Failed(life_core::Error),
}

impl From<Overflow> for Stop {
    fn from(_: Overflow) -> Self {
        Self::NeedsFallback
    }
}

impl From<life_core::Error> for Stop {
    fn from(error: life_core::Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) struct FastCensus {
    arena: Arena,
    /// Isolated spaceships that have been removed from `arena`, and are tracked by their position
    /// instead of being simulated. No two of them will collide.
    ships: Vec<Placed>,
    /// A snapshot for cycle detection, taken every `CHECKPOINT_INTERVAL` generations. It holds the
    /// position and cells of each 24×24 tile that was stepped in the preceding interval.
    /// If the next snapshot is identical, the pattern in `arena` is periodic.
    checkpoint: Vec<(Place, Tile)>,
    dirty_before: TileSet,
    catalogue: Catalogue,
    small_objects: SmallObjects,
    engine: Box<dyn Engine>,
    /// Scratch grid for finding clusters of nearby cells. It is empty when not in use.
    ash: Grid,
    cells: Vec<Point>,
    other_cells: Vec<Point>,
}

impl FastCensus {
    pub(crate) fn new(rule: Rule) -> Result<Self> {
        let config = Config::plane().with_rule(rule);
        Ok(Self {
            arena: Arena::new(rule),
            ships: Vec::new(),
            checkpoint: Vec::new(),
            dirty_before: TileSet::EMPTY,
            catalogue: Catalogue::new(&config)?,
            small_objects: SmallObjects::new(),
            engine: life_sparse::factory().build(&config)?,
            ash: Grid::new(CELLS as usize, CELLS as usize)?,
            cells: Vec::new(),
            other_cells: Vec::new(),
        })
    }

    /// Runs the random pattern `soup` until it settles, and replaces the contents of `codes` with
    /// the identifying code of each object that remains. Returns `true` if the fast simulation in
    /// the [`Arena`] succeeded, and `false` if the slower, general-purpose census was needed.
    pub(crate) fn census(
        &mut self,
        soup: &[Point],
        codes: &mut Vec<Arc<str>>,
        poll: Poll<'_>,
    ) -> Result<bool> {
        codes.clear();
        match self.census_in_the_arena(soup, codes, poll) {
            Ok(()) => return Ok(true),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::NeedsFallback) => codes.clear(),
        }
        let start = Pattern::from_cells(soup.iter().copied())?;
        let mut run = Run::new(start, 0, &mut self.catalogue);
        for object in run.finish(&mut self.engine, DEFAULT_GENERATIONS, poll)?.objects {
            codes.extend(std::iter::repeat_n(object.apgcode.into(), object.count as usize));
        }
        Ok(false)
    }

    fn census_in_the_arena(
        &mut self,
        soup: &[Point],
        codes: &mut Vec<Arc<str>>,
        poll: Poll<'_>,
    ) -> Result<(), Stop> {
        self.catalogue.start_on(soup.len())?;
        self.arena.clear();
        self.ships.clear();
        self.checkpoint.clear();
        self.dirty_before.clear();
        self.arena.add(soup.iter().map(|&cell| moved(cell, SOUP_CORNER)))?;
        self.grow(poll)?;

        // Try three ways to identify the objects, from the fastest to the most general.
        let has_period_two = self.arena.is_asleep() && self.arena.has_period_two();
        let mut is_named = has_period_two
            && self.small_objects.name(&mut self.arena, &mut self.catalogue, codes, poll)?;
        if has_period_two && !is_named {
            codes.clear();
            is_named = self.name_islands(codes, poll)?;
        }
        if !is_named {
            codes.clear();
            self.name_parts(codes, poll)?;
        }
        codes.extend(self.ships.iter().flat_map(|ship| ship.known.codes.iter().cloned()));
        Ok(())
    }

    /// Advances the pattern in `self.arena` until it is periodic and no spaceship in `self.ships`
    /// is heading towards it.
    fn grow(&mut self, poll: Poll<'_>) -> Result<(), Stop> {
        for _ in 0..MAX_CHECKPOINTS {
            for _ in 0..CHECKS_PER_CHECKPOINT {
                for _ in 0..ROUNDS_PER_CHECK {
                    self.arena.round()?;
                }
                self.arena.update_sets();
                self.move_ships()?;
                if self.arena.is_asleep() && self.ships_have_escaped() {
                    return Ok(());
                }
            }
            if self.matches_checkpoint() && self.ships_have_escaped() {
                return Ok(());
            }
            self.remove_ships(poll)?;
        }
        Err(Stop::NeedsFallback)
    }

    fn move_ships(&mut self) -> Result<(), Overflow> {
        for ship in &mut self.ships {
            let orbit = &ship.known.orbit;
            let periods = (ROUNDS_PER_CHECK * ROUND / orbit.period()) as i64;
            let by = Point::new(periods * orbit.displacement.x, periods * orbit.displacement.y);
            ship.origin = moved(ship.origin, by);
        }
        // Put each spaceship that has come near other cells back into the simulation. Rescan the
        // list each time, because the cells that were put back may be near another spaceship.
        while let Some(index) =
            self.ships.iter().position(|ship| self.arena.occupied.is_near(ship.trajectory().bounds))
        {
            self.arena.add(self.ships.swap_remove(index).cells_after(0))?;
            self.checkpoint.clear();
        }
        Ok(())
    }

    fn ships_have_escaped(&self) -> bool {
        let will_be_met = |tiles: &TileSet| {
            let Some(ash) = tiles.bounds() else { return false };
            self.ships.iter().any(|ship| ship.trajectory().will_meet(Trajectory::at_rest(ash)))
        };
        if will_be_met(&self.arena.occupied) {
            return false;
        }
        // Later in its cycle, an oscillator may occupy tiles that are empty now. So if any tile is
        // still changing, also check `dirty`, the tiles that were stepped since the last cycle
        // test.
        self.arena.is_asleep() || !will_be_met(&self.arena.dirty)
    }

    /// Returns `true` if the pattern in `self.arena` is the same as it was at the previous call.
    /// Saves the pattern in `self.checkpoint` for the next call.
    fn matches_checkpoint(&mut self) -> bool {
        let arena = &self.arena;
        // `dirty` is the set of 24×24 tiles that were stepped since the last call. For a chaotic
        // pattern, this set is rarely the same twice in a row, so comparing the sets first usually
        // avoids copying the tiles' cells.
        let visits_other_tiles = self.dirty_before != arena.dirty;
        self.dirty_before.clone_from(&arena.dirty);
        if visits_other_tiles {
            self.checkpoint.clear();
            return false;
        }
        let dirty = || arena.dirty.places().map(|place| (place, *arena.tile(place)));
        let is_same = dirty().eq(self.checkpoint.iter().copied());
        self.checkpoint.clear();
        self.checkpoint.extend(dirty());
        is_same
    }

    fn remove_ships(&mut self, poll: Poll<'_>) -> Result<()> {
        self.arena.dirty.clear();
        let mut unsorted = self.arena.occupied.clone();
        let mut group = Vec::new();
        loop {
            let Some(first) = unsorted.places().next() else { return Ok(()) };
            group.clear();
            unsorted.take_around(first, &mut group);
            let mut searched = 0;
            while let Some(&place) = group.get(searched) {
                unsorted.take_around(place, &mut group);
                searched += 1;
            }
            if let Some(ship) = self.ship_in(&group, poll)? {
                group.iter().for_each(|&place| self.arena.wipe(place));
                self.ships.push(ship);
                self.checkpoint.clear();
            }
        }
    }

    /// Returns the spaceship that occupies `group`, an isolated cluster of adjacent tiles. Returns
    /// `None` unless the cells there form a spaceship that can safely be removed from the
    /// simulation and tracked by its position alone.
    fn ship_in(&mut self, group: &[Place], poll: Poll<'_>) -> Result<Option<Placed>> {
        if group.len() > MAX_SHIP_TILES || !group.iter().all(|&place| self.arena.is_awake(place)) {
            return Ok(None);
        }
        let population = |tile: fn(&Arena, Place) -> &Tile| -> u32 {
            group.iter().map(|&place| tile(&self.arena, place).population()).sum()
        };
        if population(Arena::tile) != population(Arena::tile_a_round_ago) {
            return Ok(None);
        }
        self.cells.clear();
        self.other_cells.clear();
        for &place in group {
            list_cells(self.arena.tile(place), place, &mut self.cells);
            list_cells(self.arena.tile_a_round_ago(place), place, &mut self.other_cells);
        }
        self.cells.sort_unstable();
        self.other_cells.sort_unstable();
        let is_slow_ship = |by: Point| {
            by != Point::ORIGIN && by.x.abs().max(by.y.abs()) <= MAX_SHIP_CELLS_PER_ROUND
        };
        if !displacement(&self.other_cells, &self.cells).is_some_and(is_slow_ship) {
            return Ok(None);
        }

        let origin = anchor(&mut self.cells);
        let Some(known) = self.catalogue.identify(&self.cells, ROUND, poll)? else {
            return Ok(None);
        };
        let ship = Placed { known, origin };
        let will_meet =
            self.ships.iter().any(|other| other.trajectory().will_meet(ship.trajectory()));
        Ok(if will_meet || !ROUND.is_multiple_of(ship.known.orbit.period()) {
            None
        } else {
            Some(ship)
        })
    }

    /// Splits the pattern into *islands*, which are clusters of cells that are close enough to
    /// interact. Appends the identifying code of each object in them to `codes`. Returns `true` if
    /// every island has period 1 or 2 in isolation, as nearly all do.
    fn name_islands(&mut self, codes: &mut Vec<Arc<str>>, poll: Poll<'_>) -> Result<bool> {
        self.other_cells.clear();
        for place in self.arena.occupied.places() {
            list_cells(self.arena.tile(place), place, &mut self.other_cells);
        }
        for cell in &self.other_cells {
            self.ash.set(cell.x as usize, cell.y as usize, true);
        }
        // Keep going after a failure, so that every island is removed from the scratch grid
        // `self.ash`. The grid must be empty for the next call.
        let mut all_repeat = Ok(true);
        for &cell in &self.other_cells {
            if !self.ash.get(cell.x as usize, cell.y as usize) {
                continue;
            }
            take_island(&mut self.ash, cell, &mut self.cells);
            anchor(&mut self.cells);
            match self.catalogue.identify(&self.cells, 2, poll) {
                Ok(Some(known)) => codes.extend(known.codes.iter().cloned()),
                Ok(None) => all_repeat = all_repeat.and(Ok(false)),
                Err(error) => all_repeat = Err(error),
            }
        }
        all_repeat
    }

    fn name_parts(&mut self, codes: &mut Vec<Arc<str>>, poll: Poll<'_>) -> Result<(), Stop> {
        /// Number of generations to simulate in the first, quick attempt to find periodic objects.
        /// This is enough for the period-3 pulsar, which is by far the most common object whose
        /// period does not divide 4.
        const SHORT_WATCH: u64 = 4;

        self.cells.clear();
        for place in self.arena.occupied.places() {
            list_cells(self.arena.tile(place), place, &mut self.cells);
        }
        let ash = Pattern::from_cells(self.cells.iter().copied())?;
        for generations in [SHORT_WATCH, CHECKPOINT_INTERVAL] {
            let parts = Parts::of(&ash, generations, generations, &mut self.catalogue, poll)?;
            if parts.is_settled() {
                codes.extend(codes_of(&parts.repeating).cloned());
                return Ok(());
            }
        }
        Err(Stop::NeedsFallback)
    }
}

/// Flood-fills the live cells of the grid `ash` from `start`, treating cells at most `REACH` apart
/// as connected. The cells that it finds are cleared in `ash`, and replace the contents of
/// `island`.
fn take_island(ash: &mut Grid, start: Point, island: &mut Vec<Point>) {
    const WITHIN_REACH: u64 = (1 << (2 * REACH + 1)) - 1;

    island.clear();
    island.push(start);
    ash.set(start.x as usize, start.y as usize, false);
    let mut searched = 0;
    while let Some(&cell) = island.get(searched) {
        let left = cell.x - REACH;
        for y in cell.y - REACH..=cell.y + REACH {
            let mut found = ash.word(left, y) & WITHIN_REACH;
            while found != 0 {
                let x = left + i64::from(found.trailing_zeros());
                ash.set(x as usize, y as usize, false);
                island.push(Point::new(x, y));
                found &= found - 1;
            }
        }
        searched += 1;
    }
}

#[cfg(test)]
mod tests;
