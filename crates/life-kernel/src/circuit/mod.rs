//! Bit-sliced adders, and the logic circuits that compute the next generation from rows of cells.
//!
//! A circuit works in two stages. First it *reads* each row, converting the cells and their west
//! and east neighbours to a [`Row`] type. For a rule that only counts neighbours, that type is the
//! sum of the three cells. Each row is read once and contributes to three output rows.
//!
//! The circuit then computes two output rows at once, because both depend on the two middle input
//! rows and can share work:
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
//! | [`conway`] | Conway's Life (B3/S23), which has the shortest circuit |
//! | [`counting`] | any birth/survival rule that counts eight neighbours |
//! | [`hexagonal`] | birth/survival rules that count six or four neighbours |
//! | [`lookup`] | any rule, by table lookup |

pub(crate) mod conway;
pub(crate) mod counting;
pub(crate) mod hexagonal;
pub(crate) mod lookup;

use crate::vector::{Bits, Wide};

/// `A`, `B` and `C` are used to build truth tables for AVX-512's `vpternlog` instruction, which
/// computes any Boolean function of three inputs from an 8-bit table. Each constant lists one
/// input's value in the eight possible cases. Applying a function to the constants therefore gives
/// its table: for example, `A ^ B ^ C` is the table for XOR.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

pub(crate) const XOR3: i32 = A ^ B ^ C;
/// The 8-bit truth table of a full adder's carry, for AVX-512's three-input logic instruction. `A`
/// and `B` stand for two of the adder's inputs, and `C` stands for its sum bit.
const CARRY_FROM_SUM: i32 = A & B | (A | B) & !C;
const XOR_AND: i32 = A ^ B & C;

/// Describes a rule independently of the vector type, and builds its [`Circuit`] for any such type.
pub(crate) trait Design: Copy {
    type Circuit<V: Wide>: Circuit<V>;

    fn build<V: Wide>(self) -> Self::Circuit<V>;

    /// Returns the equivalent rule for a board whose rows and columns are swapped. The default
    /// returns `self`, which is correct for rules that only count neighbours.
    #[cfg_attr(optimised, inline(always))]
    fn transposed(self) -> Self {
        self
    }
}

/// A rule implemented as bitwise logic on vectors of type `V`, with any scratch state it needs.
pub(crate) trait Circuit<V: Wide> {
    /// The values that the circuit precomputes from one row of cells. For example, a rule that
    /// counts neighbours uses the sum of each cell and its west and east neighbours.
    type Row: Row<V>;

    /// Returns the next generation of the two adjacent rows in `cells`. `rows` holds the
    /// precomputed [`Row`] values of four rows: the row above, the two rows themselves, and the row
    /// below.
    fn two_rows(&mut self, rows: [Self::Row; 4], cells: [V; 2]) -> [V; 2];

    /// Returns the next state of a single row. This calls `two_rows`, and the compiler eliminates
    /// the unused second result.
    #[cfg_attr(optimised, inline(always))]
    fn one_row(&mut self, rows: [Self::Row; 3], cells: V) -> V {
        let [above, middle, below] = rows;
        self.two_rows([above, middle, below, below], [cells, cells])[0]
    }
}

/// The values that a [`Circuit`] precomputes for one row, such as the sum of each cell and its west
/// and east neighbours. They are stored as vectors with one bit per cell, so a [`Move`] can shift
/// them just as it shifts a vector of cells.
pub(crate) trait Row<V: Wide>: Copy {
    /// True if values of this type stay in registers between loop iterations. If they do not,
    /// unrolling the loop gains nothing and only increases compile time.
    const STAYS_IN_REGISTERS: bool = true;

    fn read(west: V, cell: V, east: V) -> Self;

    /// Returns `[read(west, left, right), read(left, right, east)]` for four consecutive columns of
    /// cells. An implementation can override this to share work between the two calls.
    #[cfg_attr(optimised, inline(always))]
    fn read_pair(west: V, left: V, right: V, east: V) -> [Self; 2] {
        [Self::read(west, left, right), Self::read(left, right, east)]
    }

    fn moved<M: Move>(self) -> Self;
}

/// A row's cells and their west and east neighbours, kept separate for rules that depend on the
/// positions of neighbours.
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

/// An operation that shifts or rotates the elements of a vector. Operations are types rather than
/// closures because a closure might not be inlined.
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

/// Rotates the lanes of a vector by one position: towards higher indices if `UP` is true, and
/// towards lower indices otherwise.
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

/// Converts `cells` to the [`Row`] values that a circuit takes as input. Each 64-bit lane of
/// `cells` is a separate row of 64 cells, and cells beyond its ends count as dead.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn read_lanes<V: Wide, R: Row<V>>(cells: V) -> R {
    R::read(cells.shl(1), cells, cells.shr(1))
}

/// A two-bit number (0 to 3) for each cell: `ones` holds the low bits and `twos` the high bits. It
/// typically holds a *row sum*, the number of live cells among a cell and its west and east
/// neighbours.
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

/// Adds three bits at each bit position, as a full adder does.
///
/// On a CPU without three-input logic, this takes five instructions. Two of them depend only on `a`
/// and `b`, so the compiler can share them between calls with the same `a` and `b`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    if V::TERNARY {
        // A three-input logic instruction overwrites one of its inputs. Computing the carry from
        // the sum means that `c` is not needed afterwards, so it need not be copied to another
        // register.
        let ones = V::ternary::<XOR3>(a, b, c);
        return Sum { ones, twos: V::ternary::<CARRY_FROM_SUM>(a, b, ones) };
    }
    let either = a.xor(b);
    Sum { ones: either.xor(c), twos: a.and(b).or(either.and(c)) }
}

/// Returns `a ^ (b & c)`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn xor_and<V: Bits>(a: V, b: V, c: V) -> V {
    if V::TERNARY { V::ternary::<XOR_AND>(a, b, c) } else { a.xor(b.and(c)) }
}
