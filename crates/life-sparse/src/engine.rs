//! The tiles as an [`Engine`].

use std::fmt;
use std::ops::{ControlFlow, Range};

use life_core::internal::cost::{self, Costs};
use life_core::internal::{poll_now, threads};
use life_core::{
    Config, Engine, ErrorKind, Grid, Pattern, PatternBuilder, Point, Poll, Rect, Result, check,
    tick,
};
use life_kernel::{Kernel, Stepper, Tile};

use crate::edit::{Edit, tiles_of};
use crate::position::Covering;
use crate::round::Round;
use crate::tiles::{NO_TILE, Slot, Tiles};

pub(crate) const NAME: &str = "sparse";

const GENERATIONS_PER_ROUND: u64 = Tile::MARGIN as u64;

// `auto` estimates this engine's costs from these.
const _: () = assert!(cost::TILE_SIDE == Tile::SIDE && cost::TILE_MARGIN == Tile::MARGIN as usize);

/// Threads go to sleep while the caller is polled, so they do this many ticks of work between polls.
const TICKS_IN_ONE_GO: usize = 8;

/// The engine `sparse`.
pub struct Sparse {
    stepper: Stepper,
    tiles: Tiles,
    round: Round,
    /// The generation that the tiles hold.
    stored: u64,
    /// How many generations, 0 to 3, the engine is past `stored`. Each read works them out from the
    /// stored tiles. Storing them would wake every tile, even one that holds only a blinker.
    ahead: u32,
    visits_per_tick: usize,
    unpolled_visits: usize,
    /// The visits up to the last poll.
    polled_visits: u64,
}

/// The methods that `auto` uses to measure and copy the engine.
impl Sparse {
    /// An empty universe.
    ///
    /// # Errors
    /// `InvalidInput` for a board with no cells.
    pub fn new(config: &Config, kernel: Kernel) -> Result<Self> {
        Ok(Self {
            stepper: Stepper::new(kernel, config.rule()),
            tiles: Tiles::new(config)?,
            round: Round::default(),
            stored: 0,
            ahead: 0,
            visits_per_tick: tick::steps_per_tick(Costs::of(config.rule()).tile_visit) as usize,
            unpolled_visits: 0,
            polled_visits: 0,
        })
    }

    /// The time taken since the cells were loaded, counted in visits to a tile. Visits that threads
    /// share are divided by the number of threads.
    pub fn work(&self) -> u64 {
        self.polled_visits + self.unpolled_visits as u64
    }

    /// The tiles are numbered from 0 up to this, with gaps.
    pub fn tile_numbers(&self) -> usize {
        self.tiles.slots.len()
    }

    /// The cells of the tiles with these numbers.
    ///
    /// # Errors
    /// As for [`Engine::snapshot`].
    pub fn cells_of_tiles(&self, numbers: Range<usize>) -> Result<Pattern> {
        // In reading order, the builder can join the rows of neighbouring tiles.
        let slots = self.tiles.slots[numbers].iter();
        let mut slots: Vec<&Slot> = slots.filter(|slot| slot.id() != NO_TILE).collect();
        slots.sort_unstable_by_key(|slot| slot.position);
        let mut pattern = PatternBuilder::new().with_memory_limit(u64::MAX);
        for side_by_side in slots.chunk_by(|a, b| a.position.y == b.position.y) {
            let tiles: Vec<Tile> = side_by_side.iter().map(|slot| self.current(slot)).collect();
            for y in 0..Tile::SIDE {
                for (slot, tile) in side_by_side.iter().zip(&tiles) {
                    let corner = slot.position.cells().origin();
                    pattern
                        .add_word(Point::new(corner.x, corner.y + y as i64), tile.row(y).into())?;
                }
            }
        }
        pattern.finish()
    }

