//! A bit-packed board in row-major order. A caller's array can be converted to this layout faster
//! than to any other.

use std::ops::Range;

use life_core::Edges;

/// The dimensions and memory layout of a packed board.
///
/// ```text
///   one padding word
///   the row above the first     cells ...   east ... west
///   row 0                       cells ...   east ... west
///   ...
///   the row below the last      cells ...   east ... west
///   one padding word
/// ```
///
/// Each row ends in at least two spare bits. The first spare bit (`east` above) holds the east
/// neighbour of the row's last cell. The last spare bit (`west`) holds the west neighbour of the
/// next row's first cell. The stepping code can therefore treat all of the words as one continuous
/// bit string, without special handling for edges. The two padding words let it read one word
/// beyond each end of that string.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    /// Number of words per row, including the padding bits at the end of the row.
    pub(crate) stride: usize,
}

impl Shape {
    #[inline]
    pub(crate) fn new(width: usize, height: usize, edges: Edges) -> Self {
        Self { width, height, edges, stride: width.saturating_add(2).div_ceil(64) }
    }

    #[inline]
    pub(crate) fn words(self) -> u128 {
        (self.height as u128 + 2) * self.stride as u128 + 2
    }

    /// Returns the range of word indices that holds the given board rows. Row 0 is stored after one
    /// padding word and an extra row above the board.
    #[inline]
    pub(crate) fn span(self, rows: Range<usize>) -> Range<usize> {
        let start_of = |y: usize| 1 + (y + 1) * self.stride;
        start_of(rows.start)..start_of(rows.end)
    }
}

pub(crate) struct PackedRows<'a> {
    pub(crate) shape: Shape,
    pub(crate) words: &'a mut [u64],
}

impl PackedRows<'_> {
    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[self.shape.span(y..y + 1)]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[self.shape.span(y..y + 1)]
    }

    /// Returns the words of all board rows, without the extra rows that are stored above and below
    /// the board.
    #[inline]
    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.shape.span(0..self.shape.height)]
    }

    /// Returns the words that the kernel reads to step `rows`. The slice holds those rows, the rows
    /// just above and below them, and one extra word at each end.
    #[inline]
    pub(crate) fn around(&self, rows: Range<usize>) -> &[u64] {
        let own = self.shape.span(rows);
        let margin = self.shape.stride + 1;
        &self.words[own.start - margin..own.end + margin]
    }

    pub(crate) fn clear_spare_bits(&mut self) {
        let Shape { width, stride, .. } = self.shape;
        let on_board = (1 << (width % 64)) - 1;
        let spills_over = stride > width / 64 + 1;
        for row in self.rows_mut().chunks_exact_mut(stride) {
            row[width / 64] &= on_board;
            if spills_over {
                row[stride - 1] = 0;
            }
        }
    }

    /// Fills in the cells just beyond the board's edges, which are stored in the padding bits of
    /// each row and in an extra row above and below the board. They are dead cells, or on a torus
    /// copies of the opposite edge.
    pub(crate) fn prepare_edges(&mut self) {
        self.clear_spare_bits();
        // With dead edges, the extra rows are already zero because nothing ever writes to them.
        if self.shape.edges == Edges::Wrap {
            self.wrap_edges();
        }
    }

    fn wrap_edges(&mut self) {
        let Shape { width, height, stride, .. } = self.shape;
        let first_row = self.shape.span(0..1);
        let last_row = self.shape.span(height - 1..height);
        self.words.copy_within(last_row.clone(), 1);
        self.words.copy_within(first_row, last_row.end);

        let last = width - 1;
        for start in (1..self.words.len() - 1).step_by(stride) {
            let first_cell = self.words[start] & 1;
            let last_cell = self.words[start + last / 64] >> (last % 64) & 1;
            self.words[start + width / 64] |= first_cell << (width % 64);
            self.words[start - 1] = self.words[start - 1] & !(1 << 63) | last_cell << 63;
        }
    }
}
