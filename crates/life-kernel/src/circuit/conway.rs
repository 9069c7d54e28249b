//! Computes Conway's Life (B3/S23) with a fixed sequence of bitwise operations.

use crate::circuit::{Circuit, Design, Sum};
use crate::vector::{Bits, Wide};

/// The bitwise logic for Conway's Life (B3/S23). A cell is alive in the next generation if its 3×3
/// block has 3 live cells, or if the block has 4 and the cell itself is alive.
///
/// There is one variant for CPUs with ternary (three-input) logic instructions, and one for other
/// CPUs. Both were found by a simulated-annealing search over logic gates, so their intermediate
/// values have no simple meaning. The tests check every input.
#[derive(Clone, Copy)]
pub(crate) struct Conway;

impl Conway {
    /// Returns the next state of `cell`. `a`, `b` and `outer` count the live cells in each of the
    /// three rows of its 3×3 block.
    ///
    /// `two_rows` calls this twice, for two adjacent rows, and passes the same `a` and `b` both
    /// times. The first four instructions depend only on `a` and `b`, so the compiler emits them
    /// once. The average cost is then 12 instructions per row, or 6 on a CPU with ternary
    /// (three-input) logic.
    ///
    /// The constant in each `ternary` call is the truth table of that instruction. A ternary
    /// instruction overwrites one of its inputs, so that input must be copied first if it is needed
    /// later. The four shared instructions are chosen so that only the first needs such a copy.
    #[cfg_attr(optimised, inline(always))]
    fn row<V: Bits>(a: Sum<V>, b: Sum<V>, outer: Sum<V>, cell: V) -> V {
        if V::TERNARY {
            let p = V::ternary::<0x87>(a.twos, a.ones, b.ones);
            let q = V::ternary::<0xe2>(a.twos, p, b.twos);
            let r = V::ternary::<0x25>(a.ones, p, b.ones);
            let s = V::ternary::<0x23>(q, r, b.twos);
            let t = V::ternary::<0x69>(p, b.twos, outer.twos);
            let u = V::ternary::<0xe6>(cell, s, outer.ones);
            let v = V::ternary::<0x3a>(u, q, cell);
            return V::ternary::<0x90>(v, t, u);
        }
        let both_twos = a.twos.and(b.twos);
        let one_two = a.twos.xor(b.twos);
        let one_one = a.ones.xor(b.ones);
        let mixed = a.ones.xor(one_two);

        let odd_twos = one_two.xor(outer.twos);
        let ones_differ = outer.ones.xor(a.ones).or(one_one);
        let odd_or_alive = outer.ones.xor(one_one).or(cell);
        let three_or_four = both_twos.xor(mixed.or(odd_twos)).and_not(ones_differ.xor(odd_twos));
        three_or_four.and(odd_or_alive)
    }
}

impl Design for Conway {
    type Circuit<V: Wide> = Self;

    #[cfg_attr(optimised, inline(always))]
    fn build<V: Wide>(self) -> Self {
        self
    }
}

impl<V: Wide> Circuit<V> for Conway {
    type Row = Sum<V>;

    #[cfg_attr(optimised, inline(always))]
    fn two_rows(&mut self, sums: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        let [above, upper, lower, below] = sums;
        [Self::row(upper, lower, above, cells[0]), Self::row(upper, lower, below, cells[1])]
    }
}
