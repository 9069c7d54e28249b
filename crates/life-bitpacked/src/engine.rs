//! The [`Engine`] implementation for a bit-packed board.

use std::fmt;

use life_core::internal::poll_now;
use life_core::{Config, Edges, Engine, Grid, Pattern, Point, Poll, Rect, Result, Rule, check};
use life_kernel::{Kernel, Stepper};

use crate::board::Board;
use crate::layout::Layout;
use crate::slab::Frame;

pub(crate) const NAME: &str = "bitpacked";

/// Number of rows copied at a time, through a temporary grid, when loading a pattern that is stored
/// as a quadtree.
const LOAD_ROWS: usize = 512;

pub(crate) struct Bitpacked {
    config: Config,
    kernel: Kernel,
    generation: u64,
    board: Board,
}

impl Bitpacked {
    pub(crate) fn new(config: &Config, kernel: Kernel) -> Result<Self> {
        let (width, height, edges) = check::board(config)?;
        let stepper = Stepper::new(kernel, config.rule());
        let layout = Layout::new(width, height, edges, config.rule(), stepper.lanes());
        check::memory(config, layout.bytes())?;
        let board = Board::new(layout, stepper)?;
        Ok(Self { config: config.clone(), kernel, generation: 0, board })
    }

    pub(crate) fn bytes_for(width: usize, height: usize, edges: Edges, kernel: Kernel) -> u128 {
        let lanes = Stepper::new(kernel, Rule::LIFE).lanes();
        Layout::new(width, height, edges, Rule::LIFE, lanes).bytes()
    }

    fn extent(&self) -> Rect {
        self.config.topology().extent()
    }

    /// Returns the rectangle that `grid` covers when its top left corner is at `origin`, together
    /// with its number of words per row. Returns `None` if the grid does not overlap the board.
    fn frame(&self, origin: Point, grid: &Grid) -> Option<Frame> {
        let area = grid.rect_at(origin)?;
        area.intersection(self.extent())?;
        Some(Frame { area, stride: grid.width().div_ceil(64) })
    }
}

impl Engine for Bitpacked {
    fn name(&self) -> &str {
        NAME
    }

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        self.board.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.board.bounds()
    }

    fn memory(&self) -> u64 {
        self.board.layout.bytes() as u64
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        let frame = self.frame(origin, out);
        if frame.is_none_or(|frame| frame.area.union(self.extent()) != self.extent()) {
            out.clear();
        }
        if let Some(frame) = frame {
            self.board.read(frame, out.as_words_mut());
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        check::write(&self.config, origin, cells)?;
        if let Some(frame) = self.frame(origin, cells) {
            self.board.write(frame, cells.as_words());
        }
        Ok(())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        check::load(&self.config, pattern)?;
        let live = pattern.bounds().unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN));
        if let Some((origin, cells)) = pattern.as_grid() {
            self.board.clear();
            self.write(origin, cells)?;
        } else {
            let mut rows = Grid::new(live.width() as usize, LOAD_ROWS.min(live.height() as usize))?;
            self.board.clear();
            for top in (live.origin().y..=live.last().y).step_by(LOAD_ROWS) {
                let origin = Point::new(live.origin().x, top);
                pattern.read(origin, &mut rows);
                self.write(origin, &rows)?;
            }
        }
        self.generation = generation;
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        let mut grid = Grid::new(self.board.layout.width, self.board.layout.height)?;
        self.read(Point::ORIGIN, &mut grid);
        Pattern::from_grid(Point::ORIGIN, grid)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self { config: self.config.clone(), board: self.board.try_clone()?, ..*self }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation, generations)?;
        loop {
            let now = self.board.layout.generations_per_poll.min(target - self.generation);
            self.board.advance(now);
            self.generation += now;
            if self.generation == target {
                return Ok(());
            }
            poll_now(poll, self.generation)?;
        }
    }

    fn get(&self, point: Point) -> bool {
        self.extent().contains(point) && self.board.get(point)
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        if check::set(&self.config, point, alive)? {
            self.board.set(point, alive);
        }
        Ok(())
    }
}

impl fmt::Debug for Bitpacked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{NAME}({}, {}, generation {})",
            self.kernel,
            self.config.topology(),
            self.generation
        )
    }
}
