//! Identifies periodic components and caches the results, because settled patterns consist almost
//! entirely of the same few objects.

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

/// Upper bound on the bytes that a census allocates per live cell, both of the pattern and of each
/// phase of a periodic component. `tests/memory.rs` checks the total.
const BYTES_PER_CELL: u64 = 80;

/// Divisor applied to the number of cached cells when they are charged to the memory budget. A
/// component needs less than `BYTES_PER_CELL` per cell once it has been identified.
const CACHED_CELL_DIVISOR: usize = 3;

/// Maximum number of cells that the cache retains from one pattern to the next.
const MAX_CACHED_CELLS: usize = 1 << 20;

/// A cached periodic component: its cycle, and the apgcodes of the objects that it consists of.
pub(crate) struct Known {
    pub(crate) orbit: Orbit,
    /// Bounding box of all phases.
    bounds: Rect,
    pub(crate) codes: Vec<Arc<str>>,
}

/// A periodic component together with its current position.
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

    /// Returns `true` if `earlier`, the pattern from `generations` ago, contains this component in
    /// the phase and position expected at that time.
    pub(crate) fn was_in(&self, earlier: &Pattern, generations: u64) -> bool {
        self.cells_after(-(generations as i64)).all(|cell| earlier.get(cell))
    }

    /// Returns `true` if `later`, the pattern after `generations`, contains this component in the
    /// expected phase and position, with no other live cells close enough to interact.
    pub(crate) fn is_alone_in(&self, later: &Pattern, generations: u64) -> bool {
        let cells: HashSet<Point> = self.cells_after(generations as i64).collect();
        let mut within_reach = cells.iter().flat_map(|&cell| square(cell, REACH));
        within_reach.all(|near| later.get(near) == cells.contains(&near))
    }
}

/// Returns the apgcode of each object in `parts`.
pub(crate) fn codes_of<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
) -> impl Iterator<Item = &'a Arc<str>> {
    parts.into_iter().flat_map(|placed| &placed.known.codes)
}

/// Returns the configuration of the scratch engine that a census uses alongside the caller's
/// engine. The scratch engine gets a quarter of the memory limit, and the cell lists get half.
pub(crate) fn config_for_trials(config: &Config) -> Config {
    Config::plane().with_rule(config.rule()).with_memory_limit(config.memory_limit() / 4)
}

/// A cache of identified periodic components, with a scratch engine for identifying new ones.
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

    /// Reserves memory budget for a pattern of `population` cells, clearing the cache if it is too
    /// large.
    pub(crate) fn start_on(&mut self, population: usize) -> Result<()> {
        let Some(capacity) = self.max_cells.checked_sub(population) else {
            return Err(memory_limit_error(population as u128));
        };
        // The cell lists allocate infallibly, so make a fallible trial allocation first. The system
        // may have less memory available than the configured limit.
        let bytes = population.saturating_mul(BYTES_PER_CELL as usize);
        drop(std::hint::black_box(with_capacity::<u8>(bytes)?));
        self.pattern_cells = population;
        if self.cached_cells > MAX_CACHED_CELLS.min(capacity / 2) {
            self.known.clear();
            self.cached_cells = 0;
        }
        Ok(())
    }

    /// Returns the cycle and apgcodes of `cells`, or `None` if they are not periodic within
    /// `max_period` generations. The coordinates are the cache key, so callers should normalise the
    /// position first, for example with [`anchor`](crate::cells::anchor).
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
