// Keeps copies of the two overwritten rows that are still needed. Extra space: O(n).

#include <algorithm>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size();
        int columns = board[0].size();
        // Above the first row, all cells are dead.
        vector<int> above = vector<int>(columns, 0);

        for (int row = 0; row < rows; row++) {
            vector<int> middle = board[row];
            for (int column = 0; column < columns; column++) {
                int neighbours = 0;
                for (int c = max(column - 1, 0); c < min(column + 2, columns); c++) {
                    neighbours += above[c];
                    if (c != column) {
                        neighbours += middle[c];
                    }
                    // The row below has not been overwritten yet.
                    if (row + 1 < rows) {
                        neighbours += board[row + 1][c];
                    }
                }
                bool lives = neighbours == 3 || (neighbours == 2 && middle[column] == 1);
                board[row][column] = lives ? 1 : 0;
            }
            above = middle;
        }
    }
};
