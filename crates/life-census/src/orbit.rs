//! What cells do when they are alone, if they repeat.

use std::sync::Arc;

use hashbrown::HashMap;
use life_core::{Config, Point, Poll, Rect, Result};

use crate::cells::{bounds, displacement, moved};
use crate::code::canonical;
use crate::lab::Lab;
use crate::split::split;

/// The most cells, in all phases together, of one orbit and of all that are remembered.
const MAX_ORBIT_CELLS: usize = 1 << 23;
const MAX_REMEMBERED_CELLS: usize = 1 << 20;

const SHORT_PERIOD: u64 = 4;

pub(crate) struct Orbit {
    /// The cells of each generation of one period, in reading order.
    pub(crate) phases: Vec<Vec<Point>>,
    /// How far they move in a period.
    pub(crate) displacement: Point,
}

impl Orbit {
    /// `None` unless `cells` come back within `max_period`.
    pub(crate) fn find(
        lab: &mut Lab,
        cells: &[Point],
        max_period: u64,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        lab.load_cells(cells)?;
        let mut phases = vec![lab.cells()?];
        let mut total_cells = 0;
        for period in 1..=max_period {
            lab.advance(1, poll)?;
            let population = lab.population();
            total_cells += population;
            if population == 0 || total_cells > MAX_ORBIT_CELLS {
                break;
            }
            // What has not come back soon probably never will, so its phases are not kept.
            let is_kept = period < SHORT_PERIOD;
            if !is_kept && population != phases[0].len() {
                continue;
            }
            let now = lab.cells()?;
            if let Some(displacement) = displacement(&phases[0], &now) {
                while (phases.len() as u64) < period {
                    lab.load_cells(&phases[phases.len() - 1])?;
                    lab.advance(1, poll)?;
                    phases.push(lab.cells()?);
                }
                return Ok(Some(Self { phases, displacement }));
            }
            if is_kept {
                phases.push(now);
            }
        }
        Ok(None)
    }

    pub(crate) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(crate) fn moves(&self) -> bool {
        self.displacement != Point::ORIGIN
    }

    /// The cells `age` generations after the first phase, or before it.
    pub(crate) fn cells_at(&self, age: i64) -> impl Iterator<Item = Point> {
        let period = self.period() as i64;
        let laps = age.div_euclid(period);
        let by = Point::new(laps * self.displacement.x, laps * self.displacement.y);
        self.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| moved(cell, by))
    }
}

/// Cells that repeat, and the objects that they are.
pub(crate) struct Known {
    pub(crate) orbit: Orbit,
    /// The box around all phases.
    pub(crate) bounds: Rect,
    pub(crate) codes: Vec<Arc<str>>,
}

/// Remembers what has been identified, since ash is nearly all the same few things.
pub(crate) struct Catalogue {
    pub(crate) lab: Lab,
    known: HashMap<Vec<Point>, Arc<Known>>,
    remembered_cells: usize,
}

impl Catalogue {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self { lab: Lab::new(config)?, known: HashMap::new(), remembered_cells: 0 })
    }

    /// `None` unless `cells`, which are [anchored](crate::cells::anchor), come back within
    /// `max_period`.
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
        let Some(orbit) = Orbit::find(&mut self.lab, cells, max_period, poll)? else {
            return Ok(None);
        };
        let Some(bounds) = bounds(orbit.phases.iter().flatten().copied()) else { return Ok(None) };
        let parts = split(&orbit, self.lab.rule());
        let codes = parts.iter().map(|phases| canonical(phases, orbit.moves()).into()).collect();

        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.known.clear();
            self.remembered_cells = 0;
        }
        self.remembered_cells += orbit.phases.iter().map(Vec::len).sum::<usize>();
        let known = Arc::new(Known { orbit, bounds, codes });
        self.known.insert(cells.to_vec(), Arc::clone(&known));
        Ok(Some(known))
    }
}
