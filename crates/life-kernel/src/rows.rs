//! Steps packed rows that lie in reading order.
//!
//! [`Strips`](crate::Strips) need fewer instructions, but converting the cells to them takes many. For
//! a few generations of a caller's array, it is quicker to step them as they come.

use crate::arch::portable::Word;
use crate::circuit::{Circuit, Design, Row};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

impl Stepper {
    /// Fills `new`, which is whole rows of `stride` words, with the next generation.
    ///
    /// `old` holds one word, the row above, the same rows, the row below, and one more word. Its
    /// bits run on from each row into the next, so a row should end in spare bits that stand for
    /// what lies beyond the edge. What `new` gets in those bits means nothing.
    ///
    /// # Panics
    /// If the slices do not have those lengths.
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

    const JOINS_WORDS: bool = true;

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

/// A vector of old cells, and what the circuit has read there.
#[derive(Clone, Copy)]
struct Old<V, R> {
    cells: V,
    row: R,
}

impl RowSteps<'_> {
    /// Steps the words before `end` down one column of vectors after another, two rows at a time.
    /// Each row is read once, and stays in registers.
    #[cfg_attr(optimised, inline(always))]
    fn walk_down<V: Wide, C: Circuit<V>>(&mut self, end: usize, circuit: &mut C) {
        let stride = self.stride;
        for column in 0..stride.div_ceil(V::LANES) {
            // The last column overlaps the one before it.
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

    /// Steps the words from `start` on in order. A vector may then hold several short rows.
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

    /// The old vector that lies one row above the new one at `index`.
    #[cfg_attr(optimised, inline(always))]
    fn old_above<V: Wide, R: Row<V>>(&self, index: usize) -> Old<V, R> {
        let words = &self.old[index..index + V::LANES + 2];
        let cells = V::read_from(&words[1..]);
        // Loading a word earlier or later puts each lane beside the word that it borrows a bit from.
        let west = cells.shl(1).or(V::read_from(words).shr(63));
        let east = cells.shr(1).or(V::read_from(&words[2..]).shl(63));
        Old { cells, row: R::read(west, cells, east) }
    }
}
