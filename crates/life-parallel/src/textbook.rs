//! An interview-style solution to LeetCode 289 (Game of Life) that uses two buffers and rayon.
//!
//! All rows must have the same length and contain only 0 and 1. Unlike [`step`](crate::step), this
//! solution does not check that.

#![allow(clippy::needless_range_loop, reason = "indices are clearer than iterators here")]

use rayon::prelude::*;

/// Builds a new board in parallel. Every thread reads the old board, and each new row is written by
/// one thread.
pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let old = &*board;
    let updated: Vec<_> = (0..old.len()).into_par_iter().map(|row| next_row(old, row)).collect();
    *board = updated;
}

fn next_row(old: &[Vec<i32>], row: usize) -> Vec<i32> {
    let rows = old.len();
    let columns = old[row].len();
    let mut result = vec![0; columns];

    for column in 0..columns {
        let mut neighbours = 0;
        for r in row.saturating_sub(1)..rows.min(row + 2) {
            for c in column.saturating_sub(1)..columns.min(column + 2) {
                if (r, c) != (row, column) {
                    neighbours += old[r][c];
                }
            }
        }
        if neighbours == 3 || (neighbours == 2 && old[row][column] == 1) {
            result[column] = 1;
        }
    }
    result
}
