//! The [`Engine`] implementation that wraps a byte-per-cell step function.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use core::iter::once;

use super::board::{ByteBoard, Scratch};
use crate::bits::{count_bytes, occupied_span, pack_rows, unpack_rows};
use crate::internal::PollTimer;
use crate::internal::cost::Costs;
use crate::memory::zeroed;
use crate::{Config, Engine, Error, Grid, Pattern, Point, Poll, Rect, Result, check};

/// The stepping algorithm of a [`ByteEngine`], with any state that it keeps between generations.
pub(crate) trait Algorithm: Send + Sync {
    /// Prepares for stepping. Called once per `advance` call, before the first generation.
    fn begin(&mut self, _board: &ByteBoard) {}

    fn step(&mut self, board: &mut ByteBoard, scratch: &mut Scratch);

    /// Finishes stepping. Called once per `advance` call, after the last generation. If this
    /// returns an error, the board must be exactly as it was when `begin` was called.
    fn end(&mut self, _board: &mut ByteBoard) -> Result<()> {
        Ok(())
    }

    /// Returns the algorithm's own memory use in bytes, or 0 if it is unknown.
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
    /// Creates an engine with an empty board. `scratch_len` maps the board's width and height to
    /// the size of the scratch buffer, and `algorithm` creates the stepping algorithm. Both are
    /// called only after the board has been checked against the memory limit and allocated.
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
        count_bytes(&self.board.cells).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let [columns, rows] = occupied_span(&self.board.cells, self.board.width)?;
        let first = Point::new(columns.start as i64, rows.start as i64);
        Some(Rect::spanning(first, Point::new(columns.end as i64 - 1, rows.end as i64 - 1)))
    }

    fn memory(&self) -> u64 {
        (self.board.cells.len() + self.scratch.len()) as u64 + self.algorithm.memory()
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        let Some(area) = out.rect_at(origin).and_then(|view| view.intersection(self.extent()))
        else {
            return;
        };
        let skipped_rows = (area.origin().y - origin.y) as usize;
        if origin.x >= 0 {
            let rows = self.board.rows_in(area).zip(out.rows_mut().skip(skipped_rows));
            return pack_rows(rows, |&cell| cell != 0);
        }
        // The output grid starts left of the board, so its words are not aligned with the board's
        // rows.
        for (y, row) in (skipped_rows as i64..).zip(self.board.rows_in(area)) {
            for (x, cells) in (-origin.x..).step_by(64).zip(row.chunks(64)) {
                let mut word = [0];
                pack_rows(once((cells, &mut word[..])), |&cell| cell != 0);
                out.put_word(x, y, word[0], !0);
            }
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = check::write(&self.config, origin, cells)? else { return Ok(()) };
        let skipped_rows = (area.origin().y - origin.y) as usize;
        if origin.x >= 0 {
            unpack_rows(cells.rows().skip(skipped_rows).zip(self.board.rows_in_mut(area)), 0, 1);
            return Ok(());
        }
        for (y, row) in (skipped_rows as i64..).zip(self.board.rows_in_mut(area)) {
            for (x, bytes) in (-origin.x..).step_by(64).zip(row.chunks_mut(64)) {
                unpack_rows(once((&[cells.word(x, y)][..], bytes)), 0, 1);
            }
        }
        Ok(())
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        check::load(&self.config, pattern)?;
        self.board.cells.fill(0);
        if let Some((origin, cells)) = pattern.as_grid() {
            self.write(origin, cells)?;
        } else {
            for cell in pattern.cells() {
                let index = self.board.index(cell);
                self.board.cells[index] = 1;
            }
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
        let mut timer = PollTimer::default();
        let cell_cost = Costs::of(self.board.rule()).byte_cell;
        // Per-row overhead makes even a short row cost about as much as 64 cells.
        let cells = self.board.width.max(64).saturating_mul(self.board.height);
        self.algorithm.begin(&self.board);
        while generation < target && timer.poll_if_due(poll, generation).is_ok() {
            self.algorithm.step(&mut self.board, &mut self.scratch);
            generation += 1;
            timer.add(cells as u64, cell_cost);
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
    /// Returns the cells in `area`, one slice per row. `area` must be inside the board.
    fn rows_in(&self, area: Rect) -> impl Iterator<Item = &[u8]> {
        let rows = self.cells[self.index(area.origin())..].chunks(self.width);
        rows.take(area.height() as usize).map(move |row| &row[..area.width() as usize])
    }

    fn rows_in_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u8]> {
        let first = self.index(area.origin());
        let rows = self.cells[first..].chunks_mut(self.width);
        rows.take(area.height() as usize).map(move |row| &mut row[..area.width() as usize])
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * self.width + point.x as usize
    }
}
