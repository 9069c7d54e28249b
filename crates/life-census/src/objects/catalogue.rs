//! Identifies periodic *components*: parts of a pattern that repeat and do not interact with the
//! rest of it. The results are cached, because settled patterns consist almost entirely of the same
//! few objects.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use life_core::internal::with_capacity;
use life_core::{Config, Pattern, Point, Poll, Rect, Result};

use crate::cells::{REACH, bounds, moved, square};
use crate::objects::apgcode::canonical;
use crate::objects::orbit::{Orbit, memory_limit_error};
use crate::objects::split::split;
use crate::settle::trajectory::Trajectory;
use crate::simulator::Simulator;

/// Upper bound on the bytes that a census allocates for each live cell that it stores. It stores
/// the pattern itself, and every generation in the cycle of each repeating part. `tests/memory.rs`
/// checks the total.
const BYTES_PER_CELL: u64 = 80;

/// Number of cached cells that count as one ordinary cell in the memory budget. An ordinary cell is
/// charged `BYTES_PER_CELL`, which includes the working memory needed to identify its object. A
/// cached cell only has to be stored.
const CACHED_CELL_DIVISOR: usize = 3;

/// Maximum number of cells that the cache retains from one pattern to the next.
const MAX_CACHED_CELLS: usize = 1 << 20;

/// An independent, repeating part of a pattern that has been identified and cached. `orbit` is the
/// cycle that it goes through. `codes` holds the standard identifier of each object in it, such as
/// `xs4_33` for the block.
pub(crate) struct Known {
    pub(crate) orbit: Orbit,
    /// Bounding box of the live cells over one full period.
    bounds: Rect,
    pub(crate) codes: Vec<Arc<str>>,
}

/// An independent, repeating part of a pattern, and its current position.
pub(crate) struct Placed {
    pub(crate) known: Arc<Known>,
    pub(crate) origin: Point,
}

impl Placed {
    pub(crate) fn moves(&self) -> bool {
        self.known.orbit.moves()
    }

    pub(crate) fn trajectory(&self) -> Trajectory {
        let first = moved(self.known.bounds.origin(), self.origin);
        let last = moved(self.known.bounds.last(), self.origin);
        Trajectory {
            bounds: Rect::spanning(first, last),
            displacement: self.known.orbit.displacement,
            period: self.known.orbit.period(),
        }
    }

    /// Returns the component's live cells after `generations`, which may be negative to go back in
    /// time.
    pub(crate) fn cells_after(&self, generations: i64) -> impl Iterator<Item = Point> {
        self.known.orbit.cells_at(generations).map(|cell| moved(cell, self.origin))
    }

    /// Returns `true` if `earlier`, the whole pattern as it was `generations` ago, contains every
    /// live cell that this component would have had then.
    pub(crate) fn was_in(&self, earlier: &Pattern, generations: u64) -> bool {
        self.cells_after(-(generations as i64)).all(|cell| earlier.get(cell))
    }

    /// Returns `true` if this component is intact and isolated in `later`, the whole pattern after
    /// `generations` more generations. All of the component's predicted cells must be alive, and no
    /// other live cell may be close enough to interact with them.
    pub(crate) fn is_alone_in(&self, later: &Pattern, generations: u64) -> bool {
        let cells: HashSet<Point> = self.cells_after(generations as i64).collect();
        let mut within_reach = cells.iter().flat_map(|&cell| square(cell, REACH));
        within_reach.all(|near| later.get(near) == cells.contains(&near))
    }
}

/// Returns the identifying code of every object in `parts`, such as `xs4_33` for a block. Each item
/// of `parts` is an independent, repeating piece of a pattern, and may contain several objects.
pub(crate) fn codes_of<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
) -> impl Iterator<Item = &'a Arc<str>> {
    parts.into_iter().flat_map(|placed| &placed.known.codes)
}

/// Returns the configuration of a temporary engine for identifying objects. That engine runs parts
/// of the caller's pattern in isolation.
///
/// It gets only a quarter of the memory limit in `config`, because it is not the only user of that
/// memory. The census's own lists of live cells may take up to half of the limit.
pub(crate) fn config_for_trials(config: &Config) -> Config {
    Config::plane().with_rule(config.rule()).with_memory_limit(config.memory_limit() / 4)
}

/// A cache of identified *components*, which are independent, repeating parts of a pattern. A
/// component that is not in the cache is identified by running it alone in `simulator`.
pub(crate) struct Catalogue {
    pub(crate) simulator: Simulator,
    known: HashMap<Vec<Point>, Arc<Known>>,
    /// Memory budget, in cells, shared by the current pattern (`pattern_cells`) and the cached
    /// components (`cached_cells`).
    max_cells: usize,
    pattern_cells: usize,
    cached_cells: usize,
}

impl Catalogue {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        let max_cells = config.memory_limit() / 2 / BYTES_PER_CELL;
        Ok(Self {
            simulator: Simulator::new(&config_for_trials(config))?,
            known: HashMap::new(),
            max_cells: max_cells.try_into().unwrap_or(usize::MAX),
            pattern_cells: 0,
            cached_cells: 0,
        })
    }

    /// Prepares to identify the objects in a new pattern with `population` live cells. Reserves
    /// part of the memory budget for those cells, and clears the cache if the cache has grown too
    /// large.
    pub(crate) fn start_on(&mut self, population: usize) -> Result<()> {
        let Some(capacity) = self.max_cells.checked_sub(population) else {
            return Err(memory_limit_error(population as u128));
        };
        // The census stores cells in ordinary collections, which abort the process if an allocation
        // fails. The system may have less memory than the configured limit, so first check that
        // this much can be allocated, and return an error if not.
        let bytes = population.saturating_mul(BYTES_PER_CELL as usize);
        drop(std::hint::black_box(with_capacity::<u8>(bytes)?));
        self.pattern_cells = population;
        if self.cached_cells > MAX_CACHED_CELLS.min(capacity / 2) {
            self.known.clear();
            self.cached_cells = 0;
        }
        Ok(())
    }

    /// Finds the cycle that `cells` go through, and identifies the objects that they form. Returns
    /// `None` if the cells do not repeat within `max_period` generations.
    ///
    /// Results are cached by the exact coordinates in `cells`. Callers should therefore move the
    /// cells to a standard position first, for example with [`anchor`](crate::cells::anchor).
    pub(crate) fn identify(
        &mut self,
        cells: &[Point],
        max_period: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Arc<Known>>> {
        if let Some(known) = self.known.get(cells) {
            let is_in_time = known.orbit.period() <= max_period;
            return Ok(if is_in_time { Some(Arc::clone(known)) } else { None });
        }
        let listed = self.pattern_cells + self.cached_cells / CACHED_CELL_DIVISOR;
        let capacity = self.max_cells.saturating_sub(listed);
        let Some(orbit) = Orbit::find(&mut self.simulator, cells, max_period, capacity, poll)?
        else {
            return Ok(None);
        };
        let Some(bounds) = bounds(orbit.phases.iter().flatten().copied()) else { return Ok(None) };

        // Intern the codes, so that identical objects share one string.
        let mut distinct = HashSet::<Arc<str>>::new();
        let mut codes = Vec::new();
        split(&orbit, self.simulator.rule(), |phases| {
            let code = canonical(phases, orbit.moves());
            codes.push(Arc::clone(distinct.get_or_insert(code.into())));
        });

        self.cached_cells += orbit.cell_count();
        let known = Arc::new(Known { orbit, bounds, codes });
        self.known.insert(cells.to_vec(), Arc::clone(&known));
        Ok(Some(known))
    }
}
