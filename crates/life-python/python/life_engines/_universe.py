"""Cells that an engine keeps between calls."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _attributes, _files, _native, _results, _values
from ._census import Census, Object

_Cells = str | bytes | os.PathLike[str] | ArrayLike
_Size = tuple[int, int]



class Box(NamedTuple):
    """A rectangle of cells. x grows to the right, and y downwards."""

    x: int
    y: int
    width: int
    height: int


class Universe:
    """A board or the unbounded plane, with its cells, rule and generation.

    Args:
        source: A built-in name such as "acorn", a soup such as "soup:C1:k_life17", an apgcode,
            the path of a pattern file, a file's text or bytes, or a 2-D array. An existing file
            wins over a name. An array is a board of its own size, and None is empty.
        rule: Such as "B36/S23", in place of the source's.
        edges: "dead", "wrap", or "none" for the plane, in place of the source's.
        size: A width and a height, to centre the cells on a board.
        engine: Such as "hashlife".
        max_memory: The most bytes that the engine, or an array of its cells, may take.

    A universe pickles, and shows as a picture in a notebook. While one thread advances or edits
    it, a call from another raises RuntimeError.
    """

    def __init__(
        self,
        source: _Cells | None = None,
        *,
        rule: str | None = None,
        edges: Literal["dead", "wrap", "none"] | None = None,
        size: tuple[int, int] | None = None,
        engine: str = "auto",
        max_memory: int = 4 << 30,
    ) -> None:
        if rule is not None and not isinstance(rule, str):
            raise TypeError(f'rule is one string such as "B36/S23", not {type(rule).__name__}')
        if size is not None:
            if np.shape(size) != (2,):
                raise TypeError(f"size is a width and a height, not {size!r}")
            width, height = size
            size = _values.integer(width, "the width"), _values.integer(height, "the height")
        cells = _read(source, rule, size, edges)
        self._engine = engine
        self._max_memory = _values.integer(max_memory, "max_memory", most=2**63 - 1)
        self._native = _native.Universe(cells, rule, size, edges, engine, self._max_memory)

    @property
    def rule(self) -> str:
        """Such as "B3/S23"."""
        return self._native.rule()

    @property
    def edges(self) -> str:
        """One of "dead", "wrap" and "none"."""
        return self._native.edges()

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and the height, or None on the plane."""
        return self._native.size()

    @property
    def generation(self) -> int:
        """The generation of the cells."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._native.population()

    @property
    def bounds(self) -> Box | None:
        """The box around the live cells, if there are any."""
        box = self._native.bounds()
        return Box(*box) if box else None

    def advance(self, n: int = 1) -> None:
        """Go `n` generations on. After Ctrl-C or an error, the cells are those of `generation`."""
        self._native.advance(_values.integer(n, "n"))

    def get(self, x: int, y: int) -> bool:
        """Whether the cell in column `x` and row `y` is alive."""
        return self._native.get(*_point(x, y))

    def set(self, x: int, y: int, alive: bool = True) -> None:
        """Set the cell in column `x` and row `y`."""
        self._native.set(*_point(x, y), bool(alive))

    def write(self, x: int, y: int, board: ArrayLike) -> None:
        """Replace the rectangle whose top left is (x, y) with a 2-D array, dead cells too."""
        self._native.write(*_point(x, y), _values.one_board(board))

    def stamp(self, x: int, y: int, source: _Cells) -> None:
        """Add the live cells of any source, with its top left at (x, y). On a torus they wrap."""
        self._native.stamp(*_point(x, y), _read(source, self.rule, None, "none"))

    def to_numpy(self, window: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """Return the cells of (x, y, width, height), indexed by row and then by column.

        The default is the whole board, or on the plane `bounds`.
        """
        if window is not None:
            x, y, width, height = window
            size = _values.integer(width, "the width"), _values.integer(height, "the height")
            window = *_point(x, y), *size
        return self._native.read(window)

    def to_text(self, format: str = "rle") -> str:
        """Return a pattern file as text, in any format that `life run --format` takes."""
        text, messages = self._native.text(format)
        _warn(messages, stacklevel=3)
        return text

    def populations(self, n: int, *, every: int = 1, progress: bool = False) -> NDArray[np.int64]:
        """Return the population now, each `every` generations on, and `n` on. It runs a copy."""
        generations = _values.integer(n, "n")
        interval = _results.every(every)
        counts = _results.empty((_results.frame_count(generations, interval),), np.int64)
        with _results.progress_bar(progress, generations) as show:
            self._native.populations(generations, interval, counts, show)
        return counts

    def info(self, max_generations: int | None = None) -> dict[str, Any]:
        """Say what the cells will do, with the keys of `life info --json`. It runs a copy."""
        info: dict[str, Any] = json.loads(self._native.info(_limit(max_generations)))
        info["name"] = self._native.name()
        return info

    def census(self, max_generations: int | None = None) -> Census:
        """Count the objects that the cells settle into, on the plane. It runs a copy."""
        rows, settles_at = self._native.census(_limit(max_generations))
        return Census((Object(*row) for row in rows), settles_at, self.rule)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        scale: float | str | None = None,
        crop: tuple[int, int, int, int] | None = None,
        n: int | None = None,
        every: int | None = None,
    ) -> None:
        """Write a pattern file or a picture, as the extension says: .rle, .mc.gz, .png and so on.

        Args:
            scale: Pixels per cell, such as 4 or 1/16, with no margin or grid lines.
            crop: The (x, y, width, height) to draw. With neither this nor `scale`, the picture has
                the board, or on the plane all but the ships that have escaped.
            n, every: For a .gif, as for `animate`.
        """
        suffix = Path(path).suffix.lower()
        if suffix != ".gif" and (n is not None or every is not None):
            raise ValueError("n and every are for a .gif")
        if suffix == ".gif":
            _files.replace(path, self._gif(n, every, scale, crop))
        elif suffix == ".png":
            _files.replace(
                path, _picture(*self._native.png(_scale(scale), _crop(crop)), stacklevel=3)
            )
        elif scale is not None or crop is not None:
            raise ValueError("scale and crop are for a .png or a .gif")
        else:
            with _files.named_in_errors(path):
                _warn(self._native.save(path), stacklevel=3)

    def _gif(
        self,
        n: int | None,
        every: int | None,
        scale: float | str | None,
        crop: tuple[int, int, int, int] | None,
    ) -> bytes:
        generations = None if n is None else _values.integer(n, "n")
        interval = None if every is None else _results.every(every)
        return _picture(
            *self._native.gif(generations, interval, _scale(scale), _crop(crop)), stacklevel=4
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a universe keeps its cells as bits, so an array of them is a copy")
        return np.asarray(self.to_numpy(), dtype)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "source": self._native.text("mc")[0].encode(),
            "engine": self._engine,
            "max_memory": self._max_memory,
            "attributes": _attributes.of(self, without=["_native", "_engine", "_max_memory"]),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        _attributes.restore(self, state.get("attributes", ({}, {})))
        Universe.__init__(
            self,
            state["source"],
            engine=state["engine"],
            max_memory=state["max_memory"],
        )

    def _repr_png_(self) -> bytes:
        return self._native.small_png()

    def __repr__(self) -> str:
        place = "{}x{} with {} edges".format(*self.size, self.edges) if self.size else "the plane"
        cells = f"{self.population} cells at generation {self.generation}"
        return f"<Universe: {cells}, {self.rule} on {place}>"


def _point(x: int, y: int) -> tuple[int, int]:
    return _values.coordinate(x, "x"), _values.coordinate(y, "y")


def _picture(file: bytes, all_cells: tuple[int, int, int, int] | None, stacklevel: int) -> bytes:
    if all_cells is not None:
        message = f"escaping ships are left out of the frame; crop={all_cells} shows all"
        warnings.warn(message, stacklevel=stacklevel)
    return file


def _scale(scale: float | str | None) -> str | None:
    return None if scale is None else str(scale)


def _crop(crop: tuple[int, int, int, int] | None) -> tuple[int, int, int, int] | None:
    if crop is None:
        return None
    x, y, width, height = crop
    size = _values.integer(width, "the width", 1), _values.integer(height, "the height", 1)
    return *_point(x, y), *size


def _limit(max_generations: int | None) -> int | None:
    return None if max_generations is None else _values.integer(max_generations, "max_generations")


def _warn(messages: Iterable[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=stacklevel)


def _read(
    source: _Cells | None, rule: str | None, size: _Size | None, edges: str | None
) -> _native.Source:
    if source is None:
        cells = _native.Source.empty()
    elif isinstance(source, Universe):
        return source._native.to_source()
    elif isinstance(source, os.PathLike):
        cells = _open(source, rule, size, edges)
    elif isinstance(source, bytes):
        cells = _native.Source.read(source, rule, size, edges)
    elif isinstance(source, str):
        with _files.named_in_errors(source):
            cells = _native.Source.of(source, rule, size, edges)
    else:
        cells = _native.Source.from_array(_values.one_board(source))
    _warn(cells.warnings(), stacklevel=4)
    return cells


def _open(
    path: str | os.PathLike[str], rule: str | None, size: _Size | None, edges: str | None
) -> _native.Source:
    with _files.named_in_errors(path):
        return _native.Source.open(path, rule, size, edges)
