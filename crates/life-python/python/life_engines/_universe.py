"""The `Universe` class, which keeps a pattern in an engine between calls."""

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
    """A rectangle of cells. x increases to the right, and y increases downwards."""

    x: int
    y: int
    width: int
    height: int


class Universe:
    """A pattern on a finite board or the unbounded plane, with its rule and generation number.

    Args:
        source: The initial pattern: a name such as "acorn" or "long boat", a random pattern from
            `search` such as "soup:C1:k_life17", a Catagolue object code (apgcode) such as
            "xq4_153", the path of a pattern file, a file's text or bytes, or a 2-D array. An
            existing file takes precedence over a name. An array becomes a board of the same size,
            and None creates an empty universe.
        rule: Rule to run, such as "B36/S23". Overrides the source's rule.
        edges: "dead" (cells outside the board are dead), "wrap" (a torus) or "none" (the
            unbounded plane). Overrides the source's edges.
        size: The (width, height) of a board on which to centre the pattern.
        engine: Name of the engine to use, such as "hashlife".
        max_memory: Memory limit in bytes for the engine, and for any array of its cells.

    A universe can be pickled, and Jupyter notebooks display it as an image. While one thread is
    advancing or editing a universe, using it from another thread raises RuntimeError.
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
        """Create a universe from the (x, y) of each live cell. This is the inverse of `cells`.

        The cells keep their coordinates, so with `size` they must all be on the board.
        """
        universe = cls(rule=rule, edges=edges, size=size, engine=engine, max_memory=max_memory)
        universe._native.load_cells(_values.points(points))
        return universe

    @property
    def rule(self) -> str:
        """The rule, such as "B3/S23". Setting it preserves the cells and the generation number."""
        return self._native.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        self._native = self._with_source(self._native.to_source(), rule)._native

    @property
    def edges(self) -> str:
        """The edge mode: "dead", "wrap", or "none" for the unbounded plane."""
        return self._native.edges()

    @property
    def size(self) -> tuple[int, int] | None:
        """The (width, height) of the board, or None on the unbounded plane."""
        return self._native.size()

    @property
    def generation(self) -> int:
        """The current generation number."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._native.population()

    @property
    def bounds(self) -> Box | None:
        """The bounding box of the live cells, or None if there are none."""
        box = self._native.bounds()
        return Box(*box) if box else None

    def advance(self, n: int = 1) -> None:
        """Advance the universe by `n` generations.

        After Ctrl-C or an error, the universe remains valid, and `generation` gives the generation
        that it reached.
        """
        self._native.advance(_values.integer(n, "n"))

    def get(self, x: int, y: int) -> bool:
        """Return whether the cell in column `x` and row `y` is alive."""
        return self._native.get(*_point(x, y))

    def set(self, x: int, y: int, alive: bool = True) -> None:
        """Make the cell in column `x` and row `y` alive, or dead if `alive` is false."""
        self._native.set(*_point(x, y), bool(alive))

    def write(self, x: int, y: int, board: ArrayLike) -> None:
        """Copy a 2-D array, including its dead cells, to the rectangle with top left (x, y)."""
        self._native.write(*_point(x, y), _values.one_board(board))

    def stamp(self, x: int, y: int, source: _Cells) -> None:
        """Add the live cells of `source`, with its top left corner at (x, y).

        `source` can be anything that `Universe` accepts. On a torus, the cells wrap around the
        edges.
        """
        self._native.stamp(*_point(x, y), _read(source, self.rule, None, "none"))

    def clear(self) -> None:
        """Remove all live cells and reset the generation number to 0."""
        self._native.clear()

    def fill_random(
        self,
        density: float = 0.5,
        *,
        seed: int | None = None,
        window: tuple[int, int, int, int] | None = None,
    ) -> None:
        """Fill the board, or the `window` (x, y, width, height), with random cells.

        `density` is the fraction of cells that are alive. A given `seed` produces the same cells on
        every machine, and the same as `life run --soup`. By default a random seed is used.
        """
        seed = secrets.randbits(64) if seed is None else _values.integer(seed, "seed")
        self._native.fill_random(_values.window(window), density, seed)

    def rotated(self, quarter_turns: int = 1) -> Universe:
        """Return a copy rotated clockwise by `quarter_turns` times 90 degrees.

        A finite board is rotated as a whole. On the plane, the top left corner of `bounds` stays in
        place. The rule is not changed.
        """
        turns = _values.integer(quarter_turns, "quarter_turns", least=-_values.MAX_COUNT)
        return self._with_source(self._native.turned("rotate", turns % 4))

    def flipped_left_right(self) -> Universe:
        """Return a copy mirrored left to right within the board (or `bounds`, on the plane)."""
        return self._with_source(self._native.turned("flip-left-right", 1))

    def flipped_top_bottom(self) -> Universe:
        """Return a copy mirrored top to bottom within the board (or `bounds`, on the plane)."""
        return self._with_source(self._native.turned("flip-top-bottom", 1))

    def cells(self) -> NDArray[np.int64]:
        """Return the (x, y) of each live cell, row by row, as an array of shape (population, 2)."""
        return self._native.cells()

    def to_numpy(self, window: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """Return the cells in `window` (x, y, width, height) as an array indexed by [row, column].

        The default window is the whole board, or `bounds` on the plane.
        """
        if window is not None:
            x, y, width, height = window
            size = _values.integer(width, "the width"), _values.integer(height, "the height")
            window = *_point(x, y), *size
        return self._native.read(window)

    def to_text(self, format: str = "rle") -> str:
        """Return the text of a pattern file, in any format that `life run --format` accepts."""
        text, messages = self._native.text(format)
        _warn(messages, stacklevel=3)
        return text

    def populations(self, n: int, *, every: int = 1, progress: bool = False) -> NDArray[np.int64]:
        """Return the population now, every `every` generations, and after `n` generations.

        The run uses a copy, so the universe is not modified.
        """
        generations = _values.integer(n, "n")
        interval = _results.every(every)
        counts = _results.empty((_results.frame_count(generations, interval),), np.int64)
        with _results.progress_bar(progress, generations) as show:
            self._native.populations(generations, interval, counts, show)
        return counts

    def info(self, max_generations: int | None = None) -> dict[str, Any]:
        """Return a report on whether the pattern dies, repeats, moves or grows.

        The dictionary has the same keys as the output of `life info --json`. The analysis runs a
        copy, so the universe is not modified.
        """
        info: dict[str, Any] = json.loads(self._native.info(_limit(max_generations)))
        info["name"] = self._native.name()
        return info

    def census(self, max_generations: int | None = None) -> Census:
        """Run the pattern until it stabilises, and count the objects that it leaves.

        The universe must be on the unbounded plane. The run uses a copy, so the universe is not
        modified.
        """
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
        """Write a pattern file or an image, depending on the extension (.rle, .mc.gz, .png, ...).

        The keyword arguments apply only to .png and .gif files.

        Args:
            scale: Pixels per cell, such as 4 or 1/16. Also removes the margin and grid lines.
            crop: The rectangle (x, y, width, height) to draw. Without `crop` or `scale`, the image
                shows the whole board, or on the plane everything except escaping spaceships.
            n: Number of generations to run before drawing a .png. For a .gif, see `animate`.
            every: Number of generations between the frames of a .gif. See `animate`.
            alive, dead: Colours of live and dead cells in CSS syntax, such as "black" or "#f80".
            trails: Number of frames over which cells fade out after they die. For a .png, the
                fading covers this many of the last of the `n` generations.
            frame_time: Duration of each frame of a .gif, in seconds.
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
            _files.replace(path, _pictures.warn_if_cropped(*draw(picture)))
        elif trails or any(x is not None for x in (n, every, frame_time, scale, crop, alive, dead)):
            raise ValueError("the options of save apply only to a .png or a .gif")
        else:
            with _files.named_in_errors(path):
                _warn(self._native.save(path), stacklevel=3)

    def _with_source(self, source: _native.Source, rule: str | None = None) -> Universe:
        """Return a new universe for `source`, with this universe's engine and memory limit."""
        universe = Universe.__new__(Universe)
        universe._engine = self._engine
        universe._max_memory = self._max_memory
        universe._native = _native.Universe(
            source, rule, None, None, self._engine, self._max_memory
        )
        return universe

    def __eq__(self, other: object) -> bool:
        """Return whether the rule, size, edges and cells are equal, ignoring the generation."""
        if not isinstance(other, Universe):
            return NotImplemented
        return self._native.equals(other._native)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a universe stores its cells as bits, so conversion requires a copy")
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
