"""The obvious attempt, which is wrong: it counts cells that it has already overwritten."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows = len(board)
        columns = len(board[0])

        for row in range(rows):
            for column in range(columns):
                neighbours = 0
                for r in range(max(row - 1, 0), min(row + 2, rows)):
                    for c in range(max(column - 1, 0), min(column + 2, columns)):
                        if (r, c) != (row, column):
                            # Wrong: this cell may already have been overwritten.
                            neighbours += board[r][c]
                lives = neighbours == 3 or (neighbours == 2 and board[row][column] == 1)
                board[row][column] = 1 if lives else 0
