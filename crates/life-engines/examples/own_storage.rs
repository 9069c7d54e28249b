//! An engine with storage of its own: the plane as a set of live cells.

use std::collections::{BTreeSet, HashMap};

use life_engines::{
    Config, Engine, Error, Factory, Grid, Pattern, Point, Poll, Rect, Result, check, conformance,
};

/// Counted against the memory limit for each live cell.
const BYTES_PER_CELL: u64 = 32;

#[derive(Debug)]
struct Set {
    config: Config,
    generation: u64,
    live: BTreeSet<Point>,
}

impl Set {
    /// Takes the new cells only if all of them are allowed, so a failure changes nothing.
    fn replace(&mut self, live: BTreeSet<Point>) -> Result<()> {
        live.iter().try_for_each(|&cell| check::word(cell, 1))?;
        check::memory(&self.config, live.len() as u128 * u128::from(BYTES_PER_CELL))?;
        self.live = live;
        Ok(())
    }

    fn next_generation(&self) -> BTreeSet<Point> {
        let mut totals = HashMap::<Point, u8>::new();
        for cell in &self.live {
            for i in 0..9 {
                *totals.entry(Point::new(cell.x + i % 3 - 1, cell.y + i / 3 - 1)).or_default() += 1;
            }
        }
        let lives = |(cell, total): (Point, u8)| {
            let alive = self.live.contains(&cell);
            self.config.rule().next(alive, total - u8::from(alive)).then_some(cell)
        };
        totals.into_iter().filter_map(lives).collect()
    }
}

impl Engine for Set {
    fn name(&self) -> &str {
        "set"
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
        self.live.iter().for_each(|&cell| out.draw_word(origin, 0, cell, 1));
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(&self.config, origin, cells)? else { return Ok(()) };
        let kept = self.live.iter().copied().filter(|&cell| !area.contains(cell));
        let new = cells.cells().map(|(x, y)| Point::new(origin.x + x as i64, origin.y + y as i64));
        self.replace(kept.chain(new).collect())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        check::memory(&self.config, pattern.population().saturating_mul(BYTES_PER_CELL.into()))?;
        (self.live, self.generation) = (pattern.cells().collect(), generation);
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        Pattern::from_cells(self.live.iter().copied())
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation, generations)?;
        while self.generation < target {
            if poll(self.generation).is_break() {
                return Err(Error::interrupted(self.generation));
            }
            self.replace(self.next_generation())?;
            self.generation += 1;
        }
        Ok(())
    }
}

fn main() {
    let factory = Factory::new("set", "the plane as a set of live cells", |config| {
        Ok(Box::new(Set { config: config.clone(), generation: 0, live: BTreeSet::new() }))
    });
    conformance::assert_conforms(&factory.plane_only());
}
