//! Steps a 32×32 square by [table lookup](crate::circuit::lookup), skipping rows that are stable.
//!
//! Table lookup is ten times slower than counting neighbours, so it is worth tracking which rows
//! may change (the *dirty* rows). The square is double-buffered, so each new generation overwrites
//! the generation from two steps earlier. If a row and its two adjacent rows are the same as two
//! generations ago, the row's next state is already in the output buffer. This skips empty space,
//! still lifes (patterns that never change) and period-2 oscillators such as blinkers.
//!
//! Cells outside the square are unknown, so a border of invalid cells grows inwards by one cell per
//! generation. Invalid cells are neither updated nor compared.

use life_core::internal::ones;

use crate::circuit::lookup::RowTables;
use crate::vector::Narrow;

/// Width and height, in cells, of the square that [`advance_square`] steps. At one byte per cell, a
/// row of this width exactly fills a 256-bit vector.
const SIDE: usize = 32;

/// Mask with bit `y` set for each odd row `y`. Rows are stepped in pairs (1 and 2, 3 and 4, and so
/// on), so these are the upper rows of the pairs.
const UPPER_ROWS: u64 = 0xaaaa_aaaa;

/// Advances a 32×32 square of cells, stored as one word per row, in place by `generations`.
///
/// The cells outside the square are unknown, so the result is correct only for cells at least
/// `generations` cells from the edge. The rule must keep empty space empty (no B0).
#[cfg_attr(optimised, inline(always))]
pub(crate) fn advance_square<V: Narrow>(
    rows: &mut [u64; SIDE],
    generations: u32,
    tables: &RowTables,
) {
    // Bit `y` is set if row `y` may be changing. Initially, that is every non-empty row.
    let mut dirty = 0;
    for (y, &row) in rows.iter().enumerate() {
        dirty |= u64::from(row != 0) << y;
    }
    // `step_rows` treats a row as stable if its new value matches the one from two generations
    // earlier. The first step has no such value, so it compares with a copy of the initial state.
    // This works because a row that is unchanged after one generation is also stable.
    let mut spare = *rows;
    let mut old = &mut *rows;
    let mut new = &mut spare;
    // Bit mask of the rows that the unknown cells outside the square cannot have affected yet. It
    // loses one row at each end per generation. The same mask applies to the columns.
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

/// Computes the next generation of `old` into `new`, for the rows in the bit mask `wanted`.
///
/// On entry, `new` holds the generation before `old`. Returns a bit mask of the rows of `new` that
/// this call changed.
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

/// Returns `bits` with both neighbours of every set bit also set.
#[cfg_attr(optimised, inline(always))]
fn dilated(bits: u64) -> u64 {
    bits << 1 | bits | bits >> 1
}

/// Takes four consecutive `rows`, and returns the next state of the middle two. Bit 0 of each
/// result is left as 0, because that cell has no known west neighbour.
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
