//! The bitwise logic for any birth/survival (B/S) rule. In such a rule, the next state depends only
//! on the cell and on how many of its eight neighbours are alive.
//!
//! Adders compute the *total*: the number of live cells in the 3×3 block, from 0 to 9. Its four
//! bits are called `one`, `two`, `four` and `eight`. Any Boolean function of those bits can be
//! written as a polynomial over XOR (`^`) and AND (`·`), known as its algebraic normal form. The
//! polynomial has one term for each subset of the bits:
//!
//! ```text
//!   next = c0 ^ c1·one ^ c2·two ^ c3·one·two ^ c4·four ^ ... ^ c9·one·eight
//! ```
//!
//! For a given total, the next state is one of four functions of the cell: always dead, the cell
//! itself, its complement, or always alive. Each coefficient is also one of those four functions.

use life_core::internal::Counts;

use crate::circuit::{Circuit, Design, Sum, add, xor_and};
use crate::vector::Wide;

/// Number of terms in a rule's [`Polynomial`]. There is one term for each possible number of live
/// cells in a 3×3 block, from 0 to 9.
pub(crate) const TERMS: usize = 10;

/// A one-bit coefficient of a rule's [`Polynomial`]. `Dead` is always 0 and `Alive` is always 1.
/// `Cell` equals the state of the cell being updated, and `NotCell` is its inverse.
#[derive(Clone, Copy, Debug)]
enum Coefficient {
    Dead,
    NotCell,
    Cell,
    Alive,
}

/// A rule written as a polynomial that gives a cell's next state. The polynomial uses XOR for
/// addition and AND for multiplication, which is known as algebraic normal form.
///
/// The variables are the bits of the live-cell count. The binary digits of a term's index say which
/// variables it uses. For example, term 5 (`0b101`) is
/// `coefficients[5] & count_bit_0 & count_bit_2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial<const N: usize = TERMS> {
    coefficients: [Coefficient; N],
}

impl<const N: usize> Polynomial<N> {
    /// Creates the polynomial for the rule `next`, which maps a cell's state and the count of live
    /// cells to the cell's next state.
    pub(crate) fn of(next: impl Fn(bool, u8) -> bool) -> Self {
        // This is the Möbius transform. To get a term's coefficient, XOR the results of `next` for
        // every `total` whose set bits are all set in `term`. For example, term 5 (`0b101`)
        // combines the totals 0, 1, 4 and 5.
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
        // `total` counts the live cells of the 3×3 block, including the centre, so a live centre
        // with a total of 0 is impossible. Treating that case as a dead cell makes the polynomial's
        // first coefficient independent of the cell's state.
        Self::of(|alive, total| {
            let alive = alive && total > 0;
            counts.next(alive, total - u8::from(alive))
        })
    }
}

/// The coefficients of a rule's [`Polynomial`], evaluated for the vector of cells being updated. A
/// coefficient can depend on a cell's state, so its value is a vector with one bit per cell.
pub(crate) struct Coefficients<V, const N: usize> {
    kinds: [Coefficient; N],
    /// The value of each [`Coefficient`] variant for the cells being updated, indexed by variant.
    /// Reading a coefficient from here costs one load, whereas computing it from the cells and
    /// constant masks would cost two instructions.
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

    /// Combines two consecutive terms of the rule's polynomial, starting at the even index `even`.
    /// Returns `c[even] ^ (one & c[even + 1])`, where `c` holds the coefficients and `one` is the
    /// lowest bit of the live-cell count.
    ///
    /// Both terms also have the same higher bits of the count as factors. The caller must AND the
    /// result with those bits to get the XOR of the two full terms.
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

/// The number of live cells in each cell's 3×3 block, as a four-bit number. Each field holds one of
/// the four bits for a whole vector of cells.
pub(crate) struct Total<V> {
    pub(crate) one: V,
    pub(crate) two: V,
    pub(crate) four: V,
    pub(crate) eight: V,
}

impl<V: Wide> Total<V> {
    /// Adds the live-cell counts of the three rows of a 3×3 block.
    ///
    /// The blocks of two vertically adjacent cells share two rows. If the calls for both cells pass
    /// the shared rows as `a` and `b`, the compiler computes `a + b` only once.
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
    /// The constant term of the rule's polynomial. It is all ones if a dead cell with no live
    /// neighbours is born (B0), and otherwise zero.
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
