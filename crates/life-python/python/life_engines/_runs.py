"""Whole runs of the caller's own array: its frames and its populations."""

import re
import warnings
from collections.abc import Sequence
from typing import Any, Literal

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
    """Return generation 0, each `every`-th one after it, and generation `n`.

    The result has the shape (frames, ..., H, W) and the board's type. The other arguments and the
    errors are those of `step`. A result that would not fit in the free memory raises MemoryError
    before any work.
    """
    return Run(board_or_stack(board, "history"), n, rule, edges, progress).history(every)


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

    It takes little longer than `step`, since the cells are counted as bits.
    """
    return Run(board_or_stack(board, "populations"), n, rule, edges, progress).populations(every)


def board_or_stack(board: ArrayLike, function: str, out: object = None) -> NDArray[Any]:
    if isinstance(board, str):
        raise TypeError(f"{function} takes arrays; for a name or a file, make a Universe of it")
    for part in (out, *_values.parts(board)):
        if isinstance(part, Universe):
            own_method = "populations" if function == "populations" else "advance"
            raise TypeError(
                f"{function} takes arrays, which have no rule, edges or plane; "
                f"call a Universe's own {own_method}(n), or pass its to_numpy()"
            )
    array = _values.cells(board, may_be_a_stack=True)
    if array.ndim > 2 and array.shape[-1] == 1 and min(array.shape[-3:-1]) > 1:
        warnings.warn(
            f"the last two axes of the shape {array.shape} make boards of one column; "
            "if the last is a channel, as in Keras, pass board[..., 0]",
            stacklevel=3,
        )
    return array


class Run:
    """Boards and rules, broadcast against each other without a copy of either."""

    def __init__(
        self, array: NDArray[Any], n: int, rule: Rules, edges: str, progress: bool
    ) -> None:
        self._array = array
        self._generations = _values.integer(n, "n")
        self._progress = progress
        rules = _rule_array(rule)
        stack_shape = array.shape[:-2]
        try:
            self._stack_shape = np.broadcast_shapes(stack_shape, rules.shape)
        except ValueError:
            raise ValueError(
                f"rules of the shape {rules.shape} do not broadcast against boards of the shape "
                f"{stack_shape}; for each board under each rule, pass board[..., None, :, :]"
            ) from None
        self.shape = (*self._stack_shape, *array.shape[-2:])
        board_strides = _strides(stack_shape, len(self._stack_shape))
        rule_strides = _strides(rules.shape, len(self._stack_shape))
        axes = list(zip(self._stack_shape, board_strides, rule_strides, strict=True))
        texts = rules.ravel().tolist()
        self._native = _native.Run(texts, axes, _values.edges(edges), self._generations)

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


def _rule_array(rule: Rules) -> NDArray[np.object_]:
    rules = np.asarray(rule, dtype=object)
    for kind in set(map(type, rules.flat)):
        if not issubclass(kind, str):
            raise TypeError(f'a rule is a string such as "B36/S23", not {kind.__name__}')
    if rules.shape == (2,) and re.fullmatch(r"B\d+ S\d+", " ".join(rules), re.IGNORECASE):
        halves = "/".join(rules)
        raise ValueError(f'a list holds whole rules, so for one rule write "{halves}"')
    return rules


def _strides(shape: tuple[int, ...], dimensions: int) -> list[int]:
    """In items, for a C array that is broadcast to so many dimensions."""
    strides = [0] * dimensions
    stride = 1
    for axis in range(-1, -len(shape) - 1, -1):
        strides[axis] = stride if shape[axis] > 1 else 0
        stride *= shape[axis]
    return strides
