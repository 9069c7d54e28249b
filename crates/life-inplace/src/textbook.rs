//! In-place solutions to LeetCode problem 289 (Game of Life), as one would write them in an
//! interview.
//!
//! All rows must have the same length and contain only 0 and 1. Unlike [`step`](crate::step), these
//! functions do not check that.

#![expect(clippy::ptr_arg, reason = "LeetCode requires this signature")]
#![allow(clippy::needless_range_loop, reason = "indices are clearer than iterators here")]

/// Advances `board` by one generation. The first pass sets dying cells to 2 and newborn cells to 3,
/// which keeps their old state readable. The second pass takes `% 2` to get the new state.
pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);

    for row in 0..rows {
        for column in 0..columns {
            let mut neighbours = 0;
            for r in row.saturating_sub(1)..rows.min(row + 2) {
                for c in column.saturating_sub(1)..columns.min(column + 2) {
                    let was_alive = board[r][c] == 1 || board[r][c] == 2;
                    if was_alive && (r, c) != (row, column) {
                        neighbours += 1;
                    }
                }
            }
            if board[row][column] == 1 && neighbours != 2 && neighbours != 3 {
                board[row][column] = 2;
            } else if board[row][column] == 0 && neighbours == 3 {
                board[row][column] = 3;
            }
        }
    }

    for row in 0..rows {
        for column in 0..columns {
            board[row][column] %= 2;
        }
    }
}

/// Advances `board` by one generation. The first pass sets dying cells to -1 and newborn cells to
/// 2, which keeps their old state readable. The second pass tests `> 0` to get the new state.
pub fn game_of_life_signed(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);

    for row in 0..rows {
        for column in 0..columns {
            let mut neighbours = 0;
            for r in row.saturating_sub(1)..rows.min(row + 2) {
                for c in column.saturating_sub(1)..columns.min(column + 2) {
                    let was_alive = board[r][c].abs() == 1;
                    if was_alive && (r, c) != (row, column) {
                        neighbours += 1;
                    }
                }
            }
            if board[row][column] == 1 && neighbours != 2 && neighbours != 3 {
                board[row][column] = -1;
            } else if board[row][column] == 0 && neighbours == 3 {
                board[row][column] = 2;
            }
        }
    }

    for row in 0..rows {
        for column in 0..columns {
            board[row][column] = if board[row][column] > 0 { 1 } else { 0 };
        }
    }
}
