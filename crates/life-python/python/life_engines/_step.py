"""The `step` function, which advances NumPy arrays and nested lists."""

from collections.abc import Callable
from itertools import starmap
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _results, _values
from ._runs import Rules, Run, board_or_stack

# Runs of up to this many generations ignore Ctrl-C until they finish. They can therefore write
# directly into `out` with no risk of leaving it partly written.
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
    """Return the board `n` generations later, as an array of the same shape and dtype.

    Args:
        board: 0s and 1s, as nested lists or an array of any integer, bool or float type.
            An array of shape (..., H, W) is treated as a stack of independent boards.
        n: Number of generations. A list or array of counts is broadcast in the same way as `rule`.
        rule: Rule to run, such as "B36/S23". A list or array of rules is broadcast against the
            leading (`...`) axes of `board`, and the result has the broadcast shape.
        edges: "dead" treats cells outside the board as dead, and "wrap" joins opposite edges.
        out: Array to write the result to and return. Pass `out=board` to update in place.
        engine: Name of an engine, such as "rowbuffer". Defaults to the fastest for the input.
        progress: Whether to show a progress bar when the call takes more than a second.

    Raises:
        ValueError: If a cell is not 0 or 1 (the message gives its position), or if a shape,
            rule, edge mode or engine name is invalid.
        TypeError: If the cells have an unsupported type, or if `board` is a `Universe` (use
            `Universe.advance` instead).

    If the call raises an exception, `out` is unchanged. Ctrl-C interrupts a long run, whereas a
    short run finishes first.
    """
    generations = _generations(n)
    _values.edges(edges)
    array = board_or_stack(board, "step", out)

    if not isinstance(rule, str) or not isinstance(generations, int):
        if engine is not None:
            raise ValueError("engine= cannot be combined with a list of rules or generation counts")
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
        # Bools stored as bytes other than 0 and 1 are rare, so check for them only after the native
        # code has rejected the array. The copy below normalises them.
        if not _values.has_noncanonical_bools(array):
            raise

    result = _values.native_copy(array)
    with _results.progress_bar(progress, generations) as show:
        _native.advance(_values.as_stack(result), generations, rule, edges, engine, show)
    if out is None:
        return result.astype(array.dtype, copy=False)
    target = np.asarray(out)
    # Slice assignment is not a function call, so Python does not check for Ctrl-C after it. See
    # `_call_last` for why that matters.
    target[...] = result
    return out


def _generations(n: Any) -> int | NDArray[Any]:
    if isinstance(n, int) or np.ndim(n) == 0:
        return _values.integer(n, "n")
    # Use the object dtype so that NumPy does not convert integers above 2^63 to floats.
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
    """Advance `array` directly into `target` if possible, and return whether that was done."""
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
    """Call `function`, which writes to `out`, without checking for signals afterwards.

    After an ordinary call to native code, Python raises KeyboardInterrupt for a Ctrl-C that arrived
    too late to cancel the call, so `step` would raise with `out` already modified. Python 3.11 and
    later do not check for signals after unpacking an iterator or returning, so the caller of `step`
    receives the result first. No other call may be made between this one and the return from
    `step`.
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
