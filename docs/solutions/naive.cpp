// The obvious attempt, which is wrong: it counts cells that it has already overwritten.

#include <algorithm>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size();
        int columns = board[0].size();

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int r = max(row - 1, 0); r < min(row + 2, rows); r++) {
                    for (int c = max(column - 1, 0); c < min(column + 2, columns); c++) {
                        if (r != row || c != column) {
                            // Wrong: this cell may already have been overwritten.
                            neighbours += board[r][c];
                        }
                    }
                }
                bool lives = neighbours == 3 || (neighbours == 2 && board[row][column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
        }
    }
};
