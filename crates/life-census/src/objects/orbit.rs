//! What cells do when they are alone, if they repeat.

use life_analysis::internal::{Checkpoint, Outline};
use life_core::internal::Brent;
use life_core::{Error, ErrorKind, Point, Poll, Result};

use crate::cells::{moved, relative_to};
use crate::simulator::Simulator;

/// The most cells in all phases together. An orbit of a few phases may have more.
const MAX_CELLS: u128 = 1 << 24;
const FEW_PHASES: u64 = 4;

/// Cells that spread by this much more than their first size have let a ship go.
const MAX_SPREAD: u64 = 512;

pub(crate) struct Orbit {
    /// The cells of each generation of one period, in reading order.
    pub(crate) phases: Vec<Vec<Point>>,
    /// How far they move in a period.
    pub(crate) displacement: Point,
}

impl Orbit {
    /// `None` unless `cells` come back within `max_period`. It is an error if they do, and there is
    /// no `room` for the cells of all phases.
    pub(crate) fn find(
        simulator: &mut Simulator,
        cells: &[Point],
        max_period: u64,
        room: usize,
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
                if total_cells > room as u128 {
                    return Err(no_room(total_cells));
                }
                let displacement = Point::new(by.dx, by.dy);
                let mut phases = vec![first.pattern.cells().collect()];
                // The other phases are taken from the second lap.
                for _ in 1..period {
                    simulator.advance(1, poll)?;
                    let mut cells = simulator.cells()?;
                    cells.iter_mut().for_each(|cell| *cell = relative_to(*cell, displacement));
                    phases.push(cells);
                }
                return Ok(Some(Self { phases, displacement }));
            }
            // Cells that have fallen into another cycle will never come back.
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

    /// The cells `age` generations after the first phase, or before it.
    pub(crate) fn cells_at(&self, age: i64) -> impl Iterator<Item = Point> {
        let period = self.period() as i64;
        let laps = age.div_euclid(period);
        let by = Point::new(laps * self.displacement.x, laps * self.displacement.y);
        self.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| moved(cell, by))
    }
}

pub(crate) fn no_room(cells: u128) -> Error {
    let message = format!("the memory limit leaves a census no room to list {cells} cells");
    Error::new(ErrorKind::MemoryLimit, message)
}
