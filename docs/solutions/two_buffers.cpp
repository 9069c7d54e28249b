// Reads only the old board, and builds a new one row by row. Extra space: O(mn).

#include <algorithm>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size();
        vector<vector<int>> updated(rows);
        for (int row = 0; row < rows; row++) {
            updated[row] = nextRow(board, row);
        }
        board = updated;
    }

    vector<int> nextRow(const vector<vector<int>>& old, int row) {
        int rows = old.size();
        int columns = old[row].size();
        vector<int> result = vector<int>(columns, 0);

        for (int column = 0; column < columns; column++) {
            int neighbours = 0;
            for (int r = max(row - 1, 0); r < min(row + 2, rows); r++) {
                for (int c = max(column - 1, 0); c < min(column + 2, columns); c++) {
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
};
