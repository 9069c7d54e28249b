//! *Metered* engines: wrappers that add up the estimated cost of every call, whether a test makes
//! the call directly or the `auto` engine makes it internally.
//!
//! This total is independent of `auto`'s own accounting, so it includes any overhead that `auto`
//! forgets to count.

use std::cell::Cell;
use std::ops::{Deref, Range};

use life_core::internal::cost::{BYTES_PER_TILE, Costs, TILE_SIDE, ticks};
use life_core::{Config, Engine, Factory, Grid, Pattern, Point, Poll, Rect, Result};
use life_sparse::Kernel;

const COSTS: Costs = Costs::LIFE;

thread_local! {
    /// Total cost of the calls made to [`Metered`] engines on this thread, in estimated
    /// milliseconds.
    pub(super) static TICKS: Cell<f64> = const { Cell::new(0.0) };
}

fn charge(cost: f64) {
    TICKS.set(TICKS.get() + cost);
}

/// Estimates the cost of an engine's operations, in milliseconds of work. Areas are in cells.
pub(in crate::auto) trait Model: std::fmt::Debug + Send + Sync + 'static {
    fn engine(&self) -> &dyn Engine;
    fn engine_mut(&mut self) -> &mut dyn Engine;
    /// Returns a running total of the cost of stepping. Only the difference between two values is
    /// meaningful, and only if no pattern was loaded between them.
    fn stepping(&self) -> f64;
    fn reading(&self, area: f64) -> f64;
    fn writing(&self, area: f64, population: f64) -> f64;
}

impl Model for Box<dyn Engine> {
    fn engine(&self) -> &dyn Engine {
        &**self
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        &mut **self
    }

    fn stepping(&self) -> f64 {
        ticks(
            self.generation() as f64 * area_of(self.config().topology().extent()),
            COSTS.packed_cell,
        )
    }

    fn reading(&self, area: f64) -> f64 {
        ticks(area.min(area_of(self.config().topology().extent())), COSTS.cell_copy)
    }

    fn writing(&self, area: f64, _: f64) -> f64 {
        self.reading(area)
    }
}

impl Model for life_sparse::Sparse {
    fn engine(&self) -> &dyn Engine {
        self
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        self
    }

    fn stepping(&self) -> f64 {
        ticks(self.work() as f64, COSTS.tile_visit)
    }

    fn reading(&self, area: f64) -> f64 {
        ticks(tiles_in(area).min(self.memory() as f64 / BYTES_PER_TILE as f64), COSTS.tile_visit)
    }

    fn writing(&self, area: f64, population: f64) -> f64 {
        ticks(tiles_in(area).min(population).min(self.tile_numbers() as f64), COSTS.tile_copy)
    }
}

impl Model for life_hashlife::HashLife {
    fn engine(&self) -> &dyn Engine {
        self
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        self
    }

    fn stepping(&self) -> f64 {
        ticks(self.work() as f64, COSTS.hashlife_step)
    }

    fn reading(&self, area: f64) -> f64 {
        ticks(tiles_in(area).min(distinct_tiles(self)), COSTS.tile_visit)
    }

    fn writing(&self, area: f64, population: f64) -> f64 {
        ticks(
            tiles_in(area).min(population).min(self.memory() as f64 / BYTES_PER_TILE as f64),
            COSTS.tile_copy,
        )
    }
}

/// Estimates how many different 24×24 tiles of cells the pattern contains. `hashlife` stores
/// repeated regions only once, so this divides the pattern's memory use by the size of one tile in
/// the `sparse` engine.
fn distinct_tiles(hashlife: &life_hashlife::HashLife) -> f64 {
    hashlife.snapshot().unwrap().memory() as f64 / BYTES_PER_TILE as f64
}

fn area_of(area: Rect) -> f64 {
    area.width() as f64 * area.height() as f64
}

fn tiles_in(area: f64) -> f64 {
    (area / TILE_SIDE.pow(2) as f64).ceil()
}

#[derive(Debug)]
pub(in crate::auto) struct Metered<E>(E);

pub(in crate::auto) type Sparse = Metered<life_sparse::Sparse>;
pub(in crate::auto) type HashLife = Metered<life_hashlife::HashLife>;

