//! The obvious attempt, which is wrong: it counts cells that it has already overwritten.

pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);

    for row in 0..rows {
        for column in 0..columns {
            let mut neighbours = 0;
            for r in row.saturating_sub(1)..rows.min(row + 2) {
                for c in column.saturating_sub(1)..columns.min(column + 2) {
                    if (r, c) != (row, column) {
                        // Wrong: this cell may already have been overwritten.
                        neighbours += board[r][c];
                    }
                }
            }
            let lives = neighbours == 3 || (neighbours == 2 && board[row][column] == 1);
            board[row][column] = if lives { 1 } else { 0 };
        }
    }
}
