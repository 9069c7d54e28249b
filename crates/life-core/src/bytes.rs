//! All of a byte-per-cell engine except its step.
//!
//! [`factory`] supplies the storage, reading, writing and polling, so a whole engine is one
//! function:
//!
//! ```
//! use life_core::bytes::{self, ByteBoard, Scratch};
//! use life_core::matrix::Matrix;
//! use life_core::{Config, Edges, Point};
//!
//! fn step(board: &mut ByteBoard, old: &mut Scratch) {
//!     let (width, height) = (board.width(), board.height());
//!     let (rule, edges) = (board.rule(), board.edges());
//!     old.copy_from_slice(board.cells());
//!     for (i, cell) in board.cells_mut().iter_mut().enumerate() {
//!         let row_sum = |y| edges.around(i % width, width).map(|x| old[y * width + x]).sum::<u8>();
//!         let block: u8 = edges.around(i / width, height).map(row_sum).sum();
//!         *cell = rule.next(old[i] == 1, block - old[i]).into();
//!     }
//! }
//!
//! let factory = bytes::factory("copying", "steps from a copy", |width, height| width * height, step);
//! let mut life = factory.build(&Config::board(3, 3, Edges::Dead))?;
//! (0..3).try_for_each(|x| life.set(Point::new(x, 1), true))?;
//! life.step()?;
//! assert!(life.get(Point::new(1, 0)));
//! # Ok::<(), life_core::Error>(())
//! ```

use std::fmt;

use crate::error::zeroed;
use crate::grid::spread;
use crate::matrix::Matrix;
use crate::{Config, Edges, Engine, Error, Factory, Grid, Pattern, Point, Poll, Rect};
use crate::{Result, Rule, generation_after};

/// About a millisecond of work for the slowest byte engine.
const CELLS_PER_POLL: usize = 1 << 20;

/// A factory for the engine that calls `step` once per generation.
///
/// `step` is given the board, and a scratch buffer of `scratch_len(width, height)` bytes that
/// counts against the memory limit and keeps its contents. It must leave every cell 0 or 1.
pub fn factory(
    name: &'static str,
    summary: &str,
    scratch_len: fn(usize, usize) -> usize,
    step: fn(&mut ByteBoard, &mut Scratch),
) -> Factory {
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        let (width, height, edges) = config.check_board()?;
        let cell_count = width as u128 * height as u128;
        // Checked first, so that `scratch_len` only sees sizes whose product fits.
        config.check_memory(cell_count)?;
        let cells = zeroed(cell_count)?;
        let scratch_len = scratch_len(width, height) as u128;
        config.check_memory(cell_count + scratch_len)?;
        let board = ByteBoard { cells, width, height, edges, rule: config.rule() };
        let (config, scratch) = (config.clone(), Scratch(zeroed(scratch_len)?));
        Ok(Box::new(ByteEngine { name, config, generation: 0, board, scratch, step }))
    };
    Factory::new(name, summary, build).boards_only()
}

/// A step function's working memory, which dereferences to its bytes.
#[derive(Debug)]
pub struct Scratch(Vec<u8>);

impl std::ops::Deref for Scratch {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl std::ops::DerefMut for Scratch {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// A board of at least one cell, with a byte per cell, row after row.
pub struct ByteBoard {
    cells: Vec<u8>,
    width: usize,
    height: usize,
    edges: Edges,
    rule: Rule,
}

impl ByteBoard {
    /// The rule to step by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// All the cells.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// All the cells, to write to.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// Trades the cells for those in `other`, without copying.
    ///
    /// # Panics
    /// If `other` does not have a byte for each cell.
    pub fn swap_cells(&mut self, other: &mut Scratch) {
        assert_eq!(other.len(), self.cells.len(), "the buffers differ in size");
        std::mem::swap(&mut self.cells, &mut other.0);
    }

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

/// Up to 64 bytes of 0 or 1 as a word.
fn pack(cells: &[u8]) -> u64 {
    let mut bytes = [[0; 8]; 8];
    bytes.as_flattened_mut()[..cells.len()].copy_from_slice(cells);
    // The multiplication gathers the low bit of each byte in the top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(bytes.map(gather))
}

impl Matrix for ByteBoard {
    type Cell = u8;

    #[inline]
    fn width(&self) -> usize {
        self.width
    }

    #[inline]
    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    #[inline]
    fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.cells[y * self.width..][..self.width]
    }
}

impl fmt::Debug for ByteBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ByteBoard({}x{})", self.width, self.height)
    }
}

struct ByteEngine {
    name: &'static str,
    config: Config,
    generation: u64,
    board: ByteBoard,
    scratch: Scratch,
    step: fn(&mut ByteBoard, &mut Scratch),
}

impl fmt::Debug for ByteEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}, generation {})", self.name, self.config.topology(), self.generation)
    }
}

impl ByteEngine {
    fn extent(&self) -> Rect {
        self.config.topology().extent()
    }
}

impl Engine for ByteEngine {
    fn name(&self) -> &str {
        self.name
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
        (self.board.cells.len() + self.scratch.len()) as u64
    }

    fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        if let Some(area) = out.rect_at(origin).and_then(|view| view.intersection(self.extent())) {
            self.board.words(area).for_each(|(at, bits)| out.draw_word(origin, 0, at, bits));
        }
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        let Some(area) = self.config.check_write(origin, cells)? else { return Ok(()) };
        let (first, last) = (area.origin(), area.last());
        for y in first.y..=last.y {
            let row = &mut self.board.row_mut(y as usize)[first.x as usize..=last.x as usize];
            for (x, chunk) in (first.x..).step_by(64).zip(row.chunks_mut(64)) {
                let bytes = cells.word(x - origin.x, y - origin.y).to_le_bytes().map(spread);
                chunk.copy_from_slice(&bytes.as_flattened()[..chunk.len()]);
            }
        }
        Ok(())
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.config.check_load(pattern)?;
        self.board.cells.fill(0);
        for (at, bits) in pattern.words() {
            let start = self.board.index(at);
            let (bytes, len) = (bits.to_le_bytes().map(spread), bits.ilog2() as usize + 1);
            self.board.cells[start..][..len].copy_from_slice(&bytes.as_flattened()[..len]);
        }
        self.generation = 0;
        Ok(())
    }

    fn snapshot(&self) -> Result<Pattern> {
        let mut grid = Grid::new(self.board.width, self.board.height)?;
        self.read(Point::ORIGIN, &mut grid);
        Pattern::from_grid(Point::ORIGIN, grid)
    }

    fn advance_with(&mut self, generations: u64, poll: &mut Poll<'_>) -> Result<()> {
        let target = generation_after(self.generation, generations)?;
        let mut unpolled = 0;
        while self.generation < target {
            if unpolled >= CELLS_PER_POLL {
                unpolled = 0;
                if poll(self.generation).is_break() {
                    return Err(Error::interrupted(self.generation));
                }
            }
            (self.step)(&mut self.board, &mut self.scratch);
            self.generation += 1;
            // A row costs about as much as 64 cells, however short it is.
            unpolled += self.board.width.max(64).saturating_mul(self.board.height);
        }
        Ok(())
    }

    fn get(&self, point: Point) -> bool {
        self.extent().contains(point) && self.board.cells[self.board.index(point)] == 1
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        if self.config.check_set(point, alive)? {
            let index = self.board.index(point);
            self.board.cells[index] = alive.into();
        }
        Ok(())
    }
}
