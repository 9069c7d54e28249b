"""Validation of image options, and the warning for images that omit cells."""

import warnings

from . import _native, _results, _values


def options(
    *,
    n: int | None,
    every: int | None,
    frame_time: float | None,
    scale: float | str | None,
    crop: tuple[int, int, int, int] | None,
    alive: str | None,
    dead: str | None,
    trails: int,
) -> _native.Picture:
    return _native.Picture(
        None if n is None else _values.integer(n, "n"),
        None if every is None else _results.every(every),
        frame_time,
        None if scale is None else str(scale),
        _values.window(crop),
        alive,
        dead,
        _values.integer(trails, "trails", most=2**16 - 1),
    )


def warn_if_cropped(file: bytes, all_cells: tuple[int, int, int, int] | None) -> bytes:
    """Return `file`, warning at the user's call site if the image omits live cells.

    `all_cells` is the bounding box of all live cells, or None if the image shows them all.
    """
    if all_cells is not None:
        message = f"escaping ships are not shown; use crop={all_cells} to include them"
        warnings.warn(message, stacklevel=3)
    return file
