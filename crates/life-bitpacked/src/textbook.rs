//! A short solution to LeetCode 289 (Game of Life) that stores one bit per cell, so that each
//! bitwise operation processes 32 cells at once.
//!
//! All rows must have the same length and contain only 0 and 1. Unlike [`step`](crate::step), this
//! version does not validate its input.

#![expect(clippy::ptr_arg, reason = "LeetCode requires this signature")]
#![allow(clippy::needless_range_loop, reason = "indices are clearer than iterators here")]

use bitvec::prelude::*;

/// Number of cells in a word.
const WORD: usize = 32;

/// Advances `board` by one generation. Packs the cells into bits, and then counts the eight
/// neighbours of a whole word of cells at a time.
pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);

    // Surround the board with dead cells, so that the edges need no special handling. Each
    // neighbour is then at a fixed bit offset from its cell: for example, the cell above is
    // `stride` bits earlier. So one 32-bit read fetches the same neighbour of 32 cells.
    let stride = columns.next_multiple_of(WORD) + 2;
    let mut bits: BitVec = BitVec::repeat(false, (rows + 2) * stride);
    for row in 0..rows {
        for column in 0..columns {
            bits.set((row + 1) * stride + column + 1, board[row][column] == 1);
        }
    }
    let word_at = |start: usize| bits[start..start + WORD].load_le::<u32>();

    for row in 0..rows {
        for left in (0..columns).step_by(WORD) {
            let here = (row + 1) * stride + left + 1;
            let above = here - stride;
            let below = here + stride;
            // Bit i of these three words holds the neighbour count of cell i. `ones` and `twos` are
            // its low two binary digits, and `four_or_more` is set once the count reaches 4.
            let mut ones = 0;
            let mut twos = 0;
            let mut four_or_more = 0;
            for start in
                [above - 1, above, above + 1, here - 1, here + 1, below - 1, below, below + 1]
            {
                let neighbours = word_at(start);
                let carry = ones & neighbours;
                ones ^= neighbours;
                four_or_more |= twos & carry;
                twos ^= carry;
            }
            // A cell lives if it has 3 neighbours, or if it has 2 and is already alive.
            let next = twos & !four_or_more & (ones | word_at(here));
            for column in left..columns.min(left + WORD) {
                board[row][column] = (next >> (column - left) & 1) as i32;
            }
        }
    }
}
