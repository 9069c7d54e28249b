"""The options of a picture."""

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


def file_of(file: bytes, all_cells: tuple[int, int, int, int] | None) -> bytes:
    """Warn the user's own line if the picture leaves cells out."""
    if all_cells is not None:
        message = f"escaping ships are left out of the frame; crop={all_cells} shows all"
        warnings.warn(message, stacklevel=3)
    return file
