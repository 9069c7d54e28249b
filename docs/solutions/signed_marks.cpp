// Marks a cell that dies with -1 and one that is born with 2. Extra space: O(1).

#include <algorithm>
#include <cstdlib>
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
                        bool wasAlive = abs(board[r][c]) == 1;
                        if (wasAlive && (r != row || c != column)) {
                            neighbours += 1;
                        }
                    }
                }
                if (board[row][column] == 1 && neighbours != 2 && neighbours != 3) {
                    board[row][column] = -1;
                } else if (board[row][column] == 0 && neighbours == 3) {
                    board[row][column] = 2;
                }
            }
        }

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                board[row][column] = board[row][column] > 0 ? 1 : 0;
            }
        }
    }
};
