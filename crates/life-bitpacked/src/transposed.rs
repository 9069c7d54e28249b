//! A tall and narrow board, stored with its rows and columns swapped.
//!
//! The engine pads each row to a multiple of 128 cells, so a board that is one cell wide would
//! waste 127 cells per row. A narrow board is therefore transposed, and stepped under a rule that
//! is transposed to match. That takes a third of the time and 8 to 128 times less memory.

use life_core::{Config, Engine, Grid, Pattern, Point, Poll, Rect, Result, check};
use life_kernel::Kernel;

use crate::engine::{Bitpacked, NAME};

/// A board is transposed only if it is at most `MAX_WIDTH` cells wide and at least `MIN_HEIGHT`
/// cells tall, because transposing makes reading and writing cells slower.
const MAX_WIDTH: usize = 16;
const MIN_HEIGHT: usize = 1 << 16;

/// Number of board rows that `read` transposes at a time. Working in pieces keeps its temporary
/// buffer small, however tall the board is.
const PIECE_ROWS: usize = 4096;

#[derive(Debug)]
pub(crate) struct Transposed {
    config: Config,
    wide: Box<dyn Engine>,
}

impl Transposed {
    pub(crate) fn is_worthwhile(config: &Config) -> bool {
        check::board(config)
            .is_ok_and(|(width, height, _)| width <= MAX_WIDTH && height >= MIN_HEIGHT)
    }

    pub(crate) fn new(config: &Config, kernel: Kernel) -> Result<Self> {
        let (width, height, edges) = check::board(config)?;
        // Check the memory limit before transposing, so that the error message gives the caller's
        // dimensions rather than the swapped ones.
        check::memory(config, Bitpacked::bytes_for(height, width, edges, kernel))?;
        let swapped = Config::board(height, width, edges)
            .with_rule(config.rule().transposed())
            .with_memory_limit(config.memory_limit());
        Ok(Self { config: config.clone(), wide: Box::new(Bitpacked::new(&swapped, kernel)?) })
    }
}

fn swap(point: Point) -> Point {
    Point::new(point.y, point.x)
}

impl Engine for Transposed {
    fn name(&self) -> &str {
        NAME
    }

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.wide.generation()
    }

    fn population(&self) -> u128 {
        self.wide.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.wide.bounds().map(|live| Rect::spanning(swap(live.origin()), swap(live.last())))
    }

    fn memory(&self) -> u64 {
        self.wide.memory()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        let board = self.config.topology().extent();
        let Some(area) = out.rect_at(origin).and_then(|view| view.intersection(board)) else {
            return;
        };
        let mut piece = Grid::new(PIECE_ROWS, MAX_WIDTH).expect("cannot allocate 8 KiB");
        for top in (area.origin().y..=area.last().y).step_by(PIECE_ROWS) {
            self.wide.read(Point::new(top, 0), &mut piece);
            for (y, x) in piece.cells() {
                out.put_word(x as i64 - origin.x, top + y as i64 - origin.y, 1, 1);
            }
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(&self.config, origin, cells)? else { return Ok(()) };
        let mut swapped = Grid::new(area.height() as usize, area.width() as usize)?;
        for (x, y) in cells.cells() {
            let row = origin.y + y as i64 - area.origin().y;
            let column = origin.x + x as i64 - area.origin().x;
            swapped.set(row as usize, column as usize, true);
        }
        self.wide.write(swap(area.origin()), &swapped)
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        check::load(&self.config, pattern)?;
        let board = self.config.topology().extent();
        let mut swapped = Grid::new(board.height() as usize, board.width() as usize)?;
        for cell in pattern.cells() {
            swapped.set(cell.y as usize, cell.x as usize, true);
        }
        self.wide.load_at(&Pattern::from_grid(Point::ORIGIN, swapped)?, generation)
    }

    fn snapshot(&self) -> Result<Pattern> {
        let Some(live) = self.bounds() else { return Ok(Pattern::default()) };
        let mut grid = Grid::new(live.width() as usize, live.height() as usize)?;
        self.read(live.origin(), &mut grid);
        Pattern::from_grid(live.origin(), grid)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self { config: self.config.clone(), wide: self.wide.fork()? }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        self.wide.advance_with(generations, poll)
    }

    fn get(&self, point: Point) -> bool {
        self.wide.get(swap(point))
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        if check::set(&self.config, point, alive)? {
            self.wide.set(swap(point), alive)
        } else {
            Ok(())
        }
    }
}
