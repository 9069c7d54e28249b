//! Computes the next generation under any rule, by looking up each cell's 3×3 block in a table.
//!
//! SIMD byte shuffles can look up a whole vector of indices in a table of up to 64 bytes. Such a
//! table has 512 bits, one for each possible 3×3 block. Three horizontally adjacent cells form a
//! *triple*, a number from 0 to 7. Two of a block's triples select a byte of the table, and the
//! third selects a bit of that byte:
//!
//! ```text
//!    above   . O .     2 ─────────────────────────────── bit ─┐
//!    upper   . . O     4 ─┐                                   ├─ next state
//!    lower   O O O     7 ─┴─ 4 + 8 × 7 ─ table[60] ───── byte ┘
//! ```
//!
//! The input vectors have one bit per cell, so they are first transposed to one byte per cell.

use life_core::internal::{Block, Table};

use crate::circuit::{Cells, Circuit, Design};
use crate::packing::transpose::transpose_eight;
use crate::vector::{ByteTable, Job, Narrow, Wide, low_bit_of_each_cell};

/// Lookup tables for stepping two adjacent rows at once.
///
/// A *triple* is a cell and its west and east neighbours, read as a number from 0 to 7. Both tables
/// are arrays of bytes. Given the triples in four consecutive rows, named `above`, `upper`, `lower`
/// and `below`, the next states of the two middle cells are:
///
/// ```text
/// index = upper + 8 * lower
/// upper cell = bit `above` of self.upper[index]
/// lower cell = bit `below` of self.lower[index]
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowTables {
    /// The table for the upper of the two rows being stepped.
    pub(crate) upper: ByteTable,
    /// The table for the lower of the two rows being stepped.
    pub(crate) lower: ByteTable,
}

impl RowTables {
    fn new(next: impl Fn(Block) -> bool) -> Self {
        let next_of = |triples: [usize; 3]| {
            next(Block::from_rows(triples.map(|triple| [1, 2, 4].map(|cell| triple & cell != 0))))
        };
        let mut upper_table = [0; 64];
        let mut lower_table = [0; 64];
        for index in 0..64 {
            let upper = index % 8;
            let lower = index / 8;
            for outer in 0..8 {
                upper_table[index] |= u8::from(next_of([outer, upper, lower])) << outer;
                lower_table[index] |= u8::from(next_of([upper, lower, outer])) << outer;
            }
        }
        Self { upper: ByteTable::new(upper_table), lower: ByteTable::new(lower_table) }
    }
}

/// Lookup tables for a rule, and for the same rule with x and y swapped. The second set is for
/// stepping a transposed board, whose columns are stored as rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tables {
    by_rows: RowTables,
    by_columns: RowTables,
}

impl Tables {
    pub(crate) fn new(table: &Table) -> Self {
        Self {
            by_rows: RowTables::new(|block| table.get(block)),
            by_columns: RowTables::new(|block| table.get(block.transposed())),
        }
    }

    pub(crate) fn design(&self) -> Lookup<'_> {
        Lookup { tables: &self.by_rows, transposed: &self.by_columns }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) tables: &'a RowTables,
    transposed: &'a RowTables,
}

impl Design for Lookup<'_> {
    type Circuit<V: Wide> = Self;

    #[cfg_attr(optimised, inline(always))]
    fn build<V: Wide>(self) -> Self {
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn transposed(self) -> Self {
        Self { tables: self.transposed, transposed: self.tables }
    }
}

impl<V: Wide> Circuit<V> for Lookup<'_> {
    type Row = Cells<V>;

    #[cfg_attr(optimised, inline(always))]
    fn two_rows(&mut self, rows: [Cells<V>; 4], _: [V; 2]) -> [V; 2] {
        V::run_out_of_line(TwoRows { tables: self.tables, rows: &rows })
    }
}

/// Steps the middle two of four rows by table lookup. This takes several hundred instructions, and
/// inlining them at every call site would make the build slow. Wrapping them in a [`Job`] lets them
/// be compiled as a separate function.
struct TwoRows<'a, V> {
    tables: &'a RowTables,
    rows: &'a [Cells<V>; 4],
}

impl<V: Wide> Job for TwoRows<'_, V> {
    type Output = [V; 2];

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> [V; 2] {
        let [above, upper, lower, below] = *self.rows;
        let middles = to_bytes(upper, lower);
        let outers = to_bytes(above, below);

        let triple = V::splat(7 * low_bit_of_each_cell(1));
        let mut next = [V::splat(0); 2];
        for bit in (0..8).rev() {
            let triple_above = outers[bit].and(triple);
            let triple_below = outers[bit].shr(3).and(triple);
            next[0] = next[0].shl(1).or(middles[bit].look_up(&self.tables.upper, triple_above));
            next[1] = next[1].shl(1).or(middles[bit].look_up(&self.tables.lower, triple_below));
        }
        next
    }
}

/// Converts two rows from one bit per cell to one byte per cell position. Bits 0 to 2 of a byte are
/// the west neighbour, the cell and the east neighbour in `first`, and bits 3 to 5 are the same
/// cells in `second`.
///
/// Each input byte holds eight cells, so the result needs eight vectors. The cell at bit `i` of
/// input byte `j` goes to byte `j` of vector `i`.
#[cfg_attr(optimised, inline(always))]
fn to_bytes<V: Wide>(first: Cells<V>, second: Cells<V>) -> [V; 8] {
    let none = V::splat(0);
    let mut bits =
        [first.west, first.cell, first.east, second.west, second.cell, second.east, none, none];
    transpose_eight(&mut bits, 1);
    bits
}
