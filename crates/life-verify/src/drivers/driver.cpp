// Runs solution.cpp on each board from stdin. See ../solution.rs for the protocol.
// marked.cpp is the user's source with marker macros added, and entries.cpp has an ENTRY for each
// solution in it.

#include <bits/stdc++.h>
#include <pthread.h>

using namespace std;

// Rename any main function in the user's file, so that it does not clash with the driver's.
#define main unused_main
#include "marked.cpp"
#undef main

namespace life_verify {

using Board = std::vector<std::vector<int>>;

// Calls the solution, and returns true if it returned a board that differs from its argument.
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

struct Entry {
    std::string label;
    bool (*solve)(Board&);
};

#define ENTRY(label, function)                                                               \
    Entry{label, [](Board& board) {                                                          \
              return returns_another([](Board& given) { return function(given); }, board);   \
          }},

std::vector<Entry> entries = {
#include "entries.cpp"
};

void send(const std::string& message) {
    std::cout.flush();
    std::printf("@life-verify %s @end\n", message.c_str());
    std::fflush(stdout);
}

void* answer(void* entry) {
    std::string labels;
    for (const Entry& each : entries) {
        labels += (labels.empty() ? "" : "\t") + each.label;
    }
    life_verify::send(labels);

    std::size_t rows = 0;
    std::size_t columns = 0;
    while (std::cin >> rows >> columns) {
        Board board(rows, Board::value_type(columns));
        for (auto& row : board) {
            for (auto& cell : row) {
                std::cin >> cell;
            }
        }
        const bool is_another = static_cast<Entry*>(entry)->solve(board);
        life_verify::send((is_another ? "1 " : "0 ") + life_verify::to_json(board));
    }
    return nullptr;
}

constexpr int has_no_solution = 67;
constexpr std::size_t stack_bytes = 128 << 20;

// Runs the solution on a new thread, which is the only portable way to get a large stack.
int run(std::size_t index) {
    if (entries.empty()) {
        std::fputs("there is no function gameOfLife\n", stderr);
        return has_no_solution;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    if (const int error = pthread_create(&thread, &attributes, answer, &entries.at(index))) {
        std::fprintf(stderr, "cannot start a thread: %s\n", std::strerror(error));
        return 1;
    }
#ifndef _WIN32
    // The judge sends SIGABRT to get a stack trace of a hung solution. Block the signal here so
    // that it is delivered to the solution's thread.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGABRT);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
#endif
    return pthread_join(thread, nullptr);
}

}  // namespace life_verify

// The command-line argument is the index of the solution to run.
int main(int, char** arguments) {
    return life_verify::run(std::stoul(arguments[1]));
}
