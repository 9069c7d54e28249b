//! The arguments of a step function: a byte-per-cell board and a scratch buffer.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::internal::rows::Matrix;
use crate::{Edges, Rule};

/// A scratch buffer for a step function. Dereferences to `[u8]`.
#[derive(Debug)]
pub struct Scratch(pub(super) Vec<u8>);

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

/// A board of at least one cell, stored as one byte per cell in row-major order.
pub struct ByteBoard {
    pub(super) cells: Vec<u8>,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
}

impl ByteBoard {
    /// Returns the number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns the rule that the step function must apply.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the boundary condition: dead edges or wrap-around.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Returns all cells in row-major order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Returns all cells as a mutable slice, in row-major order.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// Returns the cells of row `y`.
    ///
    /// # Panics
    /// Panics if `y` is out of bounds.
    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    /// Swaps the board's cell buffer with `other`, without copying.
    ///
    /// # Panics
    /// Panics if `other` does not have exactly one byte per cell.
    pub fn swap_cells(&mut self, other: &mut Scratch) {
        assert_eq!(other.len(), self.cells.len(), "the buffers differ in size");
        core::mem::swap(&mut self.cells, &mut other.0);
    }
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
