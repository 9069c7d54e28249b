"""Packs each row into an integer, and counts for all its columns at once."""


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows = len(board)
        columns = len(board[0])
        # One integer per row, with a dead row before the first and after the last.
        words = [0] * (rows + 2)
        for row in range(rows):
            for column in range(columns):
                words[row + 1] = words[row + 1] << 1 | board[row][column]

        for row in range(rows):
            above, middle, below = words[row : row + 3]
            shifted = [
                above >> 1, above, above << 1,
                middle >> 1, middle << 1,
                below >> 1, below, below << 1,
            ]
            ones = twos = four_or_more = 0
            for word in shifted:
                carry = ones & word
                ones ^= word
                four_or_more |= twos & carry
                twos ^= carry
            two_or_three = twos & ~four_or_more
            odd_or_alive = ones | middle
            lives = two_or_three & odd_or_alive
            for column in range(columns):
                board[row][column] = (lives >> (columns - 1 - column)) & 1
