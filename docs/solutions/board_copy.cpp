// Counts in a copy of the board, and writes into the board. Extra space: O(mn).

#include <algorithm>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size();
        int columns = board[0].size();
        vector<vector<int>> old = board;

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int r = max(row - 1, 0); r < min(row + 2, rows); r++) {
                    for (int c = max(column - 1, 0); c < min(column + 2, columns); c++) {
                        if (r != row || c != column) {
                            neighbours += old[r][c];
                        }
                    }
                }
                bool lives = neighbours == 3 || (neighbours == 2 && old[row][column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
        }
    }
};
