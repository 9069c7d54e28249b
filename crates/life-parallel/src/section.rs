//! A byte-per-cell copy of a *section* (a range of rows) of the caller's board, plus the row above
//! and the row below it.

use std::ops::Range;

use life_core::internal::rows;
use life_core::internal::with_capacity;
use life_core::matrix::Value;
use life_core::{Edges, Result};
use multiversion::multiversion;

pub(crate) struct Section {
    width: usize,
    /// The first row of this buffer is the row below the board's last row: dead cells, or on a
    /// torus the board's first row. The current section follows, with one extra row above and
    /// below.
    cells: Vec<u8>,
}

impl Section {
    /// Allocates the buffer for the sections of `board`, which must be rectangular and not empty.
    pub(crate) fn new<T: Value>(
        board: &[impl AsRef<[T]>],
        rows_per_section: usize,
        edges: Edges,
    ) -> Result<Self> {
        let height = board.len();
        // The first section is validated as it is copied. All later rows must be validated here,
        // before any row is overwritten.
        if rows::check_rows(board.get(rows_per_section..).unwrap_or_default()).is_err() {
            rows::check_rows(board)?;
        }
        let width = board[0].as_ref().len();
        let len = width.saturating_mul(rows_per_section.min(height) + 4);
        let mut cells = with_capacity(len)?;

        // Initialise the buffer as if a previous section had ended just above the board.
        for y in [edges.after(height - 1, height), edges.before(0, height), None] {
            match y {
                Some(y) => cells.extend(board[y].as_ref().iter().map(|cell| cell.to_bit())),
                None => cells.resize(cells.len() + width, 0),
            }
        }
        Ok(Self { width, cells })
    }

    /// Loads the section `rows`, which must start where the previous section ended.
    pub(crate) fn fill<T: Value>(
        &mut self,
        board: &[impl AsRef<[T]>],
        rows: Range<usize>,
    ) -> Result<()> {
        // The row above this section has been overwritten in the board, but the buffer still holds
        // it as the last row of the previous section.
        let width = self.width;
        let last_row = self.cells.len() - 2 * width;
        self.cells.copy_within(last_row..last_row + width, width);
        self.cells.truncate(2 * width);

        append_checked(&mut self.cells, board, rows.start..board.len().min(rows.end + 1))?;
        if rows.end == board.len() {
            self.cells.extend_from_within(..width);
        }
        Ok(())
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells[self.width..]
    }
}

/// Validates `rows` and appends their cells to `cells`. Each row is checked just before it is
/// copied, so that it is fetched from memory only once.
#[multiversion(targets("x86_64+avx2"))]
fn append_checked<T: Value>(
    cells: &mut Vec<u8>,
    board: &[impl AsRef<[T]>],
    rows: Range<usize>,
) -> Result<()> {
    for row in &board[rows] {
        let row = row.as_ref();
        if rows::find_bad_value(row).is_some() {
            // The full check finds the same invalid cell, and reports its row and column.
            rows::check_rows(board)?;
        }
        cells.extend(row.iter().map(|cell| cell.to_bit()));
    }
    Ok(())
}
