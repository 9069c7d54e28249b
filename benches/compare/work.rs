//! One timed run of an engine on a board.

use std::time::Instant;

use life_engines::{Config, Edges, Factory, Pattern, Soup, bitpacked};

use crate::contest::{Contestant, Pool};
use crate::result::Result;

/// The cell updates of a run, about 10 ms for `bitpacked`. On a shared machine, only a short run
/// is ever left undisturbed.
const UPDATES: u64 = 1 << 30;

/// A smaller board counts as this many cells, since its generations cost more than its cells do.
const FEWEST_CELLS: u64 = 1 << 13;

/// A soup, and how to run it.
#[derive(Clone)]
pub(crate) struct Work {
    pub(crate) factory: Factory,
    pub(crate) config: Config,
    pub(crate) soup: Pattern,
    pub(crate) cells: u64,
    /// The generations of each call.
    pub(crate) generations: u64,
    pub(crate) calls: u64,
    pub(crate) threads: usize,
}

pub(crate) struct Measurement {
    /// 10⁹ cell updates per second.
    pub(crate) rate: f64,
    pub(crate) final_population: u128,
}

impl Work {
    /// One call of `bitpacked` on one thread, for about [`UPDATES`] cell updates.
    pub(crate) fn new(width: usize, height: usize, edges: Edges) -> Result<Self> {
        let cells = width as u64 * height as u64;
        let generations = UPDATES / cells.max(FEWEST_CELLS);
        Ok(Self {
            factory: bitpacked::factory(),
            config: Config::board(width, height, edges),
            soup: Soup::new(width, height).pattern()?,
            cells,
            generations: generations.next_multiple_of(32).max(32),
            calls: 1,
            threads: 1,
        })
    }

    pub(crate) fn square(side: usize) -> Result<Self> {
        Self::new(side, side, Edges::Dead)
    }

    pub(crate) fn in_single_steps(&self) -> Self {
        Self { generations: 1, calls: self.generations, ..self.clone() }
    }

    /// 10⁹ cell updates per second, if the work takes `seconds`.
    pub(crate) fn rate(&self, seconds: f64) -> f64 {
        (self.cells * self.generations * self.calls) as f64 / seconds / 1e9
    }

    pub(crate) fn run(&self) -> Result<Measurement> {
        Pool::new(self.threads)?.run(|| {
            let mut engine = self.factory.build(&self.config)?;
            // An untimed step has the system supply the engine's pages, and wakes the threads.
            engine.advance(self.generations.min(16))?;
            engine.load(&self.soup)?;

            let began = Instant::now();
            for _ in 0..self.calls {
                engine.advance(self.generations)?;
            }
            let seconds = began.elapsed().as_secs_f64();
            Ok(Measurement { rate: self.rate(seconds), final_population: engine.population() })
        })
    }

    pub(crate) fn contestant(self) -> Contestant<'static> {
        Box::new(move || Ok(self.run()?.rate))
    }
}

pub(crate) fn engine_at_1024(factory: &Factory, threads: usize) -> Result<Contestant<'static>> {
    // A first run tells how many generations take 10 ms on one thread.
    let trial = Work { factory: factory.clone(), generations: 4, ..Work::square(1024)? };
    let updates_in_10_ms = (trial.run()?.rate * 1e7) as u64;
    let generations = (updates_in_10_ms / trial.cells).max(1);
    Ok(Work { generations, threads, ..trial }.contestant())
}
