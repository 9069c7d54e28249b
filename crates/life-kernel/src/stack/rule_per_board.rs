//! The bitwise logic that steps a [`Stack`] of boards, each under its own birth/survival (B/S)
//! rule. A stack stores many boards together, with one board per bit of a SIMD vector.
//!
//! As with a single rule, the next state is a [polynomial](crate::circuit::counting) in the bits of
//! the number of live cells in the 3×3 block. Here, each coefficient is a vector with a separate
//! bit for each board.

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

/// A bit mask with one bit for each of the boards that are stepped together in a [`Stack`].
type Boards = [u64; MAX_LANES];

/// A separate birth/survival rule for each of the boards that are stepped together in a [`Stack`].
#[derive(Clone, Debug)]
// The alignment keeps each 64-byte `Boards` mask within one cache line.
#[repr(C, align(64))]
pub struct RulePerBoard {
    /// Each rule is stored as a polynomial over XOR and AND that gives a cell's next state. The
    /// variables are the four bits of the number of live cells in the cell's 3×3 block. This field
    /// holds the coefficient of each term for a cell that is currently dead.
    when_dead: [Boards; TERMS],
    /// For each term of the polynomial, the mask to XOR with `when_dead` to get the coefficient for
    /// a live cell.
    flipped_when_alive: [Boards; TERMS],
    kernel: Kernel,
}

impl RulePerBoard {
    /// Precomputes the bitwise logic for `rules`, which has one rule per board. Every rule must use
    /// the eight-cell Moore neighbourhood. The rules are in the same order as the boards that
    /// [`Kernel::transpose`] interleaves into a [`Stack`].
    ///
    /// # Panics
    /// Panics if there are more rules than bits in one of the kernel's vectors.
    pub fn new(kernel: Kernel, rules: impl Iterator<Item = Counts>) -> Self {
        let lanes = kernel.0.lanes();
        let mut when_dead = [[0; MAX_LANES]; TERMS];
        let mut flipped_when_alive = [[0; MAX_LANES]; TERMS];
        for (board, counts) in rules.enumerate() {
            let lane = board % lanes;
            let bit = board / lanes;
            assert!(bit < 64);
            // Index the rule by the total number of live cells in the 3×3 block. The total includes
            // the centre cell, so the survival counts shift up by one.
            //
            // A live centre never has a total of 0, so that entry can hold any value. Giving it the
            // value for a dead centre lets both cases share the constant term of the rule's
            // polynomial, which saves work when stepping.
            let dead_by_total = counts.birth;
            let alive_by_total = (counts.survival << 1) | (counts.birth & 1);
            let dead = coefficients(dead_by_total);
            let alive = coefficients(alive_by_total ^ dead_by_total);
            // The polynomial's last term is nonzero only if all nine cells are alive, so only its
            // coefficient for a live centre matters. Store that in `when_dead`, so that stepping
            // can use it without checking the centre cell.
            let last_term = alive & (1 << LAST_TERM);
            let dead = dead ^ last_term;
            for term in 0..TERMS {
                when_dead[term][lane] |= u64::from(dead >> term & 1) << bit;
                flipped_when_alive[term][lane] |= u64::from(alive >> term & 1) << bit;
            }
        }
        Self { kernel, when_dead, flipped_when_alive }
    }

    /// Advances every board of `stack` by one generation under its own rule. The requirements on
    /// `stack` are the same as for [`Stepper::step_stack`](crate::Stepper::step_stack).
    #[inline(never)]
    pub fn step_stack(&self, stack: Stack<'_>) {
        self.kernel.0.run(StepStack { rules: self, stack });
    }
}

/// Converts a truth table to the coefficients of an equivalent polynomial over XOR and AND, using
/// the Möbius transform.
///
/// Bit `t` of `by_total` is the output when a cell's 3×3 block has `t` live cells. The polynomial's
/// variables are the four bits of `t`, and bit `i` of the result is the coefficient of term `i`.
/// For example, term 5 (`0b101`) is the AND of bits 0 and 2 of `t`.
///
/// Coefficient `i` is the XOR of the outputs for every `t` whose set bits are all set in `i`. For
/// term 5, those are `t` = 0, 1, 4 and 5. Each loop iteration handles one bit of `t`.
fn coefficients(by_total: u16) -> u16 {
    let mut sums = by_total;
    for bit in [1, 2, 4, 8] {
        // Dividing all ones by 2^bit + 1 gives 0x5555, 0x3333, 0x0f0f or 0x00ff: a mask of the
        // positions `i` where `i & bit == 0`.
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

    /// Evaluates terms `even` and `even + 1` of the rule's polynomial for `cell`, leaving out their
    /// common factor. The caller ANDs the result with that factor.
    ///
    /// The variables `one`, `two`, `four` and `eight` are the bits of the number of live cells in
    /// the 3×3 block. For example, with coefficients `c`, terms 2 and 3 are `c[2] & two` and
    /// `c[3] & two & one`. Their common factor is `two`, so this returns `c[2] ^ (c[3] & one)`.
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
        // `black_box` forces the compiler to load each coefficient where it is used. Otherwise it
        // hoists the loads out of the loop and runs out of registers, which is 20% slower.
        [
            black_box(*self).next(Total::of(upper, lower, above), cells[0]),
            black_box(*self).next(Total::of(upper, lower, below), cells[1]),
        ]
    }
}
