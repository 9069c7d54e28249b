//! All of a byte-per-cell engine except its step.
//!
//! [`factory`] supplies the storage, reading, writing and polling, so a whole engine is one
//! function:
//!
//! ```
//! use life_core::bytes::{self, ByteBoard, Scratch};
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
//! let scratch_len = |width, height| width * height;
//! let factory = bytes::factory("copying", "steps from a copy", scratch_len, step);
//! let mut life = factory.build(&Config::board(3, 3, Edges::Dead))?;
//! (0..3).try_for_each(|x| life.set(Point::new(x, 1), true))?;
//! life.step()?;
//! assert!(life.get(Point::new(1, 0)));
//! # Ok::<(), life_core::Error>(())
//! ```

mod engine;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use engine::{Algorithm, ByteEngine};

use crate::matrix::{Matrix, Sealed};
use crate::{Config, Edges, Engine, Factory, Result, Rule};

/// A factory for the engine that calls `step` once per generation.
///
/// `step` is given the board, and a scratch buffer of `scratch_len(width, height)` bytes that
/// counts against the memory limit and keeps its contents. It must leave every cell 0 or 1.
pub fn factory(
    name: &str,
    summary: &str,
    scratch_len: impl Fn(usize, usize) -> usize + Send + Sync + 'static,
    step: impl Fn(&mut ByteBoard, &mut Scratch) + Send + Sync + 'static,
) -> Factory {
    let algorithm = Arc::new(Algorithm { name: name.to_owned(), step: Box::new(step) });
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        Ok(Box::new(ByteEngine::new(Arc::clone(&algorithm), config, &scratch_len)?))
    };
    Factory::new(name, summary, build).boards_only()
}

/// A step function's working memory, which dereferences to its bytes.
#[derive(Debug)]
pub struct Scratch(Vec<u8>);

impl Deref for Scratch {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Scratch {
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
    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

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

    /// Row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    /// Trades the cells for those in `other`, without copying.
    ///
    /// # Panics
    /// If `other` does not have a byte for each cell.
    pub fn swap_cells(&mut self, other: &mut Scratch) {
        assert_eq!(other.len(), self.cells.len(), "the buffers differ in size");
        std::mem::swap(&mut self.cells, &mut other.0);
    }
}

impl Sealed for ByteBoard {}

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
        Self::row(self, y)
    }

    #[inline]
    fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.cells[y * self.width..][..self.width]
    }

    #[inline]
    fn row_and_next(&mut self, y: usize) -> (&mut [u8], Option<&[u8]>) {
        let (row, rest) = self.cells[y * self.width..].split_at_mut(self.width);
        (row, rest.get(..self.width))
    }
}

impl fmt::Debug for ByteBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ByteBoard({}x{})", self.width, self.height)
    }
}
