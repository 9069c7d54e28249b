"""Validation of arguments, and conversion to the types that the native module accepts."""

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
    """Validate an optional (x, y, width, height) rectangle, which must not be empty."""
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
    """Return `board` and, if it is made of nested lists, all the boards and rows inside it.

    Callers use this to check the types of the parts, which are lost on conversion to an array.
    """
    found = [board]
    if not isinstance(board, np.ndarray) and _is_list_of_rows(board) and depth < _MAX_DIMENSIONS:
        for item in board:
            found += parts(item, depth + 1)
    return found


def _is_list_of_rows(value: object) -> TypeGuard[Sequence[object]]:
    """Return whether `value` is a sequence of rows or boards, rather than of individual cells.

    Lists of cells are excluded because inspecting every cell would take as long as the step itself.
    """
    return isinstance(value, Sequence) and len(value) > 0 and not np.isscalar(value[0])


def has_masked_cells(array: object) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(np.any(array.mask))


def cells(board: ArrayLike, may_be_a_stack: bool) -> NDArray[Any]:
    """Convert `board` to an array and validate its dtype and shape. An array is not copied."""
    if any(map(has_masked_cells, parts(board))):
        raise ValueError("a masked cell is neither 0 nor 1")
    try:
        array = np.asarray(board)
    except ValueError:
        _reject_ragged_rows(board)
        raise
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells are integers, bools or floats, not {array.dtype}")
    # An empty list is a board with no rows.
    has_right_shape = array.ndim >= 2 if may_be_a_stack else array.ndim == 2
    if not has_right_shape and array.shape != (0,):
        allowed = "2 or more" if may_be_a_stack else "2"
        raise ValueError(f"expected {allowed} dimensions, not the shape {array.shape}")
    return array


def _reject_ragged_rows(rows: Any) -> None:
    lengths = [len(row) if hasattr(row, "__len__") else 0 for row in rows]
    for y, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(f"row {y}: this row's length is {length}, but row 0's is {lengths[0]}")


def is_native(array: NDArray[Any]) -> bool:
    """Return whether the native module can use the array's memory directly, without a copy."""
    is_plain = array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative
    return is_plain and array.dtype.kind != "f"


def has_noncanonical_bools(array: NDArray[Any]) -> bool:
    """Return whether a bool array stores True as a byte other than 1, as Pillow does with 255."""
    return array.dtype.kind == "b" and bool(array.view(np.uint8).max(initial=0) > 1)


def native_copy(array: NDArray[Any]) -> NDArray[Any]:
    """Return a copy that the native module can use. Floats become bools, and True the byte 1."""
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
        raise ValueError(f"{place}: a cell must be 0 or 1, not {array[index]}")
    return alive


def as_stack(array: NDArray[Any]) -> NDArray[Any]:
    """Return a 3-D integer view (boards, height, width) of an array that passes `is_native`."""
    height, width = array.shape[-2:] if array.ndim > 1 else (0, 0)
    stack = array.reshape(math.prod(array.shape[:-2]), height, width)
    return stack.view(np.uint8) if stack.dtype.kind == "b" else stack


def usable(array: NDArray[Any]) -> NDArray[Any]:
    """Return `array` if the native module can read it directly, and otherwise a converted copy."""
    return array if is_native(array) and not has_noncanonical_bools(array) else native_copy(array)


def one_board(board: ArrayLike) -> NDArray[Any]:
    return as_stack(usable(cells(board, may_be_a_stack=False)))
