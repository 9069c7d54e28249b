//! The old cells of some rows of the caller's board, as bytes, with the rows above and below them.

use std::ops::Range;

use life_core::internal::rows;
use life_core::internal::with_capacity;
use life_core::matrix::Value;
use life_core::{Edges, Result};
use multiversion::multiversion;

pub(crate) struct Section {
    width: usize,
    /// First the row that lies below the board's last: dead cells, or on a torus the first row. Then
    /// the section itself.
    cells: Vec<u8>,
}

impl Section {
    /// Room for the sections of a rectangular `board`, which has cells.
    pub(crate) fn new<T: Value>(
        board: &[impl AsRef<[T]>],
        rows_per_section: usize,
        edges: Edges,
    ) -> Result<Self> {
        let height = board.len();
        // The first section is checked as it is copied. The others must be before it is overwritten.
        if rows::check_rows(board.get(rows_per_section..).unwrap_or_default()).is_err() {
            rows::check_rows(board)?;
        }
        let width = board[0].as_ref().len();
        let len = width.saturating_mul(rows_per_section.min(height) + 4);
        let mut cells = with_capacity(len)?;

        // This is as if a section had ended just above the board.
        for y in [edges.after(height - 1, height), edges.before(0, height), None] {
            match y {
                Some(y) => cells.extend(board[y].as_ref().iter().map(|cell| cell.to_bit())),
                None => cells.resize(cells.len() + width, 0),
            }
        }
        Ok(Self { width, cells })
    }

    /// Goes on to the section `rows`, which starts where the last one ended.
    pub(crate) fn fill<T: Value>(
        &mut self,
        board: &[impl AsRef<[T]>],
        rows: Range<usize>,
    ) -> Result<()> {
        // The row above has been overwritten in the board, but it ended the last section.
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

/// Each row is checked just before it is copied, so that it is fetched from memory only once.
#[multiversion(targets("x86_64+avx2"))]
fn append_checked<T: Value>(
    cells: &mut Vec<u8>,
    board: &[impl AsRef<[T]>],
    rows: Range<usize>,
) -> Result<()> {
    for row in &board[rows] {
        let row = row.as_ref();
        if rows::find_bad_value(row).is_some() {
            // This finds the same fault, and says where it is.
            rows::check_rows(board)?;
        }
        cells.extend(row.iter().map(|cell| cell.to_bit()));
    }
    Ok(())
}