    /// [`Engine::load_at`], with a `poll` after each tick of work.
    ///
    /// # Errors
    /// Also `Interrupted`, which changes nothing.
    pub fn load_with(&mut self, pattern: &Pattern, generation: u64, poll: Poll<'_>) -> Result<()> {
        let tiles = tiles_of(pattern, self.config(), &mut || poll_now(poll, generation))?;
        let fresh = Self::new(self.config(), self.stepper.kernel())?;
        *self = Self { tiles, stored: generation, ..fresh };
        Ok(())
    }

    /// Advances to `target`, or less far if [`work`](Self::work) reaches `work_limit` first.
    ///
    /// # Errors
    /// As for [`Engine::advance_with`].
    pub fn advance_until(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        while self.generation() < target && self.work() < work_limit {
            while self.unpolled_visits >= self.visits_per_tick {
                self.unpolled_visits -= self.visits_per_tick;
                self.polled_visits += self.visits_per_tick as u64;
                poll_now(poll, self.generation()).inspect_err(|_| {
                    // The next call must get some work done before it polls.
                    self.polled_visits += std::mem::take(&mut self.unpolled_visits) as u64;
                })?;
            }
            self.with_room(|sparse| sparse.work_towards(target, work_limit))?;
        }
        Ok(())
    }
}

impl Sparse {
    /// A tile as it is in the current generation.
    fn current(&self, slot: &Slot) -> Tile {
        if self.ahead == 0 {
            return self.tiles.cells[slot.id() as usize];
        }
        self.tiles.stepped(slot, &self.stepper, self.ahead).unwrap_or(Tile::EMPTY)
    }

    /// Advances the stored tiles by 1 to 3 generations, and returns whether any cell changed. A
    /// sleeping tile is only known to repeat after 4 generations, so all tiles are woken first.
    fn store(&mut self, generations: u32) -> Result<bool> {
        self.round.abandon(&mut self.tiles);
        self.tiles.wake_all();
        while !self.go_on_with_round(generations, 1)? {}
        let changed = !self.tiles.awake.is_empty();
        // Even if nothing changed: what repeats after three generations does not after four.
        self.tiles.wake_all();
        self.stored += u64::from(generations);
        self.ahead = 0;
        Ok(changed)
    }

    /// Returns whether the round is over.
    fn go_on_with_round(&mut self, generations: u32, threads: usize) -> Result<bool> {
        self.unpolled_visits +=
            self.round.run(&mut self.tiles, &self.stepper, generations, threads)?;
        Ok(!self.round.is_under_way())
    }

