"""Keeps copies of the two overwritten rows that are still needed. Extra space: O(n)."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows = len(board)
        columns = len(board[0])
        # Above the first row, all cells are dead.
        above = [0] * columns

        for row in range(rows):
            middle = board[row].copy()
            for column in range(columns):
                neighbours = 0
                for c in range(max(column - 1, 0), min(column + 2, columns)):
                    neighbours += above[c]
                    if c != column:
                        neighbours += middle[c]
                    # The row below has not been overwritten yet.
                    if row + 1 < rows:
                        neighbours += board[row + 1][c]
                lives = neighbours == 3 or (neighbours == 2 and middle[column] == 1)
                board[row][column] = 1 if lives else 0
            above = middle
