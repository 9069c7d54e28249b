"""Cells that an engine keeps between calls."""

from __future__ import annotations

import json
import os
import secrets
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _attributes, _files, _native, _pictures, _results, _values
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
        source: A name such as "acorn" or "long boat", a soup such as "soup:C1:k_life17", an
            apgcode, the path of a pattern file, a file's text or bytes, or a 2-D array. An existing
            file wins over a name. An array is a board of its own size, and None is empty.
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

    @classmethod
    def from_cells(
        cls,
        points: Iterable[Iterable[int]],
        *,
        rule: str | None = None,
        edges: Literal["dead", "wrap", "none"] | None = None,
        size: tuple[int, int] | None = None,
        engine: str = "auto",
        max_memory: int = 4 << 30,
    ) -> Universe:
        """Create a universe from the x and y of each live cell. This is the inverse of `cells`.

        The cells keep their coordinates, so with `size` they must all be on the board.
        """
        universe = cls(rule=rule, edges=edges, size=size, engine=engine, max_memory=max_memory)
        universe._native.load_cells(_values.points(points))
        return universe

    @property
    def rule(self) -> str:
        """Such as "B3/S23". Setting it keeps the cells and the generation."""
        return self._native.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        self._native = self._of(self._native.to_source(), rule)._native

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

    def clear(self) -> None:
        """Remove all cells, and go back to generation 0."""
        self._native.clear()

    def fill_random(
        self,
        density: float = 0.5,
        *,
        seed: int | None = None,
        window: tuple[int, int, int, int] | None = None,
    ) -> None:
        """Replace the board, or the cells of (x, y, width, height), with a random soup.

        A seed gives the cells of `life run --soup`, on any machine. By default it is a new one.
        """
        seed = secrets.randbits(64) if seed is None else _values.integer(seed, "seed")
        self._native.fill_random(_values.window(window), density, seed)

    def rotated(self, quarter_turns: int = 1) -> Universe:
        """Return a copy that is turned clockwise.

        A board turns as a whole. On the plane, the top left of `bounds` stays. The rule stays too.
        """
        turns = _values.integer(quarter_turns, "quarter_turns", least=-_values.MAX_COUNT)
        return self._of(self._native.turned("rotate", turns % 4))

    def flipped_left_right(self) -> Universe:
        """Return a copy that is mirrored within the board, or on the plane within `bounds`."""
        return self._of(self._native.turned("flip-left-right", 1))

    def flipped_top_bottom(self) -> Universe:
        """Return a copy that is mirrored within the board, or on the plane within `bounds`."""
        return self._of(self._native.turned("flip-top-bottom", 1))

    def cells(self) -> NDArray[np.int64]:
        """Return the x and the y of each live cell, in reading order, as (population, 2)."""
        return self._native.cells()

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
        alive: str | None = None,
        dead: str | None = None,
        trails: int = 0,
        frame_time: float | None = None,
    ) -> None:
        """Write a pattern file or a picture, as the extension says: .rle, .mc.gz, .png and so on.

        Args:
            scale: Pixels per cell, such as 4 or 1/16, with no margin or grid lines.
            crop: The (x, y, width, height) to draw. With neither this nor `scale`, the picture has
                the board, or on the plane all but the ships that have escaped.
            n: A .png shows the cells so many generations on. For a .gif, as for `animate`.
            every: For a .gif, as for `animate`.
            alive, dead: Colours as in CSS, such as "black" or "#f80".
            trails: Dead cells fade out in so many frames, or in a .png so many of the `n`
                generations.
            frame_time: The seconds that each frame of a .gif lasts.
        """
        suffix = Path(path).suffix.lower()
        if suffix in (".png", ".gif"):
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
            draw = self._native.png if suffix == ".png" else self._native.gif
            _files.replace(path, _pictures.file_of(*draw(picture)))
        elif trails or any(x is not None for x in (n, every, frame_time, scale, crop, alive, dead)):
            raise ValueError("the options of save are for a .png or a .gif")
        else:
            with _files.named_in_errors(path):
                _warn(self._native.save(path), stacklevel=3)

    def _of(self, source: _native.Source, rule: str | None = None) -> Universe:
        """A universe of other cells, with this one's engine and memory limit."""
        universe = Universe.__new__(Universe)
        universe._engine = self._engine
        universe._max_memory = self._max_memory
        universe._native = _native.Universe(
            source, rule, None, None, self._engine, self._max_memory
        )
        return universe

    def __eq__(self, other: object) -> bool:
        """Whether both have the same rule, size, edges and cells, in any generation."""
        if not isinstance(other, Universe):
            return NotImplemented
        return self._native.equals(other._native)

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
