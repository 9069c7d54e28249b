//! The adders, and the circuits that turn row sums into the next generation.
//!
//! Every circuit makes two rows at once, because they share the sum of the two middle rows:
//!
//! ```text
//!   above  ─────────────┐
//!   upper  ─┐           ├─ next upper
//!           ├─ shared ──┤
//!   lower  ─┘           ├─ next lower
//!   below  ─────────────┘
//! ```

use life_core::Rule;

use crate::vector::{Bits, Wide};

/// The three inputs of a ternary instruction, as the columns of its truth table. Any formula in
/// these gives the table for that formula.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

pub(crate) const XOR3: i32 = A ^ B ^ C;
const MAJORITY: i32 = A & B | A & C | B & C;
const XOR_AND: i32 = A ^ B & C;

/// A number from 0 to 3 for each cell. A *row sum* counts a cell and those to its west and east.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub(crate) ones: V,
    pub(crate) twos: V,
}

impl<V: Wide> Sum<V> {
    #[inline(always)]
    pub(crate) fn previous_lanes(self) -> Self {
        Self { ones: self.ones.previous_lanes(), twos: self.twos.previous_lanes() }
    }

    #[inline(always)]
    pub(crate) fn next_lanes(self) -> Self {
        Self { ones: self.ones.next_lanes(), twos: self.twos.next_lanes() }
    }
}

/// A full adder. Two calls with the same `a` and `b` share two of their five instructions.
#[inline(always)]
pub(crate) fn add<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    if V::TERNARY {
        return Sum { ones: V::ternary::<XOR3>(a, b, c), twos: V::ternary::<MAJORITY>(a, b, c) };
    }
    let either = a.xor(b);
    Sum { ones: either.xor(c), twos: a.and(b).or(either.and(c)) }
}

/// A rule as logic.
pub(crate) trait Circuit: Copy {
    /// The next state of two rows of `cells`, from the row sums above, at and below them.
    fn two_rows<V: Bits>(
        self,
        coefficients: &mut Coefficients<V>,
        sums: [Sum<V>; 4],
        cells: [V; 2],
    ) -> [V; 2];

    /// The same for one row. The compiler drops the work for the second.
    #[inline(always)]
    fn one_row<V: Bits>(
        self,
        coefficients: &mut Coefficients<V>,
        sums: [Sum<V>; 3],
        cells: V,
    ) -> V {
        let [above, middle, below] = sums;
        self.two_rows(coefficients, [above, middle, below, below], [cells, cells])[0]
    }
}

/// B3/S23. A cell is alive next if its 3×3 block holds 3, or holds 4 and the cell is alive.
///
/// Both circuits came from a simulated-annealing search over gates, so their inner wires have no
/// simple meaning. The tests run them on every input.
#[derive(Clone, Copy)]
pub(crate) struct Conway;

impl Conway {
    /// Only the first four instructions ignore `outer` and `cell`; the compiler shares those
    /// between the two rows. That leaves 12 a row, or 6 with ternary logic.
    #[inline(always)]
    fn row<V: Bits>(a: Sum<V>, b: Sum<V>, outer: Sum<V>, cell: V) -> V {
        if V::TERNARY {
            let p = V::ternary::<0x87>(a.twos, a.ones, b.ones);
            let q = V::ternary::<0xe2>(a.twos, p, b.twos);
            let r = V::ternary::<0x77>(q, b.twos, a.twos);
            let s = V::ternary::<0x7a>(a.ones, r, b.ones);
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

impl Circuit for Conway {
    #[inline(always)]
    fn two_rows<V: Bits>(
        self,
        _: &mut Coefficients<V>,
        sums: [Sum<V>; 4],
        cells: [V; 2],
    ) -> [V; 2] {
        let [above, upper, lower, below] = sums;
        [Self::row(upper, lower, above, cells[0]), Self::row(upper, lower, below, cells[1])]
    }
}

/// Any rule, as a polynomial over XOR and AND in the four bits of the 3×3 total.
///
/// For a given total the next state is dead, the cell, its opposite or alive. So is each
/// coefficient. Bit 0 of an entry is its value for a dead cell and bit 1 for a live one, which makes
/// the entry an index into [`Coefficients`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleTable([u8; 10]);

impl RuleTable {
    pub(crate) fn new(rule: Rule) -> Self {
        let next = |total: u8| {
            let survives = total > 0 && rule.next(true, total - 1);
            u8::from(rule.next(false, total)) | u8::from(survives) << 1
        };
        // A term's coefficient is the XOR of the results of all totals made from its bits.
        let coefficient = |term: u8| {
            (0..=term).filter(|total| total & !term == 0).fold(0, |c, total| c ^ next(total))
        };
        Self(std::array::from_fn(|term| coefficient(term as u8)))
    }
}

/// The four values that a coefficient can have: dead, not the cell, the cell, alive. Reading one by
/// its index costs a load, where masking constants with the cell would cost two instructions.
pub(crate) struct Coefficients<V>([V; 4]);

impl<V: Bits> Coefficients<V> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([V::splat(0), V::splat(0), V::splat(0), V::splat(!0)])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AnyRule(pub(crate) RuleTable);

impl AnyRule {
    #[inline(always)]
    fn row<V: Bits>(
        self,
        coefficients: &mut Coefficients<V>,
        a: Sum<V>,
        b: Sum<V>,
        outer: Sum<V>,
        cell: V,
    ) -> V {
        let pair_ones = a.ones.xor(b.ones);
        let pair = add(a.twos, b.twos, a.ones.and(b.ones));
        let total = add(pair.ones, outer.twos, pair_ones.and(outer.ones));
        let one = pair_ones.xor(outer.ones);
        let two = total.ones;
        let four = pair.twos.xor(total.twos);
        let eight = pair.twos.and(total.twos);

        coefficients.0[1] = V::splat(!0).and_not(cell);
        coefficients.0[2] = cell;
        // The constant term is dead, since there is no B0.
        let from_0 = one.and(self.coefficient(coefficients, 1));
        let below_4 = xor_and(from_0, two, self.two_terms(coefficients, 2, one));
        let from_4 = xor_and(
            self.two_terms(coefficients, 4, one),
            two,
            self.two_terms(coefficients, 6, one),
        );
        xor_and(xor_and(below_4, four, from_4), eight, self.two_terms(coefficients, 8, one))
    }

    #[inline(always)]
    fn two_terms<V: Bits>(self, coefficients: &Coefficients<V>, even: usize, one: V) -> V {
        xor_and(self.coefficient(coefficients, even), one, self.coefficient(coefficients, even + 1))
    }

    #[inline(always)]
    fn coefficient<V: Bits>(self, coefficients: &Coefficients<V>, term: usize) -> V {
        coefficients.0[usize::from(self.0.0[term] & 3)]
    }
}

impl Circuit for AnyRule {
    #[inline(always)]
    fn two_rows<V: Bits>(
        self,
        coefficients: &mut Coefficients<V>,
        sums: [Sum<V>; 4],
        cells: [V; 2],
    ) -> [V; 2] {
        let [above, upper, lower, below] = sums;
        [
            self.row(coefficients, upper, lower, above, cells[0]),
            self.row(coefficients, upper, lower, below, cells[1]),
        ]
    }
}

#[inline(always)]
fn xor_and<V: Bits>(a: V, b: V, c: V) -> V {
    if V::TERNARY { V::ternary::<XOR_AND>(a, b, c) } else { a.xor(b.and(c)) }
}
