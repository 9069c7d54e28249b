"""A run as a looping GIF."""

import base64
import os
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from . import _files, _pictures, _values
from ._universe import Universe


class Animation:
    """What `animate` returns. It plays in a notebook."""

    def __init__(self, gif: bytes) -> None:
        self._gif = gif

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, whose name ends in .gif."""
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
    """Return the next `n` generations as a looping picture. The board is not changed.

    Args:
        board: A 2-D array or a `Universe`. With the shape (frames, H, W) it is shown as it is.
        n: The default is one period of an oscillator, and else 120.
        every: The generations between frames. The default gives at most 240 frames.
        rule, edges: As for `Universe`, in place of the board's.
        scale, crop, alive, dead, trails, frame_time: As for `Universe.save`.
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
                    f"the shape {board.shape} is frames, which are shown as they are; "
                    "to run one starting board, pass board[0]"
                )
            return Animation(picture.gif_of(_values.as_stack(_values.usable(board))))
    if not isinstance(board, Universe) or rule is not None or edges is not None:
        board = Universe(board, rule=rule, edges=edges)
    return Animation(_pictures.file_of(*board._native.gif(picture)))
