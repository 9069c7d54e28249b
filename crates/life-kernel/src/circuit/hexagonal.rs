//! The logic circuit for hexagonal rules, which count six neighbours, and von Neumann rules, which
//! count four. The diagram marks the counted neighbours with `x`, for hexagonal rules on the left
//! and von Neumann rules on the right.
//!
//! ```text
//!    x x .      . x .
//!    x · x      x · x       only the two corners differ; a mask turns them on or off
//!    . x x      . x .
//! ```
//!
//! The neighbour count is a 3-bit number. The next state is computed from those bits with XOR and
//! AND operations, in the form of a [polynomial](crate::circuit::counting).

use life_core::internal::{Counts, Neighbourhood};

use crate::circuit::counting::{Coefficients, Polynomial};
use crate::circuit::{Cells, Circuit, Design, add, xor_and};
use crate::vector::Wide;

/// Number of terms in the Boolean polynomial that computes a cell's next state from its neighbour
/// count. It needs one term for each possible count, from 0 to 6.
const TERMS: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hexagonal {
    polynomial: Polynomial<TERMS>,
    /// Mask for the north-west and south-east neighbours: all ones for a hexagonal rule, which
    /// counts them, and zero for a von Neumann rule.
    corners: u64,
}

impl Hexagonal {
    pub(crate) fn new(counts: Counts) -> Self {
        let corners = if counts.neighbourhood == Neighbourhood::Hexagonal { !0 } else { 0 };
        Self { polynomial: Polynomial::of(|alive, count| counts.next(alive, count)), corners }
    }
}

impl Design for Hexagonal {
    type Circuit<V: Wide> = HexagonalCircuit<V>;

    #[cfg_attr(optimised, inline(always))]
    fn build<V: Wide>(self) -> HexagonalCircuit<V> {
        HexagonalCircuit {
            coefficients: Coefficients::new(self.polynomial),
            corners: V::splat(self.corners),
        }
    }
}

pub(crate) struct HexagonalCircuit<V> {
    coefficients: Coefficients<V, TERMS>,
    corners: V,
}

impl<V: Wide> HexagonalCircuit<V> {
    #[cfg_attr(optimised, inline(always))]
    fn row(&mut self, above: Cells<V>, middle: Cells<V>, below: Cells<V>) -> V {
        let before = add(above.cell, middle.west, above.west.and(self.corners));
        let after = add(below.cell, middle.east, below.east.and(self.corners));
        let one = before.ones.xor(after.ones);
        let higher = add(before.twos, after.twos, before.ones.and(after.ones));
        let two = higher.ones;
        let four = higher.twos;

        let coefficients = &mut self.coefficients;
        coefficients.set_cells(middle.cell);
        let below_4 = xor_and(coefficients.two_terms(0, one), two, coefficients.two_terms(2, one));
        let from_4 = xor_and(coefficients.two_terms(4, one), two, coefficients.get(6));
        xor_and(below_4, four, from_4)
    }
}

impl<V: Wide> Circuit<V> for HexagonalCircuit<V> {
    type Row = Cells<V>;

    #[cfg_attr(optimised, inline(always))]
    fn two_rows(&mut self, [above, upper, lower, below]: [Cells<V>; 4], _: [V; 2]) -> [V; 2] {
        [self.row(above, upper, lower), self.row(upper, lower, below)]
    }
}
