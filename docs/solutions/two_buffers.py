"""Reads only the old board, and builds a new one row by row. Extra space: O(mn)."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        updated = [self.next_row(board, row) for row in range(len(board))]
        # Without [:], the caller's list would not change.
        board[:] = updated

    def next_row(self, old: list[list[int]], row: int) -> list[int]:
        rows = len(old)
        columns = len(old[row])
        result = [0] * columns

        for column in range(columns):
            neighbours = 0
            for r in range(max(row - 1, 0), min(row + 2, rows)):
                for c in range(max(column - 1, 0), min(column + 2, columns)):
                    if (r, c) != (row, column):
                        neighbours += old[r][c]
            if neighbours == 3 or (neighbours == 2 and old[row][column] == 1):
                result[column] = 1
        return result
