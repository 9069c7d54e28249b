// Packs each row into an integer, and counts for all its columns at once.
// A row can have at most 64 columns.

#include <cstdint>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size();
        int columns = board[0].size();
        // One integer per row, with a dead row before the first and after the last.
        vector<uint64_t> words(rows + 2, 0);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                words[row + 1] = words[row + 1] << 1 | board[row][column];
            }
        }

        for (int row = 0; row < rows; row++) {
            uint64_t above = words[row], middle = words[row + 1], below = words[row + 2];
            vector<uint64_t> shifted = {
                above >> 1, above, above << 1,
                middle >> 1, middle << 1,
                below >> 1, below, below << 1,
            };
            uint64_t ones = 0, twos = 0, fourOrMore = 0;
            for (uint64_t word : shifted) {
                uint64_t carry = ones & word;
                ones ^= word;
                fourOrMore |= twos & carry;
                twos ^= carry;
            }
            uint64_t twoOrThree = twos & ~fourOrMore;
            uint64_t oddOrAlive = ones | middle;
            uint64_t lives = twoOrThree & oddOrAlive;
            for (int column = 0; column < columns; column++) {
                board[row][column] = (lives >> (columns - 1 - column)) & 1;
            }
        }
    }
};
