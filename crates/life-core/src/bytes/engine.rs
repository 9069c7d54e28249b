//! The [`Engine`] around a step function.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use super::board::{ByteBoard, Scratch};
use crate::bits::{pack, unpack};
use crate::internal::rows::Matrix;
use crate::memory::zeroed;
use crate::tick::steps_per_tick;
use crate::{Config, Engine, Error, Grid, Pattern, Point, Poll, Rect, Result, check};

/// What a cell costs the slowest byte engine.
const PICOSECONDS_PER_CELL: u64 = 960;
const CELLS_PER_POLL: usize = steps_per_tick(PICOSECONDS_PER_CELL) as usize;

/// The algorithm of one engine, with whatever state it keeps between generations.
pub(crate) trait Algorithm: Send + Sync {
    /// Called before the first generation of each advance.
    fn begin(&mut self, _board: &ByteBoard) {}

    fn step(&mut self, board: &mut ByteBoard, scratch: &mut Scratch);

    /// Called after the last generation of each advance. It may fail only if the board is still as
    /// `begin` saw it.
    fn end(&mut self, _board: &mut ByteBoard) -> Result<()> {
        Ok(())
    }

    /// Returns the number of bytes that the algorithm holds, if it is known.
    fn memory(&self) -> u64 {
        0
    }

    fn fork(&self) -> Result<Box<dyn Algorithm>>;
}

pub(crate) struct ByteEngine {
    name: Arc<str>,
    algorithm: Box<dyn Algorithm>,
    config: Config,
    generation: u64,
    board: ByteBoard,
    scratch: Scratch,
}

impl fmt::Debug for ByteEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}, generation {})", self.name(), self.config.topology(), self.generation)
    }
}

impl ByteEngine {
    /// `scratch_len` and `algorithm` are called only once the board is known to fit in memory.
    pub(crate) fn new(
        name: Arc<str>,
        config: &Config,
        scratch_len: impl Fn(usize, usize) -> usize,
        algorithm: impl FnOnce() -> Result<Box<dyn Algorithm>>,
    ) -> Result<Self> {
        let (width, height, edges) = check::board(config)?;
        let cell_count = width as u128 * height as u128;
        check::memory(config, cell_count)?;
        let cells = zeroed(cell_count)?;
        let scratch_len = scratch_len(width, height) as u128;
        check::memory(config, cell_count + scratch_len)?;
        let board = ByteBoard { cells, width, height, edges, rule: config.rule() };
        let scratch = Scratch(zeroed(scratch_len)?);
        Ok(Self {
            name,
            algorithm: algorithm()?,
            config: config.clone(),
            generation: 0,
            board,
            scratch,
        })
    }

    fn extent(&self) -> Rect {
        self.config.topology().extent()
    }
}

impl Engine for ByteEngine {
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
        self.board.cells.iter().map(|&cell| u64::from(cell)).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        Rect::around_words(self.board.words(self.extent()))
    }

    fn memory(&self) -> u64 {
        (self.board.cells.len() + self.scratch.len()) as u64 + self.algorithm.memory()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        if let Some(area) = out.rect_at(origin).and_then(|view| view.intersection(self.extent())) {
            self.board.words(area).for_each(|(at, bits)| out.draw_word(origin, 0, at, bits));
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(&self.config, origin, cells)? else { return Ok(()) };
        let (first, last) = (area.origin(), area.last());
        for y in first.y..=last.y {
            let row = &mut self.board.row_mut(y as usize)[first.x as usize..=last.x as usize];
            for (x, chunk) in (first.x..).step_by(64).zip(row.chunks_mut(64)) {
                let bytes = unpack(cells.word(x - origin.x, y - origin.y));
                chunk.copy_from_slice(&bytes[..chunk.len()]);
            }
        }
        Ok(())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        check::load(&self.config, pattern)?;
        self.board.cells.fill(0);
        for (at, bits) in pattern.words() {
            let start = self.board.index(at);
            let len = bits.ilog2() as usize + 1;
            self.board.cells[start..][..len].copy_from_slice(&unpack(bits)[..len]);
        }
        self.generation = generation;
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        let mut grid = Grid::new(self.board.width, self.board.height)?;
        self.read(Point::ORIGIN, &mut grid);
        Pattern::from_grid(Point::ORIGIN, grid)
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        let scratch_len = |_, _| self.scratch.len();
        let mut copy =
            Self::new(Arc::clone(&self.name), &self.config, scratch_len, || self.algorithm.fork())?;
        copy.board.cells.copy_from_slice(&self.board.cells);
        copy.scratch.copy_from_slice(&self.scratch);
        copy.generation = self.generation;
        Ok(Box::new(copy))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let target = check::advance(self.generation, generations)?;
        let mut generation = self.generation;
        let mut cells_since_poll = 0;
        self.algorithm.begin(&self.board);
        while generation < target {
            if cells_since_poll >= CELLS_PER_POLL {
                cells_since_poll = 0;
                if poll(generation).is_break() {
                    break;
                }
            }
            self.algorithm.step(&mut self.board, &mut self.scratch);
            generation += 1;
            // A row costs about as much as 64 cells, however short it is.
            cells_since_poll += self.board.width.max(64).saturating_mul(self.board.height);
        }
        self.algorithm.end(&mut self.board)?;
        self.generation = generation;
        if generation < target { Err(Error::interrupted(generation)) } else { Ok(()) }
    }

    fn get(&self, point: Point) -> bool {
        self.extent().contains(point) && self.board.cells[self.board.index(point)] == 1
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        if check::set(&self.config, point, alive)? {
            let index = self.board.index(point);
            self.board.cells[index] = alive.into();
        }
        Ok(())
    }
}

impl ByteBoard {
    /// The cells of `area`, which lies on the board, as words.
    fn words(&self, area: Rect) -> impl Iterator<Item = (Point, u64)> {
        let (first, last) = (area.origin(), area.last());
        (first.y..=last.y).flat_map(move |y| {
            let chunks = self.row(y as usize)[first.x as usize..=last.x as usize].chunks(64);
            (first.x..).step_by(64).map(move |x| Point::new(x, y)).zip(chunks.map(pack))
        })
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * self.width + point.x as usize
    }
}