    fn store_current(&mut self) -> Result<()> {
        self.round.abandon(&mut self.tiles);
        if self.ahead > 0 {
            self.store(self.ahead)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.tiles.awake.is_empty() && !self.round.is_under_way()
    }

    /// Gets closer to `target`, by a round at most.
    fn approach(&mut self, target: u64, threads: usize) -> Result<()> {
        if self.tiles.is_near_limit() {
            // One generation at a time, to fail at the very one in which a cell is out of range.
            self.store_current()?;
            let changed = self.store(1)?;
            if !changed {
                self.stored = target;
            }
        } else if self.is_at_rest() || target - self.stored < GENERATIONS_PER_ROUND {
            self.ahead = ((target - self.stored) % GENERATIONS_PER_ROUND) as u32;
            self.stored = target - u64::from(self.ahead);
        } else if self.go_on_with_round(Tile::MARGIN, threads)? {
            self.stored += GENERATIONS_PER_ROUND;
            self.ahead = 0;
        }
        Ok(())
    }

    /// Gets closer to `target`, on threads if the rounds are large and a whole one is due.
    fn work_towards(&mut self, target: u64, work_limit: u64) -> Result<()> {
        let is_worth_threads =
            self.round.was_large() && target - self.stored >= GENERATIONS_PER_ROUND;
        let threads =
            if cfg!(feature = "rayon") && is_worth_threads { threads::available() } else { 1 };
        if threads == 1 {
            return self.approach(target, 1);
        }
        let last_visit =
            work_limit.min(self.work() + (TICKS_IN_ONE_GO * self.visits_per_tick) as u64);
        in_thread_pool(|| {
            while self.generation() < target && self.work() < last_visit {
                self.approach(target, threads)?;
            }
            Ok(())
        })
    }

    /// Gives `work` a second try if it runs out of memory while idle tiles hold some.
    fn with_room(&mut self, work: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let result = work(self);
        let is_full = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        if is_full && self.tiles.remove_idle(&self.stepper) { work(self) } else { result }
    }

    /// Draws the tiles that touch `area`.
    fn draw(&self, area: Rect, origin: Point, zoom: u32, out: &mut Grid) {
        let Some(area) = area.intersection(self.config().topology().extent()) else { return };
        let mut draw = |slot: &Slot| {
            let tile = self.current(slot);
            if tile.is_empty() {
                return;
            }
            if zoom == 0 {
                let corner = slot.position.cells().origin();
                let rows: [u64; Tile::SIDE] = std::array::from_fn(|y| tile.row(y).into());
                return out.draw_column(corner.x - origin.x, corner.y - origin.y, rows);
            }
            // The rows that fall in one square are drawn together.
            let mut rows = slot.position.words(&tile).peekable();
            while let Some((at, mut bits)) = rows.next() {
                let is_in_same_square =
                    |(next, _): &(Point, u64)| (next.y ^ at.y) >> zoom.min(63) == 0;
                while let Some((_, more)) = rows.next_if(is_in_same_square) {
                    bits |= more;
                }
                out.draw_word(origin, zoom, at, bits);
            }
        };
        // Whichever are fewer are gone through: the places in view, or the tiles that exist.
        let in_view = Covering::of(area);
        if in_view.count() < self.tiles.len() as u128 / 2 {
            for id in in_view.positions().filter_map(|position| self.tiles.find(position)) {
                draw(&self.tiles[id]);
            }
        } else {
            for slot in self.tiles.iter() {
                if slot.position.cells().intersection(area).is_some() {
                    draw(slot);
                }
            }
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
        let mut bounds: Option<Rect> = None;
        for slot in self.tiles.iter() {
            let is_inside = bounds.is_some_and(|known| known.union(slot.position.cells()) == known);
            if is_inside {
                continue;
            }
            if let Some(live) = Rect::around_words(slot.position.words(&self.current(slot))) {
                bounds = Some(bounds.map_or(live, |known| known.union(live)));
            }
        }
        bounds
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
        self.with_room(|sparse| {
            sparse.store_current()?;
            Edit { area, origin, cells }.apply(&mut sparse.tiles)
        })
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.load_with(pattern, generation, &mut |_| ControlFlow::Continue(()))
    }

    fn snapshot(&self) -> Result<Pattern> {
        let tiles = self.tiles.iter().map(|slot| slot.position.cells());
        let Some(area) = tiles.reduce(Rect::union) else { return Ok(Pattern::default()) };
        // Drawing into a grid is much faster, so it is used unless it would be larger than the tiles.
        if u128::from(area.width()) * u128::from(area.height()) / 8 > self.memory().into() {
            return self.cells_of_tiles(0..self.tile_numbers());
        }
        let mut grid = Grid::new(area.width() as usize, area.height() as usize)?;
        self.read(area.origin(), &mut grid);
        Pattern::from_grid(area.origin(), grid)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut twin = Self::new(self.config(), self.stepper.kernel())?;
        twin.load_at(&self.snapshot()?, self.generation())?;
        Ok(Box::new(twin))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation(), generations)?;
        self.advance_until(target, u64::MAX, poll)
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = self.tiles.len();
        let generation = self.generation();
        write!(f, "{NAME}({tiles} tiles, generation {generation})")
    }
}

/// Entering the pool once for many rounds keeps its threads awake between them.
fn in_thread_pool(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    #[cfg(feature = "rayon")]
    return rayon::scope(|_| work());
    #[cfg(not(feature = "rayon"))]
    work()
}
