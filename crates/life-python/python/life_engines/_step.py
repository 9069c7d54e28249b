"""Steps the caller's own array."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _values

# The compiled half is never interrupted in so few generations.
_FEW_GENERATIONS = 16


def step(
    board: ArrayLike,
    n: int = 1,
    *,
    rule: str = "B3/S23",
    edges: Literal["dead", "wrap"] = "dead",
    out: NDArray[Any] | None = None,
    engine: str | None = None,
) -> NDArray[Any]:
    """Return the board `n` generations later, as an array of the same shape and type.

    Args:
        board: 0s and 1s, as nested lists or an array of any integer, bool or float type.
            A 3-D array is a stack of boards.
        n: How many generations.
        rule: Such as "B36/S23".
        edges: Beyond the board lie dead cells, or with "wrap" the opposite edge.
        out: Where the result goes, which is then returned. `out=board` steps in place.
        engine: Such as "rowbuffer". The default is the fastest for the work.

    Raises:
        ValueError: For a value other than 0 and 1, with its place, or a wrong shape or name.
        TypeError: For cells of another type.

    After an error, or Ctrl-C in a long run, `out` is as it was. A short run ends first.
    """
    generations = _values.integer(n, "n")
    if not isinstance(edges, str):
        raise TypeError(f'edges is "dead" or "wrap", not {edges!r}')
    array = _values.cells(board, (2, 3))

    def advance(cells: NDArray[Any]) -> None:
        _native.advance(_values.as_stack(cells), generations, rule, edges, engine)

    if out is not None:
        _check_out(out, array)
        target = np.asarray(out)
        if _values.is_native(array) and _values.is_native(target) and target.dtype == array.dtype:
            if target.ctypes.data == array.ctypes.data:
                advance(target)
                return out
            if generations <= _FEW_GENERATIONS and engine is None:
                _native.check(_values.as_stack(array), rule, edges)
                np.copyto(target, array)
                advance(target)
                return out

    result = _values.native_copy(array)
    advance(result)
    if out is None:
        return result.astype(array.dtype, copy=False)
    np.copyto(out, result, casting="unsafe")
    return out


def _check_out(out: NDArray[Any], array: NDArray[Any]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype.kind not in "biuf":
        raise TypeError("out must be a NumPy array of integers, bools or floats")
    if out.shape != array.shape:
        raise ValueError(f"out has the shape {out.shape}, but the board has {array.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
