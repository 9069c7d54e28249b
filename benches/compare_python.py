"""Compare `life_engines.step` with NumPy, SciPy and numba, and print a table for the docs.

Run with RAYON_NUM_THREADS=1. The implementations are timed in alternation, and the best time of
each is reported.
"""

import time
from collections.abc import Callable
from typing import Any

import life_engines
import numba  # type: ignore
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage  # type: ignore

Cells = NDArray[np.uint8]

SECONDS_PER_ROW = 6
SECONDS_PER_TURN = 0.02
MIN_ROUNDS = 3


def by_slicing(cells: Cells) -> Cells:
    """Step with NumPy by summing along rows and then columns, the fastest NumPy method found."""
    *stack, height, width = cells.shape
    padded = np.zeros((*stack, height + 2, width + 2), np.uint8)
    padded[..., 1:-1, 1:-1] = cells
    rows = padded[..., :-2] + padded[..., 1:-1] + padded[..., 2:]
    count = rows[..., :-2, :] + rows[..., 1:-1, :] + rows[..., 2:, :] - cells
    alive: NDArray[np.bool_] = (count | cells) == 3
    return alive.view(np.uint8)


def by_scipy(cells: Cells) -> Cells:
    block = np.ones((1,) * (cells.ndim - 2) + (3, 3), np.uint8)
    count = ndimage.convolve(cells, block, mode="constant") - cells
    alive: NDArray[np.bool_] = (count | cells) == 3
    return alive.view(np.uint8)


def plain_loop(stack: Cells) -> Cells:
    boards, height, width = stack.shape
    result = np.empty_like(stack)
    padded = np.zeros((height + 2, width + 2), np.uint8)
    for board in range(boards):
        for y in range(height):
            for x in range(width):
                padded[y + 1, x + 1] = stack[board, y, x]
        for y in range(height):
            above, row, below = padded[y], padded[y + 1], padded[y + 2]
            for x in range(width):
                count = above[x] + above[x + 1] + above[x + 2] + row[x] + row[x + 2]
                count += below[x] + below[x + 1] + below[x + 2]
                result[board, y, x] = np.uint8(count | row[x + 1]) == 3
    return result


compiled_loop: Any = numba.njit(plain_loop)


def by_numba(cells: Cells) -> Cells:
    stack: Cells = compiled_loop(cells.reshape(-1, *cells.shape[-2:]))
    return stack.reshape(cells.shape)


def repeated(step: Callable[[Cells], Cells]) -> Callable[[Cells, int], Cells]:
    def advance(cells: Cells, generations: int) -> Cells:
        for _ in range(generations):
            cells = step(cells)
        return cells

    return advance


CONTESTANTS: dict[str, Callable[[Cells, int], Cells]] = {
    "`step`": life_engines.step,
    "NumPy": repeated(by_slicing),
    "numba": repeated(by_numba),
    "SciPy": repeated(by_scipy),
}


def best_seconds(cells: Cells, generations: int) -> list[float]:
    expected = life_engines.step(cells, generations)
    best = dict.fromkeys(CONTESTANTS, float("inf"))
    end = time.perf_counter() + SECONDS_PER_ROW
    rounds = 0
    while rounds < MIN_ROUNDS or time.perf_counter() < end:
        for name, advance in CONTESTANTS.items():
            turn_ends = time.perf_counter() + SECONDS_PER_TURN
            while (began := time.perf_counter()) < turn_ends:
                result = advance(cells, generations)
                best[name] = min(best[name], time.perf_counter() - began)
            if not np.array_equal(result, expected):
                raise SystemExit(f"{name} gives a different result")
        rounds += 1
    return list(best.values())


def main() -> None:
    print("| Array | Generations |", " | ".join(CONTESTANTS), "| NumPy ÷ `step` |")
    print("|---|" + "--:|" * (len(CONTESTANTS) + 2))
    rows = [((1024, 1024), 1), ((1024, 1024), 100), ((100_000, 20, 20), 1), ((100_000, 20, 20), 5)]
    for shape, generations in rows:
        cells = np.random.default_rng(1).integers(0, 2, shape, dtype=np.uint8)
        seconds = best_seconds(cells, generations)
        times = " | ".join(f"{1000 * each:.4g}" for each in seconds)
        name = "×".join(map(str, shape))
        print(f"| {name} | {generations} | {times} | {seconds[1] / seconds[0]:.1f}× |")


if __name__ == "__main__":
    main()
