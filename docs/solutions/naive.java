// The obvious attempt, which is wrong: it counts cells that it has already overwritten.

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int columns = board[0].length;

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, rows); r++) {
                    for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, columns); c++) {
                        if (r != row || c != column) {
                            // Wrong: this cell may already have been overwritten.
                            neighbours += board[r][c];
                        }
                    }
                }
                boolean lives = neighbours == 3 || (neighbours == 2 && board[row][column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
        }
    }
}
