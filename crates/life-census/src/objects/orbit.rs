//! Simulates a set of cells in isolation, to find its period, how far it moves per period, and its
//! shape in each generation of the period.

use life_analysis::internal::{Checkpoint, Outline};
use life_core::internal::Brent;
use life_core::{Error, ErrorKind, Point, Poll, Result};

use crate::cells::{moved, relative_to};
use crate::simulator::Simulator;

/// The search for a period gives up once the populations of all the generations it has run add up
/// to more than this. It always tries the first `FEW_PHASES` generations, whatever their size.
const MAX_CELLS: u128 = 1 << 24;
const FEW_PHASES: u64 = 4;

/// Limits how far a pattern may spread during the search for its period. Its bounding box may grow
/// to twice its initial side length plus this many cells. A pattern that spreads further is assumed
/// to have emitted a spaceship, and so not to be periodic.
const MAX_SPREAD: u64 = 512;

/// One full cycle of a periodic pattern.
pub(crate) struct Orbit {
    /// The live cells of each generation in one period, each in row-major order.
    pub(crate) phases: Vec<Vec<Point>>,
    /// Offset by which the pattern moves in one period.
    pub(crate) displacement: Point,
}

impl Orbit {
    /// Runs `cells` until their shape recurs, and returns that cycle. Returns `None` if the shape
    /// does not recur within `max_period` generations. Fails with `MemoryLimit` if storing every
    /// generation of the cycle would take more than `capacity` live cells.
    pub(crate) fn find(
        simulator: &mut Simulator,
        cells: &[Point],
        max_period: u64,
        capacity: usize,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        simulator.load_cells(cells)?;
        let first = Checkpoint::of(simulator.engine(), 0)?;
        let mut other_cycle: Brent<Checkpoint> = Brent::new(None);
        let side = |outline: Outline| outline.width.max(outline.height);
        let max_side = side(first.outline).saturating_mul(2).saturating_add(MAX_SPREAD);
        let mut total_cells = 0;
        for period in 1..=max_period {
            simulator.advance(1, poll)?;
            let engine = simulator.engine();
            let outline = Outline::of(engine);
            total_cells += outline.population;
            if (total_cells > MAX_CELLS && period > FEW_PHASES) || side(outline) > max_side {
                break;
            }
            if let Some(by) = first.found_in(engine, outline)? {
                if total_cells > capacity as u128 {
                    return Err(memory_limit_error(total_cells));
                }
                let displacement = Point::new(by.dx, by.dy);
                let mut phases = vec![first.pattern.cells().collect()];
                // Only the first generation was saved, so run the cycle again to record the rest.
                for _ in 1..period {
                    simulator.advance(1, poll)?;
                    let mut cells = simulator.cells()?;
                    cells.iter_mut().for_each(|cell| *cell = relative_to(*cell, displacement));
                    phases.push(cells);
                }
                return Ok(Some(Self { phases, displacement }));
            }
            // A pattern that has entered a different cycle will never return to its initial state.
            if let Some(kept) = other_cycle.kept()
                && kept.found_in(engine, outline)?.is_some()
            {
                break;
            }
            if period > FEW_PHASES {
                other_cycle.pass(|_| Checkpoint::of(engine, period))?;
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

    pub(crate) fn cell_count(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }

    /// Returns the live cells `age` generations after `phases[0]`, the start of the cycle. `age`
    /// may be negative.
    pub(crate) fn cells_at(&self, age: i64) -> impl Iterator<Item = Point> {
        let period = self.period() as i64;
        let periods = age.div_euclid(period);
        let by = Point::new(periods * self.displacement.x, periods * self.displacement.y);
        self.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| moved(cell, by))
    }
}

pub(crate) fn memory_limit_error(cells: u128) -> Error {
    let message = format!("the memory limit is too low for a census to store {cells} cells");
    Error::new(ErrorKind::MemoryLimit, message)
}
