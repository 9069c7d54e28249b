"""Rendering of a run as a looping GIF."""

import base64
import os
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from . import _files, _pictures, _values
from ._universe import Universe


class Animation:
    """An animated GIF, as returned by `animate`. Jupyter notebooks display it inline."""

    def __init__(self, gif: bytes) -> None:
        self._gif = gif

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the animation to `path`, which must end in .gif."""
        if Path(path).suffix.lower() != ".gif":
            raise ValueError(f"{os.fspath(path)}: an animation is a GIF, so end its name in .gif")
        _files.replace(path, self._gif)

    def _repr_html_(self) -> str:
        data = base64.b64encode(self._gif).decode()
        return f'<img alt="A run of Life" src="data:image/gif;base64,{data}">'

    def __repr__(self) -> str:
        return f"<Animation: a GIF of {len(self._gif):,} bytes>"


def animate(
    board: ArrayLike | Universe,
    n: int | None = None,
    *,
    every: int | None = None,
    rule: str | None = None,
    edges: Literal["dead", "wrap", "none"] | None = None,
    scale: float | str | None = None,
    crop: tuple[int, int, int, int] | None = None,
    alive: str | None = None,
    dead: str | None = None,
    trails: int = 0,
    frame_time: float | None = None,
) -> Animation:
    """Return the next `n` generations as a looping GIF. The board is not modified.

    Args:
        board: A 2-D array or a `Universe`. An array of shape (frames, H, W) is treated as
            ready-made frames, which are shown without running a simulation.
        n: Number of generations. Defaults to one full period for an oscillator, otherwise 120.
        every: Number of generations between frames. The default gives at most 240 frames.
        rule, edges: Override the board's rule and edges. See `Universe`.
        scale, crop, alive, dead, trails, frame_time: Drawing options. See `Universe.save`.
    """
    picture = _pictures.options(
        n=n,
        every=every,
        frame_time=frame_time,
        scale=scale,
        crop=crop,
        alive=alive,
        dead=dead,
        trails=trails,
    )
    if not isinstance(board, Universe | str | bytes | os.PathLike):
        board = _values.cells(board, may_be_a_stack=True)
        if board.ndim > 2:
            if board.ndim > 3 or board.size == 0:
                raise ValueError(f"frames have the shape (frames, H, W), not {board.shape}")
            if (n, every, rule, edges) != (None, None, None, None):
                raise ValueError(
                    f"an array of shape {board.shape} is treated as ready-made frames; "
                    "to run one starting board, pass board[0]"
                )
            return Animation(picture.gif_of(_values.as_stack(_values.usable(board))))
    if not isinstance(board, Universe) or rule is not None or edges is not None:
        board = Universe(board, rule=rule, edges=edges)
    return Animation(_pictures.warn_if_cropped(*board._native.gif(picture)))
