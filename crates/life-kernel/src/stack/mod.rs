//! Steps a *stack* of equally sized boards at once, with one board per bit of a SIMD vector.
//!
//! Each vector holds the same cell (x, y) of 256 or 512 different boards. The cell's neighbours are
//! then also whole vectors, so computing the next generation needs no bit shifts.
//!
//! [`compare`] finds the boards that differ between two stacks, [`population`] counts live cells,
//! and [`rule_per_board`] gives each board its own rule.

pub(crate) mod compare;
pub(crate) mod population;
pub(crate) mod rule_per_board;

use bytemuck::cast_slice_mut;
use life_core::Edges;

use crate::circuit::{Circuit, Design, Row};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

/// Many equally sized boards, interleaved so that they can be stepped together. Each cell position
/// takes one SIMD vector, which is [`Stepper::lanes`] consecutive words. Each bit of that vector
/// holds the cell of a different board.
#[derive(Debug)]
pub struct Stack<'a> {
    /// The cells, in row-major order.
    pub cells: &'a mut [u64],
    /// Scratch space for three rows.
    pub spare_rows: &'a mut [u64],
    /// The number of cells in a row.
    pub width: usize,
    /// Boundary condition for all of the boards: dead or wrapping.
    pub edges: Edges,
}

impl Stepper {
    /// Advances all the interleaved boards in `stack` by one generation.
    ///
    /// # Panics
    /// Panics if the stack has no cells, or if its slices do not hold whole rows in the layout
    /// described in [`Stack`].
    #[inline(never)]
    pub fn step_stack(&self, stack: Stack<'_>) {
        self.run(stack);
    }
}

impl RuleJob for Stack<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) {
        let mut circuit = design.transposed().build();
        let width = self.width;
        let mut rest: &mut [W::Words] = cast_slice_mut(self.cells);
        let (above, spare_rows) = cast_slice_mut(self.spare_rows).split_at_mut(width);
        let (below_last, unused) = spare_rows.split_at_mut(width);
        if self.edges == Edges::Wrap {
            above.copy_from_slice(&rest[rest.len() - width..]);
            below_last.copy_from_slice(&rest[..width]);
        } else {
            bytemuck::fill_zeroes(above);
            bytemuck::fill_zeroes(below_last);
        }

        while !rest.is_empty() {
            let upper;
            (upper, rest) = rest.split_at_mut(width);
            let pair = if rest.is_empty() {
                // Rows are stepped in pairs. If the height is odd, pair the last row with
                // `below_last`, a scratch copy of the row below the board. The result for that
                // scratch row is discarded.
                Pair::<W> { above, upper, lower: below_last, below: unused }
            } else {
                let lower;
                (lower, rest) = rest.split_at_mut(width);
                let below = rest.get(..width).unwrap_or(below_last);
                Pair::<W> { above, upper, lower, below }
            };
            pair.step(self.edges, &mut circuit);
        }
    }
}

/// Two adjacent rows to step in place, with the old state of the rows above and below them.
struct Pair<'a, V: Wide> {
    /// The old row above `upper`. Stepping overwrites this buffer with the old `lower`, which is
    /// the row above the next pair.
    above: &'a mut [V::Words],
    upper: &'a mut [V::Words],
    lower: &'a mut [V::Words],
    below: &'a [V::Words],
}

/// The neighbour information that one column contributes when a [`Pair`] of rows is stepped.
///
/// Each field summarises three vertically adjacent cells, for example as their sum. The three cells
/// are centred on the upper row for `upper`, and on the lower row for `lower`.
#[derive(Clone, Copy)]
struct Column<R> {
    upper: R,
    lower: R,
}

impl<V: Wide> Pair<'_, V> {
    /// Steps both rows from west to east, two columns at a time.
    ///
    /// `circuit` computes the rule. It expects adjacent rows as its input, but here it is given
    /// adjacent columns. So it must be built for the transposed rule, in which x and y are swapped.
    #[cfg_attr(optimised, inline(always))]
    fn step<C: Circuit<V>>(mut self, edges: Edges, circuit: &mut C) {
        let width = self.upper.len();
        assert!(
            self.above.len() == width && self.lower.len() == width && self.below.len() == width
        );
        let none = C::Row::read(V::splat(0), V::splat(0), V::splat(0));
        let dead = Column { upper: none, lower: none };

        let mut left = self.column(0);
        let mut west = if edges == Edges::Wrap { self.column(width - 1) } else { dead };
        let beyond_east = if edges == Edges::Wrap { left } else { dead };
        let mut x = 0;
        while x + 2 < width {
            let right = self.column(x + 1);
            let east = self.column(x + 2);
            self.write_two(x, [west, left, right, east], circuit);
            west = right;
            left = east;
            x += 2;
        }
        if x + 1 < width {
            let right = self.column(x + 1);
            self.write_two(x, [west, left, right, beyond_east], circuit);
        } else {
            self.write_one(x, [west, left, beyond_east], circuit);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn column<R: Row<V>>(&self, x: usize) -> Column<R> {
        let [upper, lower] = R::read_pair(
            V::load(&self.above[x]),
            V::load(&self.upper[x]),
            V::load(&self.lower[x]),
            V::load(&self.below[x]),
        );
        Column { upper, lower }
    }

    #[cfg_attr(optimised, inline(always))]
    fn write_two<C: Circuit<V>>(
        &mut self,
        x: usize,
        [west, left, right, east]: [Column<C::Row>; 4],
        circuit: &mut C,
    ) {
        let old = [V::load(&self.upper[x]), V::load(&self.upper[x + 1])];
        let new = circuit.two_rows([west.upper, left.upper, right.upper, east.upper], old);
        self.upper[x] = new[0].words();
        self.upper[x + 1] = new[1].words();

        let old = [V::load(&self.lower[x]), V::load(&self.lower[x + 1])];
        let new = circuit.two_rows([west.lower, left.lower, right.lower, east.lower], old);
        self.above[x] = old[0].words();
        self.above[x + 1] = old[1].words();
        self.lower[x] = new[0].words();
        self.lower[x + 1] = new[1].words();
    }

    #[cfg_attr(optimised, inline(always))]
    fn write_one<C: Circuit<V>>(
        &mut self,
        x: usize,
        [west, middle, east]: [Column<C::Row>; 3],
        circuit: &mut C,
    ) {
        let old = V::load(&self.upper[x]);
        self.upper[x] = circuit.one_row([west.upper, middle.upper, east.upper], old).words();

        let old = V::load(&self.lower[x]);
        self.above[x] = old.words();
        self.lower[x] = circuit.one_row([west.lower, middle.lower, east.lower], old).words();
    }
}
