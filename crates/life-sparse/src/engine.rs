//! The [`Engine`] implementation. It reads and edits cells, and advances them in *rounds*. A round
//! covers up to four generations, and steps every 24×24 tile of cells that may change.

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

// The cost model of the `auto` engine has its own copies of the tile dimensions, which must match.
const _: () = assert!(cost::TILE_SIDE == Tile::SIDE && cost::TILE_MARGIN == Tile::MARGIN as usize);

/// Estimated milliseconds of multithreaded work to do between calls to the progress callback. The
/// worker threads go to sleep during each call, so it is not called every millisecond.
const TICKS_PER_PARALLEL_BATCH: usize = 8;

/// The `sparse` engine, which stores the cells in 24×24 tiles and steps only the tiles that can
/// change.
///
/// The type is exported for the `auto` engine, which runs it for a limited amount of work at a time.
#[doc(hidden)]
pub struct Sparse {
    stepper: Stepper,
    tiles: Tiles,
    round: Round,
    /// The generation of the cells that are stored in `tiles`.
    stored: u64,
    /// Number of generations, 0 to 3, by which the current generation is ahead of `stored`. Methods
    /// that read cells compute these extra generations on demand.
    ///
    /// The stored tiles normally advance four generations at a time, so that any tile with period
    /// 1, 2 or 4 can be skipped. Advancing them by fewer than four would mean stepping every tile.
    ahead: u32,
    visits_per_tick: usize,
    unpolled_visits: usize,
    /// Number of times that a tile was stepped, up to the last call of the progress callback.
    /// `unpolled_visits` is the number since that call.
    polled_visits: u64,
}

/// The methods that the `auto` engine uses to run this engine, measure its cost, and copy its cells
/// to and from `hashlife`.
impl Sparse {
    /// Creates an engine with no live cells.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the board's width or height is 0.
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

    /// Returns the work done since the cells were loaded, as a number of tile visits. A visit steps
    /// one 24×24 tile by up to four generations. The count of visits that run in parallel is
    /// divided by the number of threads, so that the result reflects elapsed time.
    pub fn work(&self) -> u64 {
        self.polled_visits + self.unpolled_visits as u64
    }

    /// Returns an exclusive upper bound on the ids of the engine's 24×24 tiles, for use with
    /// [`cells_of_tiles`](Self::cells_of_tiles). Some ids below the bound are unused.
    pub fn tile_numbers(&self) -> usize {
        self.tiles.slots.len()
    }

    /// Returns the live cells of the tiles whose ids are in `numbers`.
    ///
    /// # Errors
    /// Returns the same errors as [`Engine::snapshot`].
    pub fn cells_of_tiles(&self, numbers: Range<usize>) -> Result<Pattern> {
        // Sort the tiles in row-major order, so that the builder can merge the rows of adjacent
        // tiles.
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

    /// Loads `pattern` as [`Engine::load_at`] does, calling `poll` about once a millisecond.
    ///
    /// # Errors
    /// Returns the errors of [`Engine::load_at`], or `Interrupted` if `poll` cancels the load. The
    /// engine is then unchanged.
    pub fn load_with(&mut self, pattern: &Pattern, generation: u64, poll: Poll<'_>) -> Result<()> {
        let tiles = tiles_of(pattern, self.config(), &mut || poll_now(poll, generation))?;
        let fresh = Self::new(self.config(), self.stepper.kernel())?;
        *self = Self { tiles, stored: generation, ..fresh };
        Ok(())
    }

    /// Advances to generation `target`, stopping early if [`work`](Self::work) reaches
    /// `work_limit`.
    ///
    /// # Errors
    /// Returns the same errors as [`Engine::advance_with`].
    pub fn advance_until(&mut self, target: u64, work_limit: u64, poll: Poll<'_>) -> Result<()> {
        while self.generation() < target && self.work() < work_limit {
            while self.unpolled_visits >= self.visits_per_tick {
                self.unpolled_visits -= self.visits_per_tick;
                self.polled_visits += self.visits_per_tick as u64;
                poll_now(poll, self.generation()).inspect_err(|_| {
                    // `poll` cancelled the run. Reset `unpolled_visits`, or the next call to
                    // `advance_until` could call `poll` and be cancelled again before it has made
                    // any progress.
                    self.polled_visits += std::mem::take(&mut self.unpolled_visits) as u64;
                })?;
            }
            self.retry_after_freeing(|sparse| sparse.work_towards(target, work_limit))?;
        }
        Ok(())
    }
}

impl Sparse {
    /// Returns the cells of the tile in `slot` at the current generation. The stored cells lag
    /// behind by `self.ahead` generations, so this advances a copy of them if necessary.
    fn current(&self, slot: &Slot) -> Tile {
        if self.ahead == 0 {
            return self.tiles.cells[slot.id() as usize];
        }
        self.tiles.stepped(slot, &self.stepper, self.ahead).unwrap_or(Tile::EMPTY)
    }

