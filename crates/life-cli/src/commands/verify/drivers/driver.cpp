// Runs solution.cpp on each board from stdin. See language.rs for the protocol.
// SOLVE is the function to call.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

// The file may have a main function of its own.
#define main unused_main
#include "solution.cpp"
#undef main

namespace life_verify {

using Board = std::vector<std::vector<int>>;

// Calls the solution, and tells whether it returned another board.
template <typename Solve>
bool returns_another(Solve solve, Board& board) {
    if constexpr (std::is_convertible_v<decltype(solve(board)), Board>) {
        const Board returned = solve(board);
        return returned != board;
    } else {
        solve(board);
        return false;
    }
}

std::string to_json(const Board& board) {
    std::string rows;
    for (const auto& row : board) {
        std::string cells;
        for (const auto cell : row) {
            cells += (cells.empty() ? "" : ",") + std::to_string(cell);
        }
        rows += (rows.empty() ? "[" : ",[") + cells + "]";
    }
    return "[" + rows + "]";
}

}  // namespace life_verify

int main() {
    std::size_t rows = 0;
    std::size_t columns = 0;
    while (std::cin >> rows >> columns) {
        life_verify::Board board(rows, life_verify::Board::value_type(columns));
        for (auto& row : board) {
            for (auto& cell : row) {
                std::cin >> cell;
            }
        }
        const auto solve = [](life_verify::Board& argument) { return SOLVE(argument); };
        const bool is_another = life_verify::returns_another(solve, board);
        std::cout.flush();
        std::printf("@life-verify %c %s @end\n", is_another ? '1' : '0',
                    life_verify::to_json(board).c_str());
        std::fflush(stdout);
    }
}
