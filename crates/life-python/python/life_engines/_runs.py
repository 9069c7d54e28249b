"""Functions that run an array and record its frames, its populations or its final cycle."""

import re
import warnings
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _results, _values
from ._universe import Universe

Rules = str | Sequence[Any] | NDArray[Any]


def history(
    board: ArrayLike,
    n: int,
    *,
    every: int = 1,
    rule: Rules = "B3/S23",
    edges: Literal["dead", "wrap"] = "dead",
    progress: bool = False,
) -> NDArray[Any]:
    """Return the board at generation 0, at every `every`-th generation, and at generation `n`.

    The result has the shape (frames, ..., H, W) and the same dtype as the board. See `step` for the
    other arguments and the exceptions. If the result would not fit in the free memory, MemoryError
    is raised before the run starts.
    """
    return Run(
        board_or_stack(board, "history"), _values.integer(n, "n"), rule, edges, progress
    ).history(every)


def populations(
    board: ArrayLike,
    n: int,
    *,
    every: int = 1,
    rule: Rules = "B3/S23",
    edges: Literal["dead", "wrap"] = "dead",
    progress: bool = False,
) -> NDArray[np.int64]:
    """Return the number of live cells in each frame of `history`, with the shape (frames, ...).

    This is only slightly slower than `step`, because the cells are counted in bit-packed form.
    """
    return Run(
        board_or_stack(board, "populations"), _values.integer(n, "n"), rule, edges, progress
    ).populations(every)


class Fate(NamedTuple):
    """The result of `settle`. Each field is an int64 array with one element per board."""

    settles_at: NDArray[np.int64]
    """The first generation of the board's cycle, or -1 if the board has not repeated by `n`."""
    period: NDArray[np.int64]
    """The length of the cycle in generations, or 0 if the board has not repeated by `n`."""
    population: NDArray[np.int64]
    """The number of live cells at `settles_at`, or at generation `n` if there is no cycle."""


def settle(
    board: ArrayLike,
    n: int,
    *,
    rule: Rules = "B3/S23",
    edges: Literal["dead", "wrap"] = "dead",
    progress: bool = False,
) -> Fate:
    """Return the generation at which each board becomes periodic, its period and its population.

    A board counts as settled if it repeats an earlier generation by generation `n`. The result is
    exact. See `step` for the other arguments and the exceptions.
    """
    return Run(
        board_or_stack(board, "settle"), _values.integer(n, "n"), rule, edges, progress
    ).fate()


def board_or_stack(board: ArrayLike, function: str, out: object = None) -> NDArray[Any]:
    if isinstance(board, str):
        raise TypeError(f"{function} takes arrays; for a pattern name or a file, use a Universe")
    for part in (out, *_values.parts(board)):
        if isinstance(part, Universe):
            own_method = {"populations": "populations", "settle": "info"}.get(function, "advance")
            raise TypeError(
                f"{function} takes arrays, which have no rule, edges or plane; "
                f"call a Universe's own {own_method}(n), or pass its to_numpy()"
            )
    array = _values.cells(board, may_be_a_stack=True)
    if array.ndim > 2 and array.shape[-1] == 1 and min(array.shape[-3:-1]) > 1:
        warnings.warn(
            f"the last two axes of the shape {array.shape} describe one-column boards; "
            "if the last axis is a channel, as in Keras, pass board[..., 0]",
            stacklevel=3,
        )
    return array


