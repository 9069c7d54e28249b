// Reads only the old board, and builds a new one row by row. Extra space: O(mn).

class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int[][] updated = new int[rows][];
        for (int row = 0; row < rows; row++) {
            updated[row] = nextRow(board, row);
        }
        for (int row = 0; row < rows; row++) {
            board[row] = updated[row];
        }
    }

    private int[] nextRow(int[][] old, int row) {
        int rows = old.length;
        int columns = old[row].length;
        int[] result = new int[columns];

        for (int column = 0; column < columns; column++) {
            int neighbours = 0;
            for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, rows); r++) {
                for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, columns); c++) {
                    if (r != row || c != column) {
                        neighbours += old[r][c];
                    }
                }
            }
            if (neighbours == 3 || (neighbours == 2 && old[row][column] == 1)) {
                result[column] = 1;
            }
        }
        return result;
    }
}
