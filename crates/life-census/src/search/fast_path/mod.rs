//! Takes the census of a soup, quickly.
//!
//! The soup grows in an [`Arena`] until all its tiles sleep. A ship would keep them awake for ever,
//! so one that is alone is taken out, and only its position is kept up. If it comes near anything
//! again, it is put back. So the result is exact. What this cannot finish, such as growth or a rare
//! period, goes to [`settle`](crate::settle).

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
use crate::settle::trajectory::Course;
use crate::settle::{DEFAULT_GENERATIONS, Run};

const ROUND: u64 = Tile::MARGIN as u64;

/// A ship that is out has a tile's width of empty cells around it, and is checked again after a
/// *stretch*. In that time other cells come closer by a cell a generation at most.
const ROUNDS_PER_STRETCH: u64 = 3;
const MOST_SHIP_CELLS_PER_ROUND: i64 = 2;
const _: () = {
    let closer = ROUNDS_PER_STRETCH as i64 * (ROUND as i64 + MOST_SHIP_CELLS_PER_ROUND);
    assert!(closer + REACH < Tile::SIDE as i64);
};

/// Ships and periods are looked for every 60 generations, which most periods divide.
const STRETCHES_PER_LOOK: u64 = 5;
const LOOK: u64 = ROUND * ROUNDS_PER_STRETCH * STRETCHES_PER_LOOK;
const MAX_LOOKS: u64 = 500;

/// Ships that fly together and take more tiles than this stay in the arena.
const MOST_SHIP_TILES: usize = 6;

/// A 16×16 soup starts in the middle of a tile in the middle of the arena.
const SOUP_CORNER: Point = Point::new(CELLS / 2 + 4, CELLS / 2 + 4);

/// Why a soup was not finished here.
enum Stop {
    TooHard,
    Failed(life_core::Error),
}

impl From<Overflow> for Stop {
    fn from(_: Overflow) -> Self {
        Self::TooHard
    }
}

