//! A slab: a horizontal band of the board that can be stepped independently for a few generations.

use std::ops::Range;

use life_core::{Point, Rect, Result};
use life_kernel::{Kernel, Strips, View};

use crate::layout::Layout;

/// A band of consecutive board rows that can be stepped independently for a few generations.
///
/// Above and below its own rows, it stores *ghost rows*: copies of the nearest rows of the
/// neighbouring slabs. The outermost ghost row lacks a neighbour, so it is stepped incorrectly.
/// That error spreads inwards by one row per generation, so the ghost rows must be refreshed before
/// it reaches the slab's own rows.
pub(crate) struct Slab {
    pub(crate) strips: Strips,
    /// The board rows that belong to this slab, excluding its ghost rows.
    rows: Range<usize>,
    ghosts_above: usize,
}

/// The top or bottom edge of a horizontal band of the board. See [`Slab`].
#[derive(Clone, Copy)]
pub(crate) enum End {
    Top,
    Bottom,
}

/// The position and layout of a row-major buffer of packed cells, such as a `Grid`.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The rectangle of cells that the buffer covers, which may extend past the edges of the board.
    pub(crate) area: Rect,
    /// The number of words from one row to the next.
    pub(crate) stride: usize,
}

impl Slab {
    pub(crate) fn new(layout: &Layout, index: usize) -> Result<Self> {
        let rows = layout.rows_of(index);
        let [ghosts_above, ghosts_below] =
            layout.neighbours(index).map(|slab| slab.map_or(0, |_| layout.depth));
        let stored = ghosts_above + rows.len() + ghosts_below;
        let mut strips = Strips::new(layout.width, stored, layout.edges, layout.lanes)?;
        if layout.joins_rows {
            strips.join_rows();
        }
        Ok(Self { strips, rows, ghosts_above })
    }

    /// Converts the board row `y` to a row index in `self.strips`. That storage starts with
    /// `ghosts_above` rows copied from the slab above, followed by this slab's own rows.
    pub(crate) fn stored_row(&self, y: usize) -> usize {
        y - self.rows.start + self.ghosts_above
    }

    fn own_rows(&self) -> Range<usize> {
        self.ghosts_above..self.ghosts_above + self.rows.len()
    }

    /// Finds the board rows that lie both in this slab and in `area`, the rectangle that a buffer
    /// of cells covers. Returns a `View` for copying those rows, and the index of their first word
    /// in the buffer.
    fn view(&self, Frame { area, stride }: Frame) -> (View, usize) {
        let top = area.origin().y.max(self.rows.start as i64);
        let bottom = area.last().y.min(self.rows.end as i64 - 1);
        let rows = self.stored_row(top as usize)..self.stored_row(bottom as usize) + 1;
        let view = View { rows, left: area.origin().x, width: area.width() as usize, stride };
        (view, (top - area.origin().y) as usize * stride)
    }

    /// Copies cells from this band of rows to the buffer `out`. `frame` says which part of the
    /// board the buffer covers. Words of `out` that lie entirely outside the band are left
    /// unchanged.
    pub(crate) fn read(&self, kernel: Kernel, frame: Frame, out: &mut [u64]) {
        let (view, first_word) = self.view(frame);
        kernel.read_strips(&self.strips, view, &mut out[first_word..]);
    }

    /// Copies cells from the buffer `cells` into this band of rows. `frame` says which part of the
    /// board the buffer covers. Cells that lie outside the band are ignored.
    pub(crate) fn write(&mut self, kernel: Kernel, frame: Frame, cells: &[u64]) {
        let (view, first_word) = self.view(frame);
        kernel.write_strips(&mut self.strips, view, &cells[first_word..]);
    }

    pub(crate) fn population(&self, kernel: Kernel) -> u64 {
        kernel.count_strips(&self.strips, self.own_rows())
    }

    pub(crate) fn bounds(&self, kernel: Kernel) -> Option<Rect> {
        let [columns, rows] = kernel.bound_strips(&self.strips, self.own_rows())?;
        let point =
            |x, row| Point::new(x as i64, (row - self.ghosts_above + self.rows.start) as i64);
        Some(Rect::spanning(point(columns.start, rows.start), point(columns.end - 1, rows.end - 1)))
    }

    /// Copies `count` rows from the top or bottom of this band of the board into the buffer `halo`.
    /// The neighbouring band needs them to step its own rows, and reads them with
    /// [`import`](Self::import).
    pub(crate) fn export(&self, end: End, count: usize, halo: &mut [u64]) {
        let first = match end {
            End::Top => self.own_rows().start,
            End::Bottom => self.own_rows().end - count,
        };
        self.strips.export_rows(first, count, halo);
    }

    /// Refreshes the local copies of the `count` rows just above or below this band of the board.
    /// Those rows belong to a neighbouring band, which must have written them to `halo` with
    /// [`export`](Self::export).
    pub(crate) fn import(&mut self, end: End, count: usize, halo: &[u64]) {
        let first = match end {
            End::Top => self.own_rows().start - count,
            End::Bottom => self.own_rows().end,
        };
        self.strips.import_rows(first, count, halo);
    }
}
