// Counts in a copy of the board, and writes into the board. Extra space: O(mn).

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int columns = board[0].length;
        int[][] old = board.clone();
        for (int row = 0; row < rows; row++) {
            old[row] = board[row].clone();
        }

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, rows); r++) {
                    for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, columns); c++) {
                        if (r != row || c != column) {
                            neighbours += old[r][c];
                        }
                    }
                }
                boolean lives = neighbours == 3 || (neighbours == 2 && old[row][column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
        }
    }
}