impl From<life_core::Error> for Stop {
    fn from(error: life_core::Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) struct FastCensus {
    arena: Arena,
    /// The ships that are out of the arena. No two of them will meet.
    ships: Vec<Placed>,
    /// Copies, made at the last look, of the tiles that were stepped since the look before it. If
    /// the next look finds the same cells, the arena repeats.
    at_last_look: Vec<(Place, Tile)>,
    dirty_before: TileSet,
    catalogue: Catalogue,
    small_objects: SmallObjects,
    engine: Box<dyn Engine>,
    /// Working memory. The grid is empty between soups.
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
            at_last_look: Vec::new(),
            dirty_before: TileSet::EMPTY,
            catalogue: Catalogue::new(&config)?,
            small_objects: SmallObjects::new(),
            engine: life_sparse::factory().build(&config)?,
            ash: Grid::new(CELLS as usize, CELLS as usize)?,
            cells: Vec::new(),
            other_cells: Vec::new(),
        })
    }

    /// Replaces `codes` with one for each object. Returns whether that went the quick way.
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
            Err(Stop::TooHard) => codes.clear(),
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
        self.at_last_look.clear();
        self.dirty_before.clear();
        self.arena.add(soup.iter().map(|&cell| moved(cell, SOUP_CORNER)))?;
        self.grow(poll)?;

        // Each way of naming is slower than the one before, and knows more.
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

    /// Returns once the arena repeats, and no ship is on its way back.
    fn grow(&mut self, poll: Poll<'_>) -> Result<(), Stop> {
        for _ in 0..MAX_LOOKS {
            for _ in 0..STRETCHES_PER_LOOK {
                for _ in 0..ROUNDS_PER_STRETCH {
                    self.arena.round()?;
                }
                self.arena.update_sets();
                self.move_ships()?;
                if self.arena.is_asleep() && self.ships_have_escaped() {
                    return Ok(());
                }
            }
            if self.compare_with_last_look() && self.ships_have_escaped() {
                return Ok(());
            }
            self.take_out_ships(poll)?;
        }
        Err(Stop::TooHard)
    }

    fn move_ships(&mut self) -> Result<(), Overflow> {
        for ship in &mut self.ships {
            let orbit = &ship.known.orbit;
            let laps = (ROUNDS_PER_STRETCH * ROUND / orbit.period()) as i64;
            let by = Point::new(laps * orbit.displacement.x, laps * orbit.displacement.y);
            ship.origin = moved(ship.origin, by);
        }
        // A ship that is put back may be near another.
        while let Some(index) =
            self.ships.iter().position(|ship| self.arena.occupied.is_near(ship.course().bounds))
        {
            self.arena.add(self.ships.swap_remove(index).cells_after(0))?;
            self.at_last_look.clear();
        }
        Ok(())
    }

    fn ships_have_escaped(&self) -> bool {
        let will_be_met = |tiles: &TileSet| {
            let Some(ash) = tiles.bounds() else { return false };
            self.ships.iter().any(|ship| ship.course().will_meet(Course::at_rest(ash)))
        };
        if will_be_met(&self.arena.occupied) {
            return false;
        }
        // An oscillator's other phases may lie in any tile that it changes.
        self.arena.is_asleep() || !will_be_met(&self.arena.dirty)
    }

    /// Returns whether the arena is as it was at the last look, and remembers it for the next.
    fn compare_with_last_look(&mut self) -> bool {
        let arena = &self.arena;
        // Chaos rarely visits the same tiles twice, which saves copying them.
        let visits_other_tiles = self.dirty_before != arena.dirty;
        self.dirty_before.clone_from(&arena.dirty);
        if visits_other_tiles {
            self.at_last_look.clear();
            return false;
        }
        let dirty = || arena.dirty.places().map(|place| (place, *arena.tile(place)));
        let is_same = dirty().eq(self.at_last_look.iter().copied());
        self.at_last_look.clear();
        self.at_last_look.extend(dirty());
        is_same
    }

    fn take_out_ships(&mut self, poll: Poll<'_>) -> Result<()> {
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
                self.at_last_look.clear();
            }
        }
    }

    /// The cells of a group of tiles that touch no others, if they are a ship that can be left alone.
    fn ship_in(&mut self, group: &[Place], poll: Poll<'_>) -> Result<Option<Placed>> {
        if group.len() > MOST_SHIP_TILES || !group.iter().all(|&place| self.arena.is_awake(place)) {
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
            by != Point::ORIGIN && by.x.abs().max(by.y.abs()) <= MOST_SHIP_CELLS_PER_ROUND
        };
        if !displacement(&self.other_cells, &self.cells).is_some_and(is_slow_ship) {
            return Ok(None);
        }

        let origin = anchor(&mut self.cells);
        let Some(known) = self.catalogue.identify(&self.cells, ROUND, poll)? else {
            return Ok(None);
        };
        let ship = Placed { known, origin };
        let will_meet = self.ships.iter().any(|other| other.course().will_meet(ship.course()));
        Ok(if will_meet || !ROUND.is_multiple_of(ship.known.orbit.period()) {
            None
        } else {
            Some(ship)
        })
    }

    /// Looks up each *island* of cells within reach of each other. Returns whether each repeats alone
    /// within two generations, as nearly all do.
    fn name_islands(&mut self, codes: &mut Vec<Arc<str>>, poll: Poll<'_>) -> Result<bool> {
        self.other_cells.clear();
        for place in self.arena.occupied.places() {
            list_cells(self.arena.tile(place), place, &mut self.other_cells);
        }
        for cell in &self.other_cells {
            self.ash.set(cell.x as usize, cell.y as usize, true);
        }
        // Whatever is found, every island is taken, so that the grid ends empty.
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
        /// The pulsar is by far the commonest thing that never sleeps.
        const SHORT_WATCH: u64 = 4;

        self.cells.clear();
        for place in self.arena.occupied.places() {
            list_cells(self.arena.tile(place), place, &mut self.cells);
        }
        let ash = Pattern::from_cells(self.cells.iter().copied())?;
        for generations in [SHORT_WATCH, LOOK] {
            let parts = Parts::of(&ash, generations, generations, &mut self.catalogue, poll)?;
            if parts.is_settled() {
                codes.extend(codes_of(&parts.repeating).cloned());
                return Ok(());
            }
        }
        Err(Stop::TooHard)
    }
}

/// Moves the island of `start` out of `ash` and into `island`.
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
