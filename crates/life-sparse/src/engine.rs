//! The tiles as an [`Engine`].

use std::fmt;

use life_core::{
    Config, Engine, Error, Grid, Pattern, PatternBuilder, Point, Poll, Rect, Result, check,
};
use life_kernel::{Kernel, Stepper, Tile, TileChange};

use crate::key::{Key, SIDE};
use crate::round::Round;
use crate::tiles::{Slot, Tiles};

pub(crate) const NAME: &str = "sparse";

const ROUND: u64 = Tile::MARGIN as u64;

/// About a millisecond of work. `auto` counts polls as its clock.
const VISITS_PER_POLL: usize = 12_000;

pub(crate) struct Sparse {
    stepper: Stepper,
    tiles: Tiles,
    round: Round,
    /// The generation that the tiles hold.
    stored: u64,
    /// Generations that do not fill a round are not stored but worked out by each read. That is
    /// what lets blinkers sleep through single steps.
    ahead: u32,
    unpolled_visits: usize,
}

impl Sparse {
    pub(crate) fn new(config: &Config, kernel: Kernel) -> Self {
        let (stepper, tiles) = (Stepper::new(kernel, config.rule()), Tiles::new(config));
        Self { stepper, tiles, round: Round::default(), stored: 0, ahead: 0, unpolled_visits: 0 }
    }

    /// A tile as it is in the current generation.
    fn current(&self, slot: &Slot) -> Tile {
        let mut tile = [slot.tile];
        if self.ahead > 0 {
            let around = self.tiles.around(slot);
            self.stepper.step_tiles(
                |_| around,
                self.ahead,
                &mut tile,
                &mut [TileChange::default()],
            );
        }
        tile[0]
    }

    /// Stores less than a round. Sleep says nothing about that, so every tile takes part.
    fn store(&mut self, generations: u32) -> Result<bool> {
        self.tiles.wake_all();
        let changed = self.round.run(&mut self.tiles, &self.stepper, generations)?;
        // Even if nothing changed: what repeats after three generations does not after four.
        self.tiles.wake_all();
        (self.stored, self.ahead) = (self.stored + u64::from(generations), 0);
        Ok(changed)
    }

    fn store_current(&mut self) -> Result<()> {
        if self.ahead > 0 { self.store(self.ahead).map(drop) } else { Ok(()) }
    }

    /// Gets closer to `target`, and returns the number of visits that it took.
    fn approach(&mut self, target: u64) -> Result<usize> {
        let visits = self.tiles.awake().len();
        if self.tiles.is_near_limit() {
            // One generation at a time, to fail at the very one in which a cell is out of range.
            self.store_current()?;
            if !self.store(1)? {
                self.stored = target;
            }
        } else if visits == 0 || target - self.stored < ROUND {
            self.ahead = ((target - self.stored) % ROUND) as u32;
            self.stored = target - u64::from(self.ahead);
        } else {
            self.round.run(&mut self.tiles, &self.stepper, Tile::MARGIN)?;
            (self.stored, self.ahead) = (self.stored + ROUND, 0);
        }
        Ok(visits)
    }

    /// Draws the tiles that touch `area`.
    fn draw(&self, area: Rect, origin: Point, zoom: u32, out: &mut Grid) {
        let Some(area) = area.intersection(self.config().topology().extent()) else { return };
        let draw = |slot: &Slot| {
            slot.key
                .words(&self.current(slot))
                .for_each(|(at, bits)| out.draw_word(origin, zoom, at, bits));
        };
        let (keys, count) = Key::covering(area);
        if count < self.tiles.len() as u128 {
            keys.filter_map(|key| self.tiles.find(key)).map(|id| &self.tiles[id]).for_each(draw);
        } else {
            self.tiles
                .iter()
                .filter(|slot| slot.key.cells().intersection(area).is_some())
                .for_each(draw);
        }
    }
}

impl Engine for Sparse {
    fn name(&self) -> &str {
        NAME
    }

    fn config(&self) -> &Config {
        self.tiles.config()
    }

    fn generation(&self) -> u64 {
        self.stored + u64::from(self.ahead)
    }

