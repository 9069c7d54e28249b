"""Counts in a copy of the board, and writes into the board. Extra space: O(mn)."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows = len(board)
        columns = len(board[0])
        old = [cells.copy() for cells in board]

        for row in range(rows):
            for column in range(columns):
                neighbours = 0
                for r in range(max(row - 1, 0), min(row + 2, rows)):
                    for c in range(max(column - 1, 0), min(column + 2, columns)):
                        if (r, c) != (row, column):
                            neighbours += old[r][c]
                lives = neighbours == 3 or (neighbours == 2 and old[row][column] == 1)
                board[row][column] = 1 if lives else 0
