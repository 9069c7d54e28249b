//! Steps a 32×32 square by [table](crate::circuit::lookup), and only in the rows that are not at rest.
//!
//! Looking a row up takes ten times as long as counting it, so here it pays to skip rows. Two
//! squares take turns, and a new generation is written over the one two before it. If a row and
//! those beside it are as they were two generations ago, so is the row's future, which is then in
//! place already. That skips empty space, still lifes and blinkers.
//!
//! The outer cells go wrong, one more in each generation, so they are neither stepped nor compared.

use life_core::internal::ones;

use crate::circuit::lookup::RowTables;
use crate::vector::Narrow;

/// The cells on a side. A vector has a byte for each cell of a row.
const SIDE: usize = 32;

/// Rows are stepped in pairs, of which the upper one is odd.
const UPPER_ROWS: u64 = 0xaaaa_aaaa;

/// Only the cells at least `generations` from the edge are right afterwards. The rule has no B0.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn advance_square<V: Narrow>(
    rows: &mut [u64; SIDE],
    generations: u32,
    tables: &RowTables,
) {
    // The rows with a cell that is not at rest. At first only dead cells are known to be at rest.
    let mut dirty = 0;
    for (y, &row) in rows.iter().enumerate() {
        dirty |= u64::from(row != 0) << y;
    }
    // Nothing is two generations older than the first. But a row that is the same after one
    // generation is at rest too, so a copy will do.
    let mut spare = *rows;
    let mut old = &mut *rows;
    let mut new = &mut spare;
    // The rows, and also the columns, that are still right.
    let mut valid = u64::from(u32::MAX);
    for _ in 0..generations {
        valid &= valid << 1 & valid >> 1;
        dirty = step_rows::<V>(old, new, dilated(dirty) & valid, valid, tables);
        std::mem::swap(&mut old, &mut new);
    }
    if generations % 2 == 1 {
        *rows = spare;
    }
}

/// Steps the `wanted` rows. Returns those in which a cell is not as it was two generations before.
#[cfg_attr(optimised, inline(always))]
fn step_rows<V: Narrow>(
    old: &[u64; SIDE],
    new: &mut [u64; SIDE],
    wanted: u64,
    valid_columns: u64,
    tables: &RowTables,
) -> u64 {
    let mut changed = 0;
    for upper in ones((wanted | wanted >> 1) & UPPER_ROWS) {
        let four_rows = &old[upper - 1..][..4];
        for (y, next) in (upper..).zip(two_rows::<V>(four_rows, tables)) {
            let difference = (next ^ new[y % SIDE]) & valid_columns;
            new[y % SIDE] ^= difference;
            changed |= u64::from(difference != 0) << y;
        }
    }
    changed
}

/// With the bits on either side of each one.
#[cfg_attr(optimised, inline(always))]
fn dilated(bits: u64) -> u64 {
    bits << 1 | bits | bits >> 1
}

/// The next state of the middle two of four rows, from column 1 on.
#[cfg_attr(optimised, inline(always))]
fn two_rows<V: Narrow>(rows: &[u64], tables: &RowTables) -> [u64; 2] {
    let above = V::triples(rows[0]);
    let upper = V::triples(rows[1]);
    let lower = V::triples(rows[2]);
    let below = V::triples(rows[3]);
    let index = upper.or(lower.shl(3));
    let next_upper = index.look_up(&tables.upper, above).gather_low_bits(1);
    let next_lower = index.look_up(&tables.lower, below).gather_low_bits(1);
    [next_upper << 1, next_lower << 1]
}
