//! LeetCode 289 with a bit per cell, so that one operation counts for 32 cells at once.
//!
//! The rows must be of one length and hold only 0 and 1, which [`step`](crate::step) checks and
//! this does not.

#![expect(clippy::ptr_arg, reason = "the signature is LeetCode's")]
#![allow(clippy::needless_range_loop, reason = "rows and columns read best as indices")]

use bitvec::prelude::*;

/// The cells in a word.
const WORD: usize = 32;

/// Packs the board into bits, and adds up the eight neighbours of a whole word of cells.
pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);

    // With a dead border around the cells, every neighbour is a word at a fixed distance.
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
            // Bit i of these three words is the count of cell i, in binary.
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
            // A count of 3, or of 2 with the cell alive.
            let next = twos & !four_or_more & (ones | word_at(here));
            for column in left..columns.min(left + WORD) {
                board[row][column] = (next >> (column - left) & 1) as i32;
            }
        }
    }
}
