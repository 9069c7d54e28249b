//! An interview-style solution to LeetCode 289 (Game of Life) that copies the previous row.
//!
//! All rows must have the same length and contain only 0 and 1. Unlike [`step`](crate::step), this
//! solution does not check that.

#![expect(clippy::ptr_arg, reason = "LeetCode requires this signature")]
#![allow(clippy::needless_range_loop, reason = "indices are clearer than iterators here")]

/// Advances the board in place, row by row. Keeps old copies of the current row and the one above.
pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);
    // Above the first row, all cells are dead.
    let mut above = vec![0; columns];

    for row in 0..rows {
        let middle = board[row].clone();
        for column in 0..columns {
            let mut neighbours = 0;
            for c in column.saturating_sub(1)..columns.min(column + 2) {
                neighbours += above[c];
                if c != column {
                    neighbours += middle[c];
                }
                // The row below has not been overwritten yet.
                if row + 1 < rows {
                    neighbours += board[row + 1][c];
                }
            }
            let lives = neighbours == 3 || (neighbours == 2 && middle[column] == 1);
            board[row][column] = if lives { 1 } else { 0 };
        }
        above = middle;
    }
}
