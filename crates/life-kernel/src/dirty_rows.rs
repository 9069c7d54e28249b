//! Steps a small square by [table](crate::lookup), and only in the rows that are not at rest.
//!
//! Looking a row up takes ten times as long as counting it, so here it pays to skip rows. Two
//! squares take turns, and a new generation is written over the one two before it. If a row and
//! those beside it are as they were two generations ago, so is the row's future, which is then in
//! place already. That skips empty space, still lifes and blinkers.
//!
//! The outer cells go wrong, one more in each generation, so they are neither stepped nor compared.

use life_core::internal::ones;

use crate::lookup::RowTables;
use crate::vector::Narrow;

/// The cells that a vector has bytes for. A row is stepped in *pieces* of this many.
const PIECE: usize = 32;

/// Rows are stepped in pairs, of which the upper one is odd.
const UPPER_ROWS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// Advances a square of 32 or 64 cells a side. Only the cells at least `generations` from its
/// edge are right afterwards. The rule has no B0.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn advance_square<V: Narrow, const SIDE: usize>(
    rows: &mut [u64; SIDE],
    generations: u32,
    tables: &RowTables,
) {
    // For each piece, the rows in which it can see a cell that is not at rest. At first only dead
    // cells are known to be at rest.
    let mut dirty = [0; 2];
    for (y, &row) in rows.iter().enumerate() {
        // The shift drops the columns past PIECE + 1, which is the last that the west piece reads.
        dirty[0] |= u64::from(row << (PIECE - 2) != 0) << y;
        dirty[1] |= u64::from(row >> PIECE != 0) << y;
    }
    // Nothing is two generations older than the first. But a row that is the same after one
    // generation is at rest too, so a copy will do.
    let mut spare = *rows;
    let mut old = &mut *rows;
    let mut new = &mut spare;
    // The rows, and also the columns, that are still right.
    let mut valid = u64::MAX >> (64 - SIDE);
    for _ in 0..generations {
        valid &= valid << 1 & valid >> 1;
        let west = step_piece::<V, SIDE, 0>(old, new, dilated(dirty[0]), valid, tables);
        dirty[0] = west.anywhere;
        if SIDE > PIECE {
            let east = step_piece::<V, SIDE, PIECE>(old, new, dilated(dirty[1]), valid, tables);
            dirty[0] |= east.at_the_seam;
            dirty[1] = east.anywhere | west.at_the_seam;
        }
        std::mem::swap(&mut old, &mut new);
    }
    if generations % 2 == 1 {
        *rows = spare;
    }
}

/// The rows of a piece in which a cell is not as it was two generations before.
#[derive(Default)]
struct Changes {
    anywhere: u64,
    /// In the column next to the other piece.
    at_the_seam: u64,
}

/// Steps the `wanted` rows of the piece that lies east of column `WEST`. Column 0 is never right,
/// so it belongs to no piece.
#[cfg_attr(optimised, inline(always))]
fn step_piece<V: Narrow, const SIDE: usize, const WEST: usize>(
    old: &[u64; SIDE],
    new: &mut [u64; SIDE],
    wanted: u64,
    valid: u64,
    tables: &RowTables,
) -> Changes {
    let columns = u64::from(u32::MAX) << (WEST + 1) & valid;
    let seam = if WEST == 0 { PIECE } else { PIECE + 1 };
    let wanted = wanted & valid;
    let mut changes = Changes::default();
    for upper in ones((wanted | wanted >> 1) & UPPER_ROWS) {
        let four_rows = &old[upper - 1..][..4];
        for (y, next) in (upper..).zip(two_rows::<V>(four_rows, WEST, tables)) {
            let difference = (next ^ new[y % SIDE]) & columns;
            new[y % SIDE] ^= difference;
            changes.anywhere |= u64::from(difference != 0) << y;
            changes.at_the_seam |= (difference >> seam & 1) << y;
        }
    }
    changes
}

/// With the bits on either side of each one.
#[cfg_attr(optimised, inline(always))]
fn dilated(bits: u64) -> u64 {
    bits << 1 | bits | bits >> 1
}

/// The next state of the middle two of four rows, in the piece that lies east of column `west`.
#[cfg_attr(optimised, inline(always))]
fn two_rows<V: Narrow>(rows: &[u64], west: usize, tables: &RowTables) -> [u64; 2] {
    let above = V::triples(rows[0] >> west);
    let upper = V::triples(rows[1] >> west);
    let lower = V::triples(rows[2] >> west);
    let below = V::triples(rows[3] >> west);
    let index = upper.or(lower.shl(3));
    let next_upper = index.look_up(&tables.upper, above).gather_low_bits(1);
    let next_lower = index.look_up(&tables.lower, below).gather_low_bits(1);
    [next_upper << (west + 1), next_lower << (west + 1)]
}
