//! Packs each row into an integer, and counts for all its columns at once.
//! A row can have at most 64 columns.

pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
    let rows = board.len();
    let columns = board.first().map_or(0, Vec::len);
    // One integer per row, with a dead row before the first and after the last.
    let mut words = vec![0_u64; rows + 2];
    for row in 0..rows {
        for column in 0..columns {
            words[row + 1] = words[row + 1] << 1 | board[row][column] as u64;
        }
    }

    for row in 0..rows {
        let above = words[row];
        let middle = words[row + 1];
        let below = words[row + 2];
        let shifted = [
            above >> 1,
            above,
            above << 1,
            middle >> 1,
            middle << 1,
            below >> 1,
            below,
            below << 1,
        ];
        let mut ones = 0;
        let mut twos = 0;
        let mut four_or_more = 0;
        for word in shifted {
            let carry = ones & word;
            ones ^= word;
            four_or_more |= twos & carry;
            twos ^= carry;
        }
        let two_or_three = twos & !four_or_more;
        let odd_or_alive = ones | middle;
        let lives = two_or_three & odd_or_alive;
        for column in 0..columns {
            board[row][column] = (lives >> (columns - 1 - column)) as i32 & 1;
        }
    }
}
