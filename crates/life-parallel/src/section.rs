//! A byte-per-cell copy of a range of rows of the caller's board, called a *section*. The copy
//! includes the row above and the row below the section.

use std::ops::Range;

use life_core::internal::rows;
use life_core::internal::with_capacity;
use life_core::matrix::Value;
use life_core::{Edges, Result};
use multiversion::multiversion;

pub(crate) struct Section {
    width: usize,
    /// These rows, in order, with one byte per cell:
    ///
    /// 1. The row beyond the board's bottom edge, saved for the last section. On a torus it is a
    ///    copy of the board's top row, and otherwise it is dead.
    /// 2. The row above the rows being stepped.
    /// 3. The rows being stepped.
    /// 4. The row below them.
    cells: Vec<u8>,
}

impl Section {
    /// Allocates a buffer for copying `board` in sections of `rows_per_section` rows, one section
    /// at a time. `board` must be rectangular and not empty.
    pub(crate) fn new<T: Value>(
        board: &[impl AsRef<[T]>],
        rows_per_section: usize,
        edges: Edges,
    ) -> Result<Self> {
        let height = board.len();
        // An invalid cell must be reported before any row of the board is overwritten. `fill`
        // checks the first section before anything is written, so only the later rows need to be
        // checked here.
        if rows::check_rows(board.get(rows_per_section..).unwrap_or_default()).is_err() {
            rows::check_rows(board)?;
        }
        let width = board[0].as_ref().len();
        let len = width.saturating_mul(rows_per_section.min(height) + 4);
        let mut cells = with_capacity(len)?;

        // Start the buffer with three rows: the row beyond the bottom edge, the row beyond the top
        // edge, and a dummy row. `fill` uses the buffer's second-to-last row as the row above the
        // next section. For the first section, that must be the row beyond the top edge, which is
        // why the dummy row follows it.
        for y in [edges.after(height - 1, height), edges.before(0, height), None] {
            match y {
                Some(y) => cells.extend(board[y].as_ref().iter().map(|cell| cell.to_bit())),
                None => cells.resize(cells.len() + width, 0),
            }
        }
        Ok(Self { width, cells })
    }

    /// Copies the range `rows` of `board` into the buffer, with the row above and the row below it.
    /// `rows` must start where the range of the previous call ended.
    pub(crate) fn fill<T: Value>(
        &mut self,
        board: &[impl AsRef<[T]>],
        rows: Range<usize>,
    ) -> Result<()> {
        // In `board`, the row above `rows` already holds the next generation. Its old cells are
        // still in the buffer, as the last row of the previous call's range.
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
            // Check the whole board to get an error that gives the invalid cell's row and column.
            rows::check_rows(board)?;
        }
        cells.extend(row.iter().map(|cell| cell.to_bit()));
    }
    Ok(())
}