/// Returns factories for `bitpacked`, `sparse` and `hashlife` engines that add the cost of each
/// call to `TICKS`.
pub(super) fn factories() -> [Factory; 3] {
    let dense = |config: &Config| life_bitpacked::factory().build(config);
    [
        Factory::new("bitpacked", "", move |config| Ok(Box::new(Metered(dense(config)?))))
            .boards_only(),
        Factory::new("sparse", "", |config| Ok(Box::new(Sparse::new(config, Kernel::best())?))),
        Factory::new("hashlife", "", |config| Ok(Box::new(HashLife::new(config, Kernel::best()))))
            .plane_only(),
    ]
}

impl<E> Deref for Metered<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.0
    }
}

impl<E: Model> Metered<E> {
    fn step(&mut self, work: impl FnOnce(&mut E) -> Result<()>) -> Result<()> {
        let before = self.0.stepping();
        let result = work(&mut self.0);
        charge(self.0.stepping() - before);
        result
    }

    fn reader(&self, area: f64) -> &dyn Engine {
        charge(self.0.reading(area));
        self.0.engine()
    }

    fn charge_for_writing(&self, pattern: &Pattern) {
        charge(self.0.writing(pattern.bounds().map_or(0.0, area_of), pattern.population() as f64));
    }
}

impl Sparse {
    pub(in crate::auto) fn new(config: &Config, kernel: Kernel) -> Result<Self> {
        life_sparse::Sparse::new(config, kernel).map(Self)
    }

    pub(in crate::auto) fn advance_until(
        &mut self,
        target: u64,
        limit: u64,
        poll: Poll<'_>,
    ) -> Result<()> {
        self.step(|sparse| sparse.advance_until(target, limit, poll))
    }

    pub(in crate::auto) fn load_with(
        &mut self,
        cells: &Pattern,
        generation: u64,
        poll: Poll<'_>,
    ) -> Result<()> {
        self.0.load_with(cells, generation, poll).inspect(|()| self.charge_for_writing(cells))
    }

    pub(in crate::auto) fn cells_of_tiles(&self, numbers: Range<usize>) -> Result<Pattern> {
        charge(ticks(numbers.len() as f64, COSTS.tile_copy));
        self.0.cells_of_tiles(numbers)
    }
}

impl HashLife {
    pub(in crate::auto) fn new(config: &Config, kernel: Kernel) -> Self {
        Self(life_hashlife::HashLife::new(config, kernel))
    }

    pub(in crate::auto) fn advance_until(
        &mut self,
        target: u64,
        limit: u64,
        poll: Poll<'_>,
    ) -> Result<()> {
        self.step(|hashlife| hashlife.advance_until(target, limit, poll))
    }

    pub(in crate::auto) fn clear_at(&mut self, generation: u64) {
        self.0.clear_at(generation);
    }

    pub(in crate::auto) fn raise_memory_limit(&mut self, bytes: u64) {
        self.0.raise_memory_limit(bytes);
    }
}

impl<E: Model> Engine for Metered<E> {
    fn name(&self) -> &str {
        self.0.engine().name()
    }

    fn config(&self) -> &Config {
        self.0.engine().config()
    }

    fn generation(&self) -> u64 {
        self.0.engine().generation()
    }

    fn memory(&self) -> u64 {
        self.0.engine().memory()
    }

    fn population(&self) -> u128 {
        self.reader(f64::INFINITY).population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.reader(f64::INFINITY).bounds()
    }

    fn snapshot(&self) -> Result<Pattern> {
        self.reader(f64::INFINITY).snapshot()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        self.reader(out.rect_at(origin).map_or(0.0, area_of)).read(origin, out);
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.step(|model| model.engine_mut().write(origin, cells))?;
        charge(
            self.0.writing(cells.rect_at(origin).map_or(0.0, area_of), cells.population() as f64),
        );
        Ok(())
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.step(|model| model.engine_mut().paint(pattern))
            .inspect(|()| self.charge_for_writing(pattern))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.0
            .engine_mut()
            .load_at(pattern, generation)
            .inspect(|()| self.charge_for_writing(pattern))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        self.step(|model| model.engine_mut().advance_with(generations, poll))
    }
}
