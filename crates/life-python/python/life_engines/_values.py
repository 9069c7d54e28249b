"""Brings Python's values into the forms that the compiled half takes."""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_COUNT = 2**64 - 1
MAX_COORDINATE = 2**62
_MAX_DIMENSIONS = 64


def integer(value: SupportsIndex, name: str, least: int = 0, most: int = MAX_COUNT) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def coordinate(value: SupportsIndex, name: str) -> int:
    return integer(value, name, -MAX_COORDINATE, MAX_COORDINATE)


def points(pairs: Iterable[Iterable[int]]) -> NDArray[np.int64]:
    """Return pairs of coordinates as a contiguous array with two columns."""
    if isinstance(pairs, np.ndarray) and pairs.dtype.kind == "i" and pairs.shape[1:] == (2,):
        return np.ascontiguousarray(pairs, np.int64)
    checked = []
    for index, pair in enumerate(pairs):
        try:
            x, y = pair
        except (TypeError, ValueError):
            raise TypeError(f"point {index} must be an x and a y, not {pair!r}") from None
        checked.append((coordinate(x, f"x of point {index}"), coordinate(y, f"y of point {index}")))
    return np.array(checked, np.int64).reshape(-1, 2)


def window(box: tuple[int, int, int, int] | None) -> tuple[int, int, int, int] | None:
    """An x, a y, a width and a height, of at least one cell."""
    if box is None:
        return None
    x, y, width, height = box
    size = integer(width, "the width", 1), integer(height, "the height", 1)
    return coordinate(x, "x"), coordinate(y, "y"), *size


def edges(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f'edges is "dead" or "wrap", not {value!r}')
    return value


def parts(board: object, depth: int = 0) -> list[object]:
    """The board and, if it is nested lists, its boards and rows. NumPy forgets their types."""
    found = [board]
    if not isinstance(board, np.ndarray) and _is_list_of_rows(board) and depth < _MAX_DIMENSIONS:
        for item in board:
            found += parts(item, depth + 1)
    return found


def _is_list_of_rows(value: object) -> TypeGuard[Sequence[object]]:
    """Or of boards. A list of cells is not searched, which would take as long as to step it."""
    return isinstance(value, Sequence) and len(value) > 0 and not np.isscalar(value[0])


def has_masked_cells(array: object) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(np.any(array.mask))


def cells(board: ArrayLike, may_be_a_stack: bool) -> NDArray[Any]:
    """The board as an array of a type that can hold cells. An array is not copied."""
    if any(map(has_masked_cells, parts(board))):
        raise ValueError("a masked cell is neither 0 nor 1")
    try:
        array = np.asarray(board)
    except ValueError:
        _refuse_ragged_rows(board)
        raise
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells are integers, bools or floats, not {array.dtype}")
    # An empty list is a board with no rows.
    has_right_shape = array.ndim >= 2 if may_be_a_stack else array.ndim == 2
    if not has_right_shape and array.shape != (0,):
        allowed = "2 or more" if may_be_a_stack else "2"
        raise ValueError(f"expected {allowed} dimensions, not the shape {array.shape}")
    return array


def _refuse_ragged_rows(rows: Any) -> None:
    lengths = [len(row) if hasattr(row, "__len__") else 0 for row in rows]
    for y, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(f"row {y}: this row's length is {length}, but row 0's is {lengths[0]}")


def is_native(array: NDArray[Any]) -> bool:
    """Whether the compiled half can work on this very memory."""
    is_plain = array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative
    return is_plain and array.dtype.kind != "f"


def has_odd_bools(array: NDArray[Any]) -> bool:
    """Whether a True is another byte than 1, such as the 255 of Pillow's 1-bit images."""
    return array.dtype.kind == "b" and bool(array.view(np.uint8).max(initial=0) > 1)


def native_copy(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that the compiled half can work on. Floats become bools, and every True the byte 1."""
    if array.dtype.kind == "b":
        is_true: NDArray[np.bool_] = np.not_equal(array.view(np.uint8), 0, order="C")
        return is_true
    if array.dtype.kind != "f":
        return np.array(array, dtype=array.dtype.newbyteorder("="), order="C")
    alive: NDArray[np.bool_] = np.equal(array, 1, order="C")
    is_bad = (array != 0) & ~alive
    if is_bad.any():
        if array.ndim > 3:
            array = array.reshape(-1, *array.shape[-2:])
        index = np.unravel_index(is_bad.argmax(), array.shape)
        names = ["board", "row", "column"][-array.ndim :]
        place = ", ".join(f"{name} {i}" for name, i in zip(names, index, strict=True))
        raise ValueError(f"{place}: a cell is 0 or 1, not {array[index]}")
    return alive


def as_stack(array: NDArray[Any]) -> NDArray[Any]:
    """A view of a native array, with three dimensions and an integer type."""
    height, width = array.shape[-2:] if array.ndim > 1 else (0, 0)
    stack = array.reshape(math.prod(array.shape[:-2]), height, width)
    return stack.view(np.uint8) if stack.dtype.kind == "b" else stack


def usable(array: NDArray[Any]) -> NDArray[Any]:
    """The array itself if the compiled half can read it, and else a copy."""
    return array if is_native(array) and not has_odd_bools(array) else native_copy(array)


def one_board(board: ArrayLike) -> NDArray[Any]:
    return as_stack(usable(cells(board, may_be_a_stack=False)))
