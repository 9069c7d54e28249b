// Marks a cell that dies with 2 and one that is born with 3. Extra space: O(1).

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int columns = board[0].length;

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, rows); r++) {
                    for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, columns); c++) {
                        boolean wasAlive = board[r][c] == 1 || board[r][c] == 2;
                        if (wasAlive && (r != row || c != column)) {
                            neighbours += 1;
                        }
                    }
                }
                if (board[row][column] == 1 && neighbours != 2 && neighbours != 3) {
                    board[row][column] = 2;
                } else if (board[row][column] == 0 && neighbours == 3) {
                    board[row][column] = 3;
                }
            }
        }

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                board[row][column] %= 2;
            }
        }
    }
}
