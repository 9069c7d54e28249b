//! Names cells that repeat, and remembers them, since ash is nearly all the same few things.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use life_core::internal::with_capacity;
use life_core::{Config, Pattern, Point, Poll, Rect, Result};

use crate::cells::{REACH, bounds, moved, square};
use crate::objects::apgcode::canonical;
use crate::objects::orbit::{Orbit, no_room};
use crate::objects::split::split;
use crate::settle::trajectory::Course;
use crate::simulator::Simulator;

/// The most that a census holds for each cell of the pattern, and for each cell of each phase of an
/// orbit. A test measures the sum.
const BYTES_PER_CELL: u64 = 80;

/// Once it is named, an orbit needs less memory. It is charged `BYTES_PER_CELL` for only one in
/// this many of its cells.
const REMEMBERED_PER_LISTED: usize = 3;

/// What is remembered from one pattern to the next.
const MAX_REMEMBERED_CELLS: usize = 1 << 20;

/// Cells that repeat, and the objects that they are.
pub(crate) struct Known {
    pub(crate) orbit: Orbit,
    /// The box around all phases.
    bounds: Rect,
    pub(crate) codes: Vec<Arc<str>>,
}

/// Cells that repeat, and where they are now.
pub(crate) struct Placed {
    pub(crate) known: Arc<Known>,
    pub(crate) origin: Point,
}

impl Placed {
    pub(crate) fn moves(&self) -> bool {
        self.known.orbit.moves()
    }

    pub(crate) fn course(&self) -> Course {
        let first = moved(self.known.bounds.origin(), self.origin);
        let last = moved(self.known.bounds.last(), self.origin);
        Course {
            bounds: Rect::spanning(first, last),
            displacement: self.known.orbit.displacement,
            period: self.known.orbit.period(),
        }
    }

    /// A negative number of `generations` goes back in time.
    pub(crate) fn cells_after(&self, generations: i64) -> impl Iterator<Item = Point> {
        self.known.orbit.cells_at(generations).map(|cell| moved(cell, self.origin))
    }

    /// Whether `earlier`, which is `generations` ago, had these cells where they then belonged.
    pub(crate) fn was_in(&self, earlier: &Pattern, generations: u64) -> bool {
        self.cells_after(-(generations as i64)).all(|cell| earlier.get(cell))
    }

    /// Whether `later`, which is `generations` on, has these cells and no others within their reach.
    pub(crate) fn is_alone_in(&self, later: &Pattern, generations: u64) -> bool {
        let cells: HashSet<Point> = self.cells_after(generations as i64).collect();
        let mut within_reach = cells.iter().flat_map(|&cell| square(cell, REACH));
        within_reach.all(|near| later.get(near) == cells.contains(&near))
    }
}

/// A code for each object.
pub(crate) fn codes_of<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
) -> impl Iterator<Item = &'a Arc<str>> {
    parts.into_iter().flat_map(|placed| &placed.known.codes)
}

/// The universe of an engine that a census keeps beside the caller's. Such an engine gets a
/// quarter of the memory limit, and the lists of cells get half.
pub(crate) fn config_for_trials(config: &Config) -> Config {
    Config::plane().with_rule(config.rule()).with_memory_limit(config.memory_limit() / 4)
}

pub(crate) struct Catalogue {
    pub(crate) simulator: Simulator,
    known: HashMap<Vec<Point>, Arc<Known>>,
    /// How many cells may be listed in all, and how many are: the pattern's, and the orbits'.
    max_cells: usize,
    pattern_cells: usize,
    remembered_cells: usize,
}

impl Catalogue {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        let max_cells = config.memory_limit() / 2 / BYTES_PER_CELL;
        Ok(Self {
            simulator: Simulator::new(&config_for_trials(config))?,
            known: HashMap::new(),
            max_cells: max_cells.try_into().unwrap_or(usize::MAX),
            pattern_cells: 0,
            remembered_cells: 0,
        })
    }

    /// Makes room for the work on a pattern of so many cells.
    pub(crate) fn start_on(&mut self, population: usize) -> Result<()> {
        let Some(room) = self.max_cells.checked_sub(population) else {
            return Err(no_room(population as u128));
        };
        // The lists grow unchecked, so the system is asked first. It may have less than the limit.
        let bytes = population.saturating_mul(BYTES_PER_CELL as usize);
        drop(std::hint::black_box(with_capacity::<u8>(bytes)?));
        self.pattern_cells = population;
        if self.remembered_cells > MAX_REMEMBERED_CELLS.min(room / 2) {
            self.known.clear();
            self.remembered_cells = 0;
        }
        Ok(())
    }

    /// `None` unless `cells` come back within `max_period`. They are remembered where they lie, so
    /// a caller moves them to a fixed place first, as by [anchoring](crate::cells::anchor).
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
        let listed = self.pattern_cells + self.remembered_cells / REMEMBERED_PER_LISTED;
        let room = self.max_cells.saturating_sub(listed);
        let Some(orbit) = Orbit::find(&mut self.simulator, cells, max_period, room, poll)? else {
            return Ok(None);
        };
        let Some(bounds) = bounds(orbit.phases.iter().flatten().copied()) else { return Ok(None) };

        // Equal objects share their code.
        let mut distinct = HashSet::<Arc<str>>::new();
        let mut codes = Vec::new();
        split(&orbit, self.simulator.rule(), |phases| {
            let code = canonical(phases, orbit.moves());
            codes.push(Arc::clone(distinct.get_or_insert(code.into())));
        });

        self.remembered_cells += orbit.cell_count();
        let known = Arc::new(Known { orbit, bounds, codes });
        self.known.insert(cells.to_vec(), Arc::clone(&known));
        Ok(Some(known))
    }
}
