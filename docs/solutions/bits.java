// Packs each row into an integer, and counts for all its columns at once.
// A row can have at most 63 columns.

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int columns = board[0].length;
        // One integer per row, with a dead row before the first and after the last.
        long[] words = new long[rows + 2];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                words[row + 1] = words[row + 1] << 1 | board[row][column];
            }
        }

        for (int row = 0; row < rows; row++) {
            long above = words[row], middle = words[row + 1], below = words[row + 2];
            long[] shifted = {
                above >> 1, above, above << 1,
                middle >> 1, middle << 1,
                below >> 1, below, below << 1,
            };
            long ones = 0, twos = 0, fourOrMore = 0;
            for (long word : shifted) {
                long carry = ones & word;
                ones ^= word;
                fourOrMore |= twos & carry;
                twos ^= carry;
            }
            long twoOrThree = twos & ~fourOrMore;
            long oddOrAlive = ones | middle;
            long lives = twoOrThree & oddOrAlive;
            for (int column = 0; column < columns; column++) {
                board[row][column] = (int) (lives >> (columns - 1 - column)) & 1;
            }
        }
    }
}
