//! Steps a stack of boards of one size at once, a board for each bit of a vector.
//!
//! A vector holds the same cell of 256 or 512 boards. Every neighbour is then another whole
//! vector, so the circuit runs with no shifts at all.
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

/// Boards that are laid over one another. A cell takes as many words as the kernel has
/// [lanes](Stepper::lanes), and each of their bits belongs to one board.
#[derive(Debug)]
pub struct Stack<'a> {
    /// The cells, row after row.
    pub cells: &'a mut [u64],
    /// Room for three more rows.
    pub spare_rows: &'a mut [u64],
    /// The number of cells in a row.
    pub width: usize,
    /// The edges of each board, which are dead or wrap.
    pub edges: Edges,
}

impl Stepper {
    /// Advances every board of a stack by one generation.
    ///
    /// # Panics
    /// If the stack has no cells, or its slices are not whole rows as [`Stack`] says.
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
                // A last row with no partner is stepped with the row beyond, whose result is not used.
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

/// Two rows that are stepped in place, between the old rows above and below.
struct Pair<'a, V: Wide> {
    /// It is left holding the old `lower`, which is the row above the next pair.
    above: &'a mut [V::Words],
    upper: &'a mut [V::Words],
    lower: &'a mut [V::Words],
    below: &'a [V::Words],
}

/// What the circuit has read in the column of three around an upper cell, and around the lower one.
#[derive(Clone, Copy)]
struct Column<R> {
    upper: R,
    lower: R,
}

impl<V: Wide> Pair<'_, V> {
    /// Walks along the rows, two columns at a time. The circuit is given columns where it expects
    /// rows, so it is that of the transposed rule.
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
