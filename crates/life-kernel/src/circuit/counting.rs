//! The circuit of any B/S rule.
//!
//! The adders give the total of the 3×3, from 0 to 9, as four bits. Any function of those is a
//! polynomial over XOR and AND, with a term for each set of the bits:
//!
//! ```text
//!   next = c0 ^ c1·one ^ c2·two ^ c3·one·two ^ c4·four ^ ... ^ c9·one·eight
//! ```
//!
//! For a given total the next state is dead, the cell, its opposite or alive. So is each
//! coefficient.

use life_core::internal::Counts;

use crate::circuit::{Circuit, Design, Sum, add, xor_and};
use crate::vector::Wide;

/// One for each total from 0 to 9.
pub(crate) const TERMS: usize = 10;

/// A coefficient, as a function of the cell.
#[derive(Clone, Copy, Debug)]
enum Coefficient {
    Dead,
    NotCell,
    Cell,
    Alive,
}

/// The coefficient of each term. The bits of a term's number say which bits of the total it has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial<const N: usize = TERMS> {
    coefficients: [Coefficient; N],
}

impl<const N: usize> Polynomial<N> {
    /// `next` is given the cell and the total.
    pub(crate) fn of(next: impl Fn(bool, u8) -> bool) -> Self {
        // A term's coefficient is the XOR of the results of all totals made from its bits.
        let coefficient = |term: usize| {
            let totals = (0..=term as u8).filter(|total| total & !term as u8 == 0);
            let when = |alive| totals.clone().fold(false, |sum, total| sum ^ next(alive, total));
            match (when(false), when(true)) {
                (false, false) => Coefficient::Dead,
                (true, false) => Coefficient::NotCell,
                (false, true) => Coefficient::Cell,
                (true, true) => Coefficient::Alive,
            }
        };
        Self { coefficients: std::array::from_fn(coefficient) }
    }
}

impl Polynomial {
    pub(crate) fn new(counts: Counts) -> Self {
        // The total includes the cell itself. No live cell has a total of 0, and treating such a one
        // as dead makes the first term a constant.
        Self::of(|alive, total| {
            let alive = alive && total > 0;
            counts.next(alive, total - u8::from(alive))
        })
    }
}

/// The coefficients of a polynomial, for a vector of cells.
pub(crate) struct Coefficients<V, const N: usize> {
    kinds: [Coefficient; N],
    /// The value of each kind of coefficient for the cells at hand. Reading one by its index costs
    /// a load, where masking constants with the cell would cost two instructions.
    values: [V; 4],
}

impl<V: Wide, const N: usize> Coefficients<V, N> {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn new(polynomial: Polynomial<N>) -> Self {
        let mut values = [V::splat(0); 4];
        values[Coefficient::Alive as usize] = V::splat(!0);
        Self { kinds: polynomial.coefficients, values }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn set_cells(&mut self, cells: V) {
        self.values[Coefficient::NotCell as usize] = V::splat(!0).and_not(cells);
        self.values[Coefficient::Cell as usize] = cells;
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn get(&self, term: usize) -> V {
        self.values[self.kinds[term] as usize]
    }

    /// An even term and the odd one after it, without the higher bits that they share.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn two_terms(&self, even: usize, one: V) -> V {
        xor_and(self.get(even), one, self.get(even + 1))
    }
}

impl Design for Polynomial {
    type Circuit<V: Wide> = Counting<V>;

    #[cfg_attr(optimised, inline(always))]
    fn build<V: Wide>(self) -> Counting<V> {
        let coefficients = Coefficients::new(self);
        Counting { b0: coefficients.get(0), coefficients }
    }
}

/// The number of live cells in each 3×3, in binary.
pub(crate) struct Total<V> {
    pub(crate) one: V,
    pub(crate) two: V,
    pub(crate) four: V,
    pub(crate) eight: V,
}

impl<V: Wide> Total<V> {
    /// Two calls with the same `a` and `b` share the work of adding those.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn of(a: Sum<V>, b: Sum<V>, outer: Sum<V>) -> Self {
        let pair_ones = a.ones.xor(b.ones);
        let pair = add(a.twos, b.twos, a.ones.and(b.ones));
        let total = add(pair.ones, outer.twos, pair_ones.and(outer.ones));
        Self {
            one: pair_ones.xor(outer.ones),
            two: total.ones,
            four: pair.twos.xor(total.twos),
            eight: pair.twos.and(total.twos),
        }
    }
}

pub(crate) struct Counting<V> {
    coefficients: Coefficients<V, TERMS>,
    /// The first term.
    b0: V,
}

impl<V: Wide> Counting<V> {
    #[cfg_attr(optimised, inline(always))]
    fn row(&mut self, a: Sum<V>, b: Sum<V>, outer: Sum<V>, cell: V) -> V {
        let Total { one, two, four, eight } = Total::of(a, b, outer);
        let coefficients = &mut self.coefficients;
        coefficients.set_cells(cell);
        let below_2 = xor_and(self.b0, one, coefficients.get(1));
        let below_4 = xor_and(below_2, two, coefficients.two_terms(2, one));
        let from_4 = xor_and(coefficients.two_terms(4, one), two, coefficients.two_terms(6, one));
        xor_and(xor_and(below_4, four, from_4), eight, coefficients.two_terms(8, one))
    }
}

impl<V: Wide> Circuit<V> for Counting<V> {
    type Row = Sum<V>;

    #[cfg_attr(optimised, inline(always))]
    fn two_rows(&mut self, sums: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        let [above, upper, lower, below] = sums;
        [self.row(upper, lower, above, cells[0]), self.row(upper, lower, below, cells[1])]
    }
}
