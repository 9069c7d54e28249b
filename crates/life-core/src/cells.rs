//! Builds an engine for the unbounded plane from a function over a set of live cells.
//!
//! [`factory`] implements the limit checks, progress callbacks and queries, so an engine needs only
//! a step function:
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! use std::collections::{HashMap, HashSet};
//!
//! use life_engines::{Config, Point, Rule, cells};
//!
//! fn next_generation(live: &HashSet<Point>, rule: Rule) -> HashSet<Point> {
//!     // For each cell near a live one, the number of live cells in its 3×3 block.
//!     let mut blocks: HashMap<Point, u8> = HashMap::new();
//!     for cell in live {
//!         for i in 0..9 {
//!             *blocks.entry(Point::new(cell.x + i % 3 - 1, cell.y + i / 3 - 1)).or_default() += 1;
//!         }
//!     }
//!     blocks.retain(|cell, block| {
//!         let alive = live.contains(cell);
//!         rule.next(alive, *block - u8::from(alive))
//!     });
//!     blocks.into_keys().collect()
//! }
//!
//! let factory = cells::factory("set", "a set of live cells", next_generation);
//! let mut life = factory.build(&Config::plane())?;
//! (-1..=1).try_for_each(|x| life.set(Point::new(x, 0), true))?;
//! life.step()?;
//! assert!(life.get(Point::new(0, -1)));
//! # Ok::<(), life_engines::Error>(())
//! ```

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use std::collections::HashSet;

use crate::internal::PollTimer;
use crate::{Config, Engine, Factory, Grid, Pattern, Point, Poll, Rect, Result, Rule, check};

/// Estimated memory per live cell: a 16-byte point in a hash table that is about half full.
const BYTES_PER_CELL: u64 = 32;

/// Estimated time to advance one live cell by one generation. A typical step function performs
/// about ten hash table operations per live cell.
const PICOSECONDS_PER_CELL: u64 = 200_000;

type StepFunction = dyn Fn(&HashSet<Point>, Rule) -> HashSet<Point> + Send + Sync;

/// Creates a factory for an engine that calls `step` once per generation, on the unbounded plane.
///
/// `step` receives the live cells and the rule, and returns the live cells of the next generation.
/// By default, the factory accepts only [Life-like](Rule::is_life_like) rules. Use
/// [`Factory::with_any_rule`] to accept more rules, or [`Factory::rule_only`] to accept just one.
/// Each live cell counts as 32 bytes against the memory limit.
pub fn factory(
    name: &str,
    summary: &str,
    step: impl Fn(&HashSet<Point>, Rule) -> HashSet<Point> + Send + Sync + 'static,
) -> Factory {
    let empty = SetEngine {
        name: name.into(),
        step: Arc::new(step),
        config: Config::plane(),
        generation: 0,
        live: HashSet::new(),
    };
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        Ok(Box::new(SetEngine { config: config.clone(), ..empty.clone() }))
    };
    Factory::new(name, summary, build).plane_only()
}

#[derive(Clone)]
struct SetEngine {
    name: Arc<str>,
    step: Arc<StepFunction>,
    config: Config,
    generation: u64,
    live: HashSet<Point>,
}

impl SetEngine {
    fn check_population(&self, population: u128) -> Result<()> {
        check::memory(&self.config, population.saturating_mul(BYTES_PER_CELL.into()))
    }

    /// Returns the live cells in `area`, by scanning either the area or the set of live cells,
    /// whichever is smaller.
    fn cells_in(&self, area: Rect) -> Box<dyn Iterator<Item = Point> + '_> {
        if area.width().saturating_mul(area.height()) >= self.live.len() as u64 {
            return Box::new(self.live.iter().copied().filter(move |&cell| area.contains(cell)));
        }
        let (first, last) = (area.origin(), area.last());
        let row = move |y| (first.x..=last.x).map(move |x| Point::new(x, y));
        Box::new((first.y..=last.y).flat_map(row).filter(|cell| self.live.contains(cell)))
    }
}

impl Engine for SetEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        self.live.len() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        Rect::around_words(self.live.iter().map(|&cell| (cell, 1)))
    }

    fn memory(&self) -> u64 {
        self.live.len() as u64 * BYTES_PER_CELL
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        if let Some(area) = out.rect_at(origin) {
            self.cells_in(area).for_each(|cell| out.draw_word(origin, 0, cell, 1));
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(&self.config, origin, cells)? else { return Ok(()) };
        let replaced: HashSet<Point> = self.cells_in(area).collect();
        self.check_population(self.population() - replaced.len() as u128 + cells.population())?;
        for cell in &replaced {
            self.live.remove(cell);
        }
        let point = |(x, y)| Point::new(origin.x + x as i64, origin.y + y as i64);
        self.live.extend(cells.cells().map(point));
        Ok(())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.check_population(pattern.population())?;
        self.live = pattern.cells().collect();
        self.generation = generation;
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        Pattern::from_cells(self.live.iter().copied())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(self.clone()))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation, generations)?;
        let mut timer = PollTimer::default();
        while self.generation < target {
            timer.poll_if_due(poll, self.generation)?;
            let next = (self.step)(&self.live, self.config.rule());
            next.iter().try_for_each(|&cell| check::word(cell, 1))?;
            self.check_population(next.len() as u128)?;
            timer.add(1 + next.len() as u64, PICOSECONDS_PER_CELL);
            self.live = next;
            self.generation += 1;
        }
        Ok(())
    }
}

impl fmt::Debug for SetEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({} cells, generation {})", self.name, self.live.len(), self.generation)
    }
}
