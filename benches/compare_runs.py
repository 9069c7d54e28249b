"""Time `populations`, `history`, `settle` and rule sweeps, and print a table for the docs.

Run with RAYON_NUM_THREADS=1. The two sides of each comparison are timed in alternation, and the
best time of each is reported.
"""

import time
from collections.abc import Callable
from typing import Any

import life_engines as life
import numba  # type: ignore
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]

ALL_RULES = 1 << 18
SECONDS_PER_ROW = 2
MIN_ROUNDS = 2
# The numba loop takes equally long for every rule, so it is timed on one rule in `SAMPLING`.
SAMPLING = 64


def rule_text(number: int) -> str:
    birth = "".join(str(count) for count in range(9) if number >> count & 1)
    survival = "".join(str(count) for count in range(9) if number >> 9 + count & 1)
    return f"B{birth}/S{survival}"


def sweep(
    board: Cells, rules: NDArray[np.uint32], generations: int
) -> NDArray[np.int64]:
    """Return the final population of `board` on a torus under each of `rules`.

    A flat loop that looks up the next state by shifting the rule's bit mask was the fastest numba
    method found.
    """
    side = len(board)
    stride = side + 2
    length = stride * (side - 1) + side
    result = np.zeros(len(rules), np.int64)
    old = np.zeros(stride * stride, np.uint8)
    new = np.zeros(stride * stride, np.uint8)
    sums = np.zeros(stride * stride, np.uint8)
    for index, rule in enumerate(rules):
        old.reshape(stride, stride)[1:-1, 1:-1] = board
        for _ in range(generations):
            for row in range(stride, stride * (side + 1), stride):
                old[row] = old[row + side]
                old[row + side + 1] = old[row + 1]
            for x in range(stride):
                old[x] = old[stride * side + x]
                old[stride * (side + 1) + x] = old[stride + x]
            middle, east = old[1:], old[2:]
            for cell in range(stride * stride - 2):
                sums[cell] = old[cell] + middle[cell] + east[cell]
            level, below = sums[stride:], sums[2 * stride :]
            own, target = old[stride + 1 :], new[stride + 1 :]
            for cell in range(length):
                shift = np.uint8(sums[cell] + level[cell] + below[cell] + 8 * own[cell])
                target[cell] = np.uint32(rule >> np.uint32(shift & 31)) & 1
            old, new = new, old
        result[index] = old.reshape(stride, stride)[1:-1, 1:-1].sum()
    return result


def soup(*shape: int) -> Cells:
    return np.random.default_rng(1).integers(0, 2, shape, dtype=np.uint8)


def compare(
    name: str, first: Callable[[], object], second: Callable[[], object], by: int = 1
) -> None:
    """Print a row with the best times of two calls. The time of `second` is scaled by `by`."""
    best = [float("inf"), float("inf")]
    end = time.perf_counter() + SECONDS_PER_ROW
    rounds = 0
    while rounds < MIN_ROUNDS or time.perf_counter() < end:
        for side, work in enumerate([first, second]):
            began = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - began)
        rounds += 1
    best[1] *= by
    print(
        f"| {name} | {1000 * best[0]:,.1f} | {1000 * best[1]:,.1f} | {best[0] / best[1]:.3g} |"
    )


def compare_on(cells: Cells, frames: int) -> None:
    name = "×".join(map(str, cells.shape))
    compare(
        f"`populations`; `step`. {name}, 400 generations",
        lambda: life.populations(cells, 400),
        lambda: life.step(cells, 400),
    )
    compare(
        f"`history`; `np.ones`. {name}, {frames} frames",
        lambda: life.history(cells, frames - 1),
        lambda: np.ones((frames, *cells.shape), np.uint8),
    )


def main() -> None:
    print("| This; that | This, ms | That, ms | Ratio |\n|---|--:|--:|--:|")
    stack = soup(4096, 40, 40)
    compare_on(stack, 50)
    compare_on(soup(1024, 1024), 300)

    rules = [rule_text(number) for number in range(ALL_RULES)]
    some = rules[:: ALL_RULES // len(stack) - 1][: len(stack)]
    compare(
        "a B/S rule for each board; B36/S23. 4096×40×40, 400 generations",
        lambda: life.step(stack, 400, rule=some),
        lambda: life.step(stack, 400, rule="B36/S23"),
    )

    tori = soup(2000, 32, 32)
    compare(
        "`settle`; `step`. 2000 tori of 32×32, 20,000 generations",
        lambda: life.settle(tori, 20_000, edges="wrap"),
        lambda: life.step(tori, 20_000, edges="wrap"),
    )

    board = soup(32, 32)
    numbers = np.arange(0, ALL_RULES, SAMPLING - 1, dtype=np.uint32)[
        : ALL_RULES // SAMPLING
    ]
    compiled: Any = numba.njit(sweep)
    ours = life.populations(
        board, 500, every=500, rule=[rules[n] for n in numbers], edges="wrap"
    )
    if not np.array_equal(ours[-1], compiled(board, numbers, 500)):
        raise SystemExit("numba gives different populations")
    compare(
        "all 262,144 B/S rules; numba. 32×32, 500 generations",
        lambda: life.populations(board, 500, every=500, rule=rules, edges="wrap"),
        lambda: compiled(board, numbers, 500),
        SAMPLING,
    )


if __name__ == "__main__":
    main()
