//! Steps bit-packed rows that are stored in row-major order.
//!
//! The alternative layout, [`Strips`](crate::Strips), stores the board as vertical strips. It takes
//! fewer instructions to step, but converting cells to it is expensive. Row-major order is
//! therefore faster when a caller's array advances by only a few generations.

use crate::arch::portable::Word;
use crate::circuit::{Circuit, Design, Row};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

impl Stepper {
    /// Computes the next generation of the rows in `old` and writes it to `new`, which holds a
    /// whole number of rows of `stride` words each.
    ///
    /// `old` contains, in order: one padding word, the row above, the rows to step, the row below,
    /// and another padding word. The slice is treated as one continuous bit string, so each row
    /// should end in padding bits that hold the cells beyond the left and right edges. The padding
    /// bits written to `new` are unspecified.
    ///
    /// # Panics
    /// Panics if `stride` is 0 or `old.len()` is not `new.len() + 2 * stride + 2`.
    #[inline(never)]
    pub fn step_rows(&self, old: &[u64], new: &mut [u64], stride: usize) {
        assert!(stride > 0 && old.len() == new.len() + 2 * stride + 2);
        self.run(RowSteps { old, new, stride });
    }
}

pub(crate) struct RowSteps<'a> {
    pub(crate) old: &'a [u64],
    pub(crate) new: &'a mut [u64],
    pub(crate) stride: usize,
}

impl RuleJob for RowSteps<'_> {
    type Output = ();

    const USES_FUNNEL_SHIFTS: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(mut self, design: impl Design) {
        if self.new.len() < W::LANES {
            return self.walk_along::<Word, _>(0, &mut design.build());
        }
        let mut circuit = design.build();
        let mut paired = 0;
        if self.stride >= W::LANES {
            paired = self.new.len() - self.new.len() % (2 * self.stride);
            self.walk_down::<W, _>(paired, &mut circuit);
        }
        self.walk_along::<W, _>(paired, &mut circuit);
    }
}

/// A SIMD vector of `cells` from the old generation. `row` summarises each cell together with its
/// west and east neighbours, in the form that the rule needs: for example, as their sum.
#[derive(Clone, Copy)]
struct Old<V, R> {
    cells: V,
    row: R,
}

impl RowSteps<'_> {
    /// Computes `self.new[..end]` in vertical columns that are one SIMD vector wide, moving down
    /// each column two rows at a time. Each row of a column is loaded once and then stays in
    /// registers.
    #[cfg_attr(optimised, inline(always))]
    fn walk_down<V: Wide, C: Circuit<V>>(&mut self, end: usize, circuit: &mut C) {
        let stride = self.stride;
        for column in 0..stride.div_ceil(V::LANES) {
            // If `stride` is not a multiple of the lane count, the last two columns overlap.
            let mut index = (column * V::LANES).min(stride - V::LANES);
            let mut above = self.old_above(index);
            let mut upper = self.old_above(index + stride);
            while index < end {
                let lower = self.old_above(index + 2 * stride);
                let below = self.old_above(index + 3 * stride);
                let rows = [above.row, upper.row, lower.row, below.row];
                let new = circuit.two_rows(rows, [upper.cells, lower.cells]);
                new[0].write_to(&mut self.new[index..]);
                new[1].write_to(&mut self.new[index + stride..]);
                above = lower;
                upper = below;
                index += 2 * stride;
            }
        }
    }

    /// Computes the next generation for the words `self.new[start..]`. It visits them in memory
    /// order, so one SIMD vector can span several short rows.
    #[cfg_attr(optimised, inline(always))]
    fn walk_along<V: Wide, C: Circuit<V>>(&mut self, start: usize, circuit: &mut C) {
        for vector in 0..(self.new.len() - start).div_ceil(V::LANES) {
            let index = (start + vector * V::LANES).min(self.new.len() - V::LANES);
            let above = self.old_above::<V, C::Row>(index);
            let middle = self.old_above(index + self.stride);
            let below = self.old_above::<V, C::Row>(index + 2 * self.stride);
            let new = circuit.one_row([above.row, middle.row, below.row], middle.cells);
            new.write_to(&mut self.new[index..]);
        }
    }

    /// Loads one SIMD vector of cells from the old generation, one row above the position of
    /// `self.new[index]`. To load the same row or the row below, callers add one or two strides to
    /// `index`.
    #[cfg_attr(optimised, inline(always))]
    fn old_above<V: Wide, R: Row<V>>(&self, index: usize) -> Old<V, R> {
        let words = &self.old[index..index + V::LANES + 2];
        let cells = V::read_from(&words[1..]);
        // Shifting a word by one cell needs a carry bit from the adjacent word. Loading the vector
        // again, one word earlier or later, puts that adjacent word in the same SIMD lane.
        let west = cells.shl(1).or(V::read_from(words).shr(63));
        let east = cells.shr(1).or(V::read_from(&words[2..]).shl(63));
        Old { cells, row: R::read(west, cells, east) }
    }
}