    fn population(&self) -> u128 {
        self.tiles.iter().map(|slot| u64::from(self.current(slot).population())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tiles.iter().fold(None, |bounds: Option<Rect>, slot| {
            if bounds.is_some_and(|bounds| bounds.union(slot.key.cells()) == bounds) {
                return bounds;
            }
            let live = Rect::around_words(slot.key.words(&self.current(slot)));
            bounds.into_iter().chain(live).reduce(Rect::union)
        })
    }

    fn memory(&self) -> u64 {
        self.tiles.bytes()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        if let Some(area) = out.rect_at(origin) {
            self.draw(area, origin, 0, out);
        }
    }

    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        out.clear();
        if let Some(squares) = out.rect_at(origin) {
            self.draw(squares.unzoomed(zoom), origin, zoom, out);
        }
        Ok(())
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(self.config(), origin, cells)? else { return Ok(()) };
        self.store_current()?;
        let overwritten = |key: Key, mut tile: Tile| {
            let Some(part) = key.cells().intersection(area) else { return tile };
            let corner = key.cells().origin();
            let mask = ((1 << part.width()) - 1) << (part.origin().x - corner.x);
            for y in part.origin().y..=part.last().y {
                let (row, bits) =
                    ((y - corner.y) as usize, cells.word(corner.x - origin.x, y - origin.y));
                tile.set_row(row, tile.row(row) & !mask | bits as u32 & mask);
            }
            tile
        };
        // Making tiles can fail, and changes no cell, so it all comes first.
        let (keys, _) = Key::covering(area);
        for key in keys.clone() {
            let seen_by = overwritten(key, Tile::EMPTY).seen_by();
            if seen_by != 0 {
                let id = self.tiles.find_or_make(key)?;
                self.tiles.make_neighbours(id, seen_by)?;
            }
        }
        for key in keys {
            if let Some(id) = self.tiles.find(key) {
                self.tiles[id].tile = overwritten(key, self.tiles[id].tile);
                self.tiles.wake_neighbours(id, 0x1ff);
            }
        }
        Ok(())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        let mut tiles = Tiles::new(self.config());
        tiles.check_room(pattern.population() / (SIDE * SIDE) as u128)?;
        let mut id = 0;
        for (at, bits) in pattern.words() {
            let (mut key, row) = (Key::of(at), at.y.rem_euclid(SIDE) as usize);
            let mut bits = u128::from(bits) << at.x.rem_euclid(SIDE);
            while bits != 0 {
                if bits & ((1 << SIDE) - 1) != 0 {
                    // The tile is usually the last one or its eastern neighbour.
                    let near = [id, tiles[id].around[5]]
                        .into_iter()
                        .find(|&id| id != 0 && tiles[id].key == key);
                    id = near.map_or_else(|| tiles.find_or_make(key), Ok)?;
                    let tile = &mut tiles[id].tile;
                    tile.set_row(row, tile.row(row) | bits as u32);
                }
                (key.x, bits) = (key.x + 1, bits >> SIDE);
            }
        }
        for id in tiles.awake().to_vec() {
            tiles.make_neighbours(id, tiles[id].tile.seen_by())?;
        }
        *self =
            Self { tiles, stored: generation, ..Self::new(self.config(), self.stepper.kernel()) };
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        // In reading order, the builder can join the rows of neighbouring tiles.
        let mut slots: Vec<&Slot> = self.tiles.iter().collect();
        slots.sort_unstable_by_key(|slot| slot.key);
        let mut pattern = PatternBuilder::new().with_memory_limit(u64::MAX);
        for band in slots.chunk_by(|a, b| a.key.y == b.key.y) {
            let tiles: Vec<_> =
                band.iter().map(|slot| (slot.key.cells().origin(), self.current(slot))).collect();
            for y in 0..Tile::SIDE {
                for (corner, tile) in &tiles {
                    pattern
                        .add_word(Point::new(corner.x, corner.y + y as i64), tile.row(y).into())?;
                }
            }
        }
        pattern.finish()
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut twin = Self::new(self.config(), self.stepper.kernel());
        twin.load_at(&self.snapshot()?, self.generation())?;
        Ok(Box::new(twin))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        while self.generation() < target {
            if self.unpolled_visits >= VISITS_PER_POLL {
                self.unpolled_visits = 0;
                if poll(self.generation()).is_break() {
                    return Err(Error::interrupted(self.generation()));
                }
            }
            self.unpolled_visits += self.approach(target)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tiles, awake, generation) =
            (self.tiles.len(), self.tiles.awake().len(), self.generation());
        write!(f, "{NAME}({tiles} tiles, {awake} awake, generation {generation})")
    }
}
