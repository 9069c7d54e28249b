"""Marks a cell that dies with 2 and one that is born with 3. Extra space: O(1)."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows = len(board)
        columns = len(board[0])

        for row in range(rows):
            for column in range(columns):
                neighbours = 0
                for r in range(max(row - 1, 0), min(row + 2, rows)):
                    for c in range(max(column - 1, 0), min(column + 2, columns)):
                        was_alive = board[r][c] in (1, 2)
                        if was_alive and (r, c) != (row, column):
                            neighbours += 1
                if board[row][column] == 1 and neighbours != 2 and neighbours != 3:
                    board[row][column] = 2
                elif board[row][column] == 0 and neighbours == 3:
                    board[row][column] = 3

        for row in range(rows):
            for column in range(columns):
                board[row][column] %= 2
