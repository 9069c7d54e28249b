//! The circuit of a [`Stack`] in which each board has a B/S rule of its own.
//!
//! It is the [polynomial](crate::circuit::counting) of one rule. But a coefficient is now a vector that
//! differs from bit to bit, since each bit belongs to another board.

use std::hint::black_box;

use life_core::internal::Counts;

use crate::circuit::counting::{TERMS, Total};
use crate::circuit::{Circuit, Design, Sum, xor_and};
use crate::kernel::Kernel;
use crate::stack::Stack;
use crate::stepper::RuleJob;
use crate::vector::{Job, Narrow, Wide};

const MAX_LANES: usize = 8;
const LAST_TERM: usize = TERMS - 1;

/// A bit for each board.
type Boards = [u64; MAX_LANES];

/// A B/S rule for each board of a [`Stack`].
#[derive(Clone, Debug)]
// No vector may straddle two cache lines.
#[repr(C, align(64))]
pub struct RulePerBoard {
    /// Each term's coefficient for a dead cell.
    when_dead: [Boards; TERMS],
    /// What a live cell adds to that by XOR.
    flipped_when_alive: [Boards; TERMS],
    kernel: Kernel,
}

impl RulePerBoard {
    /// `rules` count all eight neighbours. They are in the order in which the boards were packed
    /// before they were [transposed](Kernel::transpose).
    ///
    /// # Panics
    /// If there are more rules than a vector has bits.
    pub fn new(kernel: Kernel, rules: impl Iterator<Item = Counts>) -> Self {
        let lanes = kernel.0.lanes();
        let mut when_dead = [[0; MAX_LANES]; TERMS];
        let mut flipped_when_alive = [[0; MAX_LANES]; TERMS];
        for (board, counts) in rules.enumerate() {
            let lane = board % lanes;
            let bit = board / lanes;
            assert!(bit < 64);
            // No live cell has a total of 0. Treating such a one as dead makes term 0 a constant.
            let dead_by_total = counts.birth;
            let alive_by_total = (counts.survival << 1) | (counts.birth & 1);
            let dead = coefficients(dead_by_total);
            let alive = coefficients(alive_by_total ^ dead_by_total);
            // No dead cell has a total of 9, so the last term is that of a live one.
            let last_term = alive & (1 << LAST_TERM);
            let dead = dead ^ last_term;
            for term in 0..TERMS {
                when_dead[term][lane] |= u64::from(dead >> term & 1) << bit;
                flipped_when_alive[term][lane] |= u64::from(alive >> term & 1) << bit;
            }
        }
        Self { kernel, when_dead, flipped_when_alive }
    }

    /// As [`Stepper::step_stack`](crate::Stepper::step_stack).
    #[inline(never)]
    pub fn step_stack(&self, stack: Stack<'_>) {
        self.kernel.0.run(StepStack { rules: self, stack });
    }
}

/// The Möbius transform, from a bit for each total to a bit for each term. A coefficient is the XOR
/// of the results of all totals made from its bits, and this sums over one bit at a time.
fn coefficients(by_total: u16) -> u16 {
    let mut sums = by_total;
    for bit in [1, 2, 4, 8] {
        // Dividing all ones by 2^bit + 1 leaves the places whose number lacks that bit.
        let without_bit = u16::MAX / ((1 << bit) + 1);
        sums ^= (sums & without_bit) << bit;
    }
    sums
}

struct StepStack<'a> {
    rules: &'a RulePerBoard,
    stack: Stack<'a>,
}

impl Job for StepStack<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        self.stack.run::<W, N>(self.rules);
    }
}

impl Design for &RulePerBoard {
    type Circuit<V: Wide> = Self;

    #[cfg_attr(optimised, inline(always))]
    fn build<V: Wide>(self) -> Self {
        self
    }
}

impl RulePerBoard {
    #[cfg_attr(optimised, inline(always))]
    fn coefficient<V: Wide>(&self, term: usize, cell: V) -> V {
        let when_dead = V::read_from(&self.when_dead[term]);
        if term == 0 || term == LAST_TERM {
            return when_dead;
        }
        xor_and(when_dead, cell, V::read_from(&self.flipped_when_alive[term]))
    }

    /// An even term and the odd one after it, without the higher bits that they share.
    #[cfg_attr(optimised, inline(always))]
    fn two_terms<V: Wide>(&self, even: usize, one: V, cell: V) -> V {
        xor_and(self.coefficient(even, cell), one, self.coefficient(even + 1, cell))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next<V: Wide>(&self, Total { one, two, four, eight }: Total<V>, cell: V) -> V {
        let below_4 = xor_and(self.two_terms(0, one, cell), two, self.two_terms(2, one, cell));
        let from_4 = xor_and(self.two_terms(4, one, cell), two, self.two_terms(6, one, cell));
        xor_and(xor_and(below_4, four, from_4), eight, self.two_terms(8, one, cell))
    }
}

impl<V: Wide> Circuit<V> for &RulePerBoard {
    type Row = Sum<V>;

    #[cfg_attr(optimised, inline(always))]
    fn two_rows(&mut self, sums: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        let [above, upper, lower, below] = sums;
        // Hiding the coefficients makes the compiler read each where it is used. Otherwise it
        // keeps them from cell to cell, runs out of registers, and is a fifth slower.
        [
            black_box(*self).next(Total::of(upper, lower, above), cells[0]),
            black_box(*self).next(Total::of(upper, lower, below), cells[1]),
        ]
    }
}
