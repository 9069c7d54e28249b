"""Steps the caller's own array."""

from collections.abc import Callable
from itertools import starmap
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _results, _values
from ._runs import Rules, Run, board_or_stack

# So short a step is not stopped by Ctrl-C. It can then write straight into `out`.
_MAX_UNSTOPPABLE_GENERATIONS = 16


def step(
    board: ArrayLike,
    n: int | ArrayLike = 1,
    *,
    rule: Rules = "B3/S23",
    edges: Literal["dead", "wrap"] = "dead",
    out: NDArray[Any] | None = None,
    engine: str | None = None,
    progress: bool = False,
) -> NDArray[Any]:
    """Return the board `n` generations later, as an array of the same shape and type.

    Args:
        board: 0s and 1s, as nested lists or an array of any integer, bool or float type.
            With the shape (..., H, W) it is a stack of boards.
        n: How many generations. A list or an array of them broadcasts, as `rule` does.
        rule: Such as "B36/S23". A list or an array of rules broadcasts against the `...` of the
            board's shape, and the result has the shape that comes of that.
        edges: Beyond the board lie dead cells, or with "wrap" the opposite edge.
        out: Where the result goes, which is then returned. `out=board` steps in place.
        engine: Such as "rowbuffer". The default is the fastest for the work.
        progress: Whether to show a bar, if the work takes over a second.

    Raises:
        ValueError: For a value other than 0 and 1, with its place, or a wrong shape or name.
        TypeError: For cells of another type, and for a `Universe`, which has `advance`.

    If the call raises, `out` is as it was. Ctrl-C stops a long run, and a short one ends first.
    """
    generations = _generations(n)
    _values.edges(edges)
    array = board_or_stack(board, "step", out)

    if not isinstance(rule, str) or not isinstance(generations, int):
        if engine is not None:
            raise ValueError("an engine runs one rule to one end, so with a list leave out engine=")
        run = Run(array, generations, rule, edges, progress)
        if out is None:
            return run.last()
        _check_out(out, run.shape)
        np.asarray(out)[...] = run.last()
        return out

    if out is not None:
        _check_out(out, array.shape)
    try:
        if out is None and engine is None and _values.is_native(array):
            return _step_into_a_new_array(array, generations, rule, edges, progress)
        if out is not None and not progress:
            target = np.asarray(out)
            if _step_without_a_copy(array, target, generations, rule, edges, engine):
                return out
    except ValueError:
        # Odd bools are rare, so they are looked for only once they have been refused.
        if not _values.has_odd_bools(array):
            raise

    result = _values.native_copy(array)
    with _results.progress_bar(progress, generations) as show:
        _native.advance(_values.as_stack(result), generations, rule, edges, engine, show)
    if out is None:
        return result.astype(array.dtype, copy=False)
    target = np.asarray(out)
    # This is no call, so Ctrl-C is not raised after it. See `_call_last`.
    target[...] = result
    return out


def _generations(n: Any) -> int | NDArray[Any]:
    if isinstance(n, int) or np.ndim(n) == 0:
        return _values.integer(n, "n")
    # As objects, Python's integers past 2^63 do not turn into floats.
    return np.asarray(n, dtype=object)


def _step_into_a_new_array(
    array: NDArray[Any], generations: int, rule: str, edges: str, progress: bool
) -> NDArray[Any]:
    result = np.empty(array.shape, array.dtype)
    boards, out = _values.as_stack(array), _values.as_stack(result)
    with _results.progress_bar(progress, generations) as show:
        _native.advance_into(boards, out, generations, rule, edges, True, show)
    return result


def _step_without_a_copy(
    array: NDArray[Any],
    target: NDArray[Any],
    generations: int,
    rule: str,
    edges: str,
    engine: str | None,
) -> bool:
    """Return whether that could be done."""
    if not (_values.is_native(array) and _values.is_native(target) and target.dtype == array.dtype):
        return False
    boards = _values.as_stack(array)
    out = _values.as_stack(target)
    if target.ctypes.data == array.ctypes.data:
        _call_last(_native.advance, out, generations, rule, edges, engine, None)
        return True
    is_short = engine is None and generations <= _MAX_UNSTOPPABLE_GENERATIONS
    if not is_short or np.may_share_memory(array, target):
        return False
    _call_last(_native.advance_into, boards, out, generations, rule, edges, False, None)
    return True


def _call_last(function: Callable[..., None], *arguments: object) -> None:
    """Call the function that writes `out`. Nothing else may be called until `step` has returned.

    After a plain call of compiled code, Python raises a Ctrl-C that came too late to stop it, so
    `step` would raise with `out` changed. From 3.11 on it does not look for signals after it
    unpacks an iterator or returns, and the caller gets the result first.
    """
    (_,) = starmap(function, [arguments])


def _check_out(out: NDArray[Any], shape: tuple[int, ...]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype.kind not in "biuf":
        raise TypeError("out must be a NumPy array of integers, bools or floats")
    if out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, but the result has {shape}")
    if _values.has_masked_cells(out):
        raise ValueError("out has masked cells, which would hide the result")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
