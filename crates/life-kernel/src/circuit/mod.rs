//! The adders, and the circuits that turn rows of cells into the next generation.
//!
//! A circuit works in two stages. It first *reads* each row, from the cells and their west and east
//! neighbours, into a type of its own. A rule that counts needs only their sum. That is made once,
//! and used for three rows of the result.
//!
//! It then makes two rows at once, because they share the two middle rows:
//!
//! ```text
//!   above  ─────────────┐
//!   upper  ─┐           ├─ next upper
//!           ├─ shared ──┤
//!   lower  ─┘           ├─ next lower
//!   below  ─────────────┘
//! ```
//!
//! | Module | Rules |
//! |---|---|
//! | [`conway`] | B3/S23, which has the shortest circuit |
//! | [`counting`] | any B/S rule on eight neighbours |
//! | [`hexagonal`] | B/S rules on six or four neighbours |
//! | [`lookup`] | any rule, from its table |

pub(crate) mod conway;
pub(crate) mod counting;
pub(crate) mod hexagonal;
pub(crate) mod lookup;

use crate::vector::{Bits, Wide};

/// The three inputs of a ternary instruction, as the columns of its truth table. Any formula in
/// these gives the table for that formula.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

pub(crate) const XOR3: i32 = A ^ B ^ C;
/// The carry of a full adder, from two of its inputs and its sum.
const CARRY_FROM_SUM: i32 = A & B | (A | B) & !C;
const XOR_AND: i32 = A ^ B & C;

/// A rule in the form from which its circuit is built, for vectors of any width.
pub(crate) trait Design: Copy {
    type Circuit<V: Wide>: Circuit<V>;

    fn build<V: Wide>(self) -> Self::Circuit<V>;

    /// The design for cells that come as columns in place of rows. Counts do not care.
    #[cfg_attr(optimised, inline(always))]
    fn transposed(self) -> Self {
        self
    }
}

/// A rule as logic on vectors of `V`, with any working memory that it needs.
pub(crate) trait Circuit<V: Wide> {
    /// What the circuit needs to know of a row.
    type Row: Row<V>;

    /// The next state of two rows of `cells`, from the rows above, at and below them.
    fn two_rows(&mut self, rows: [Self::Row; 4], cells: [V; 2]) -> [V; 2];

    /// The same for one row. The compiler drops the work for the second.
    #[cfg_attr(optimised, inline(always))]
    fn one_row(&mut self, rows: [Self::Row; 3], cells: V) -> V {
        let [above, middle, below] = rows;
        self.two_rows([above, middle, below, below], [cells, cells])[0]
    }
}

/// What a circuit keeps of each cell of a row and its west and east neighbours. It is made of
/// vectors that have a bit for each cell, so it moves as the cells would.
pub(crate) trait Row<V: Wide>: Copy {
    /// Whether rows stay in registers from one turn of a loop to the next. Unrolling is slow to
    /// compile, and gains nothing otherwise.
    const STAYS_IN_REGISTERS: bool = true;

    fn read(west: V, cell: V, east: V) -> Self;

    /// Reads at two cells that lie side by side, which may share some work.
    #[cfg_attr(optimised, inline(always))]
    fn read_pair(west: V, left: V, right: V, east: V) -> [Self; 2] {
        [Self::read(west, left, right), Self::read(left, right, east)]
    }

    fn moved<M: Move>(self) -> Self;
}

/// A row as it is, for a rule that tells one neighbour from another.
#[derive(Clone, Copy)]
pub(crate) struct Cells<V> {
    pub(crate) west: V,
    pub(crate) cell: V,
    pub(crate) east: V,
}

impl<V: Wide> Row<V> for Cells<V> {
    const STAYS_IN_REGISTERS: bool = false;

    #[cfg_attr(optimised, inline(always))]
    fn read(west: V, cell: V, east: V) -> Self {
        Self { west, cell, east }
    }

    #[cfg_attr(optimised, inline(always))]
    fn moved<M: Move>(self) -> Self {
        Self { west: M::apply(self.west), cell: M::apply(self.cell), east: M::apply(self.east) }
    }
}

/// A way to move the cells within a vector. It is a type, since a closure might not be inlined.
pub(crate) trait Move {
    fn apply<V: Wide>(vector: V) -> V;
}

macro_rules! moves {
    ($($name:ident => $method:ident,)*) => {$(
        pub(crate) struct $name;

        impl Move for $name {
            #[cfg_attr(optimised, inline(always))]
            fn apply<V: Wide>(vector: V) -> V {
                vector.$method()
            }
        }
    )*};
}

moves! {
    PreviousLanes => previous_lanes,
    NextLanes => next_lanes,
    PreviousRows => previous_rows,
    NextRows => next_rows,
}

/// Moves each lane up by one, or down, and the lane at the end round to the other end.
pub(crate) struct RotatedLanes<const UP: bool>;

impl<const UP: bool> Move for RotatedLanes<UP> {
    #[cfg_attr(optimised, inline(always))]
    fn apply<V: Wide>(vector: V) -> V {
        let from = [vector.words()];
        let from: &[u64] = bytemuck::cast_slice(&from);
        let mut to = [vector.words()];
        for (lane, word) in bytemuck::cast_slice_mut(&mut to).iter_mut().enumerate() {
            *word = from[(lane + if UP { V::LANES - 1 } else { 1 }) % V::LANES];
        }
        V::load(&to[0])
    }
}

/// Reads a row that lies along each lane, with dead cells beyond the lane's ends.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn read_lanes<V: Wide, R: Row<V>>(cells: V) -> R {
    R::read(cells.shl(1), cells, cells.shr(1))
}

/// A number from 0 to 3 for each cell. A *row sum* counts a cell and those to its west and east.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub(crate) ones: V,
    pub(crate) twos: V,
}

impl<V: Wide> Row<V> for Sum<V> {
    #[cfg_attr(optimised, inline(always))]
    fn read(west: V, cell: V, east: V) -> Self {
        add(west, east, cell)
    }

    #[cfg_attr(optimised, inline(always))]
    fn read_pair(west: V, left: V, right: V, east: V) -> [Self; 2] {
        [add(left, right, west), add(left, right, east)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn moved<M: Move>(self) -> Self {
        Self { ones: M::apply(self.ones), twos: M::apply(self.twos) }
    }
}

/// A full adder. Two calls with the same `a` and `b` share two of their five instructions.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    if V::TERNARY {
        // A ternary instruction overwrites an input. Taking the carry from the sum, and not from `c`,
        // saves a copy of `c`.
        let ones = V::ternary::<XOR3>(a, b, c);
        return Sum { ones, twos: V::ternary::<CARRY_FROM_SUM>(a, b, ones) };
    }
    let either = a.xor(b);
    Sum { ones: either.xor(c), twos: a.and(b).or(either.and(c)) }
}

/// `a ^ (b & c)`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn xor_and<V: Bits>(a: V, b: V, c: V) -> V {
    if V::TERNARY { V::ternary::<XOR_AND>(a, b, c) } else { a.xor(b.and(c)) }
}