    /// Advances the stored tiles by 1 to 3 generations, and returns whether any cell changed.
    ///
    /// Stepping normally skips tiles that repeat every 4 generations. Such tiles may still differ
    /// after 1 to 3 generations, so this method steps every tile.
    fn advance_stored(&mut self, generations: u32) -> Result<bool> {
        self.round.abandon(&mut self.tiles);
        self.tiles.wake_all();
        while !self.continue_round(generations, 1)? {}
        let changed = !self.tiles.awake.is_empty();
        // Mark every tile as needing to be stepped, even if nothing changed. Only tiles that repeat
        // every four generations may be skipped, and this shorter step has not tested that. For
        // example, a period-3 oscillator is unchanged after three generations but not after four.
        self.tiles.wake_all();
        self.stored += u64::from(generations);
        self.ahead = 0;
        Ok(changed)
    }

    /// Does the next part of the current round, and returns `true` if the round is finished. A
    /// round advances every tile that may change by `generations`. A large round takes several
    /// calls.
    fn continue_round(&mut self, generations: u32, threads: usize) -> Result<bool> {
        self.unpolled_visits +=
            self.round.run(&mut self.tiles, &self.stepper, generations, threads)?;
        Ok(!self.round.is_under_way())
    }

    fn store_current(&mut self) -> Result<()> {
        self.round.abandon(&mut self.tiles);
        if self.ahead > 0 {
            self.advance_stored(self.ahead)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.tiles.awake.is_empty() && !self.round.is_under_way()
    }

    /// Advances towards generation `target`, but makes at most one pass over the tiles that may
    /// change. A pass advances them by up to four generations.
    fn approach(&mut self, target: u64, threads: usize) -> Result<()> {
        if self.tiles.is_near_limit() {
            // A tile is close to the plane's coordinate limit. Step one generation at a time, so
            // that if a live cell crosses the limit, the error is reported at that exact
            // generation.
            self.store_current()?;
            let changed = self.advance_stored(1)?;
            if !changed {
                self.stored = target;
            }
        } else if self.is_at_rest() || target - self.stored < GENERATIONS_PER_ROUND {
            self.ahead = ((target - self.stored) % GENERATIONS_PER_ROUND) as u32;
            self.stored = target - u64::from(self.ahead);
        } else if self.continue_round(Tile::MARGIN, threads)? {
            self.stored += GENERATIONS_PER_ROUND;
            self.ahead = 0;
        }
        Ok(())
    }

    /// Advances part or all of the way to generation `target`. Uses the thread pool if the previous
    /// pass over the tiles stepped many of them, and at least four generations remain.
    fn work_towards(&mut self, target: u64, work_limit: u64) -> Result<()> {
        let is_worth_threads =
            self.round.was_large() && target - self.stored >= GENERATIONS_PER_ROUND;
        let threads =
            if cfg!(feature = "rayon") && is_worth_threads { threads::available() } else { 1 };
        if threads == 1 {
            return self.approach(target, 1);
        }
        let last_visit =
            work_limit.min(self.work() + (TICKS_PER_PARALLEL_BATCH * self.visits_per_tick) as u64);
        in_thread_pool(|| {
            while self.generation() < target && self.work() < last_visit {
                self.approach(target, threads)?;
            }
            Ok(())
        })
    }

    /// Runs `work`. If it fails with `MemoryLimit` and there are empty tiles to free, frees them
    /// and retries once.
    fn retry_after_freeing(&mut self, work: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let result = work(self);
        let is_full = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        if is_full && self.tiles.remove_idle(&self.stepper) { work(self) } else { result }
    }

    /// Draws the tiles that intersect `area` into `out`.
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
            // Merge the rows that map to the same zoomed-out pixel row, and draw them together.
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
        // Iterate over the tile positions in view or over all existing tiles, whichever is cheaper.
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
        self.retry_after_freeing(|sparse| {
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
        // Copying the tiles into one dense grid is much faster than `cells_of_tiles`. Use
        // `cells_of_tiles` only if the grid, at one bit per cell, would need more memory than the
        // tiles.
        if u128::from(area.width()) * u128::from(area.height()) / 8 > self.memory().into() {
            return self.cells_of_tiles(0..self.tile_numbers());
        }
        let mut grid = Grid::new(area.width() as usize, area.height() as usize)?;
        self.read(area.origin(), &mut grid);
        Pattern::from_grid(area.origin(), grid)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let mut copy = Self::new(self.config(), self.stepper.kernel())?;
        copy.load_at(&self.snapshot()?, self.generation())?;
        Ok(Box::new(copy))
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

/// Runs `work` inside the rayon thread pool. `work` makes many parallel passes over the tiles, and
/// entering the pool once for all of them keeps its threads from going to sleep between passes.
fn in_thread_pool(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    #[cfg(feature = "rayon")]
    return rayon::scope(|_| work());
    #[cfg(not(feature = "rayon"))]
    work()
}
