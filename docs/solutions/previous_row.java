// Keeps copies of the two overwritten rows that are still needed. Extra space: O(n).

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int columns = board[0].length;
        // Above the first row, all cells are dead.
        int[] above = new int[columns];

        for (int row = 0; row < rows; row++) {
            int[] middle = board[row].clone();
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, columns); c++) {
                    neighbours += above[c];
                    if (c != column) {
                        neighbours += middle[c];
                    }
                    // The row below has not been overwritten yet.
                    if (row + 1 < rows) {
                        neighbours += board[row + 1][c];
                    }
                }
                boolean lives = neighbours == 3 || (neighbours == 2 && middle[column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
            above = middle;
        }
    }
}