class Run:
    """A batch run that broadcasts boards, rules and generation counts without copying them."""

    def __init__(
        self, array: NDArray[Any], n: int | NDArray[Any], rule: Rules, edges: str, progress: bool
    ) -> None:
        self._array = array
        self._progress = progress
        if isinstance(n, np.ndarray) and n.ndim > 0:
            lengths = [_values.integer(length, "n") for length in n.ravel().tolist()]
            self._generations = max(lengths, default=0)
        else:
            lengths = []
            self._generations = _values.integer(n, "n")
        rules = _rule_array(rule)
        self._stack_shape = _broadcast(array.shape[:-2], rules.shape, "rule")
        self._stack_shape = _broadcast(self._stack_shape, np.shape(n), "n")
        self.shape = (*self._stack_shape, *array.shape[-2:])

        dimensions = len(self._stack_shape)
        board_strides = _strides(array.shape[:-2], dimensions)
        rule_strides = _strides(rules.shape, dimensions)
        length_strides = _strides(np.shape(n), dimensions)
        axes = list(
            zip(self._stack_shape, board_strides, rule_strides, length_strides, strict=True)
        )
        texts = rules.ravel().tolist()
        self._native = _native.Run(texts, axes, _values.edges(edges), self._generations, lengths)

    def fate(self) -> Fate:
        # The native module allocates a temporary buffer of the same size as the result.
        columns = _results.empty((3, *self._stack_shape), np.int64, spare_bytes_each=8)
        if self._array.size > 0:
            boards = _values.as_stack(_values.usable(self._array))
            with _results.progress_bar(self._progress, self._generations) as show:
                self._native.settle(boards, columns.reshape(-1), show)
        else:
            # A zero-sized board repeats at generation 1, so it settles at 0 with period 1.
            columns.T[...] = (0, 1, 0) if self._generations > 0 else (-1, 0, 0)
        return Fate(columns[0, ...], columns[1, ...], columns[2, ...])

    def last(self) -> NDArray[Any]:
        return self._cells(self.shape, None)

    def history(self, every: int) -> NDArray[Any]:
        interval = _results.every(every)
        frames = _results.frame_count(self._generations, interval)
        return self._cells((frames, *self.shape), interval)

    def populations(self, every: int) -> NDArray[np.int64]:
        interval = _results.every(every)
        frames = _results.frame_count(self._generations, interval)
        counts = _results.empty((frames, *self._stack_shape), np.int64)
        if self._array.size == 0:
            counts.fill(0)
            return counts
        boards = _values.as_stack(_values.usable(self._array))
        with _results.progress_bar(self._progress, self._generations) as show:
            self._native.populations(boards, interval, counts.reshape(-1).view(np.uint64), show)
        return counts

    def _cells(self, shape: tuple[int, ...], every: int | None) -> NDArray[Any]:
        cells = _values.usable(self._array)
        wanted = self._array.dtype
        result = _results.empty(shape, cells.dtype, 0 if wanted == cells.dtype else wanted.itemsize)
        if cells.size > 0:
            boards = _values.as_stack(cells)
            out = result.reshape(-1).view(boards.dtype)
            with _results.progress_bar(self._progress, self._generations) as show:
                if every is None:
                    self._native.last(boards, out, show)
                else:
                    self._native.history(boards, every, out, show)
        return result.astype(wanted, copy=False)


def _broadcast(stack: tuple[int, ...], shape: tuple[int, ...], name: str) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(stack, shape)
    except ValueError:
        plural = "rules" if name == "rule" else "generations"
        raise ValueError(
            f"{plural} of the shape {shape} do not broadcast against boards of the shape "
            f"{stack}; for each board under each {name}, pass board[..., None, :, :]"
        ) from None


def _rule_array(rule: Rules) -> NDArray[np.object_]:
    rules = np.asarray(rule, dtype=object)
    for kind in set(map(type, rules.flat)):
        if not issubclass(kind, str):
            raise TypeError(f'a rule is a string such as "B36/S23", not {kind.__name__}')
    if rules.shape == (2,) and re.fullmatch(r"B\d+ S\d+", " ".join(rules), re.IGNORECASE):
        halves = "/".join(rules)
        raise ValueError(f'each list item must be a complete rule; for one rule, write "{halves}"')
    return rules


def _strides(shape: tuple[int, ...], dimensions: int) -> list[int]:
    """Return the item strides of a C-order array of `shape` broadcast to `dimensions` axes."""
    strides = [0] * dimensions
    stride = 1
    for axis in range(-1, -len(shape) - 1, -1):
        strides[axis] = stride if shape[axis] > 1 else 0
        stride *= shape[axis]
    return strides
