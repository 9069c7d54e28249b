"""Counts of the objects that patterns leave once they stabilise.

An object is a separate still life, oscillator or spaceship, identified by its apgcode (a canonical
code such as "xs4_33" for the block). A census counts the objects of one pattern, and a search
counts those of many soups (random starting patterns).
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, TypeVar, overload

from . import _attributes, _files, _native, _values


class Object(NamedTuple):
    """One kind of object in a `Census`: its apgcode, count and common name (if it has one)."""

    apgcode: str
    count: int  # type: ignore[assignment]  # The field shadows `tuple.count`.
    name: str | None


class Find(NamedTuple):
    """One kind of object in a `Search`, with the ID of the first soup that produced it."""

    apgcode: str
    count: int  # type: ignore[assignment]
    name: str | None
    first_soup: str


_Row = TypeVar("_Row", Object, Find)

# Maximum number of objects drawn in a notebook. More would push other output off the screen.
_MAX_OBJECTS_DRAWN = 60


class _Table(Sequence[_Row]):
    @property
    def _rows(self) -> list[_Row]:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> _Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Row]: ...
    @overload
    def __getitem__(self, index: str) -> _Row: ...
    def __getitem__(self, index: int | slice | str) -> _Row | list[_Row]:
        """Return a row by position, apgcode or name, or a list of rows for a slice."""
        if not isinstance(index, str):
            return self._rows[index]
        for row in self._rows:
            if index in (row.apgcode, row.name):
                return row
        raise KeyError(index)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str):
            return any(item in (row.apgcode, row.name) for row in self._rows)
        return item in self._rows

    @property
    def counts(self) -> dict[str, int]:
        """A dictionary that maps each object's apgcode to its count."""
        return {row.apgcode: row.count for row in self._rows}

    def _sheet(self, heading: str, rule: str) -> str:
        if len(self) > _MAX_OBJECTS_DRAWN:
            heading += f": the commonest {_MAX_OBJECTS_DRAWN} of {len(self):,} kinds"
        rows = [(row.apgcode, row.count, row.name) for row in self._rows[:_MAX_OBJECTS_DRAWN]]
        return _native.sheet(heading, rule, rows)

    def _commonest(self) -> str:
        shown = [f"{row.count} {row.name or row.apgcode}" for row in self._rows[:5]]
        return ", ".join(shown + ["..."] * (len(self) > 5)) or "nothing"


class Census(_Table[Object]):
    """The objects that a pattern settles into, as a sequence of `Object`, most common first.

    Rows can also be looked up by name or by apgcode (an object's canonical code), as in
    `census["block"]` or `census["xs4_33"]`. `pandas.DataFrame(census)` converts a census to a
    table, and Jupyter notebooks display pictures of its objects.

    Attributes:
        settles_at: The first generation that consists only of these objects, or None if the
            pattern grows or did not settle.
    """

    # Class-level default, for pickles that do not store a rule.
    _rule = "B3/S23"

    def __init__(
        self, objects: Iterable[Object], settles_at: int | None, rule: str = _rule
    ) -> None:
        self._rule = rule
        self._objects = list(objects)
        self.settles_at = settles_at

    @property
    def _rows(self) -> list[Object]:
        return self._objects

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Census):
            return False
        return self._objects == other._objects and self.settles_at == other.settles_at

    def _repr_svg_(self) -> str:
        return self._sheet(f"{sum(self.counts.values()):,} objects in {self._rule}", self._rule)

    def __repr__(self) -> str:
        return f"<Census: {self._commonest()}>"


class Search(_Table[Find]):
    """Object counts over many random patterns (soups), as a sequence of `Find`, most common first.

    Instances are returned by `search` and `Search.open`. Searches of different soups can be
    combined with `+` or `sum`. `pandas.DataFrame(search)` converts a search to a table, and Jupyter
    notebooks display pictures of its objects.
    """

    def __init__(self, native: _native.Search) -> None:
        self._native = native

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Search:
        """Read a search from a file written by `save` or by `life search -o`."""
        with _files.named_in_errors(path):
            return cls(_native.Search.open(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the search to `path`, in the format of `life search -o`.

        Raises ValueError instead of overwriting a search file that contains soups missing from this
        search.
        """
        with _files.named_in_errors(path):
            self._native.save(path)

    @cached_property
    def _rows(self) -> list[Find]:
        return [Find(*row) for row in self._native.rows()]

    @property
    def rule(self) -> str:
        """The rule that the soups were run under, such as "B3/S23"."""
        return self._native.rule()

    @property
    def symmetry(self) -> str:
        """The symmetry of the soups in apgsearch's notation, such as "C1" (no symmetry)."""
        return self._native.symmetry()

    @property
    def prefix(self) -> str:
        """The prefix shared by the IDs of all soups in the search."""
        return self._native.prefix()

    @property
    def soups(self) -> int:
        """The number of soups that have been searched."""
        return self._native.soups()

    def missing(self, start: int, count: int) -> list[range]:
        """Return the ranges of unsearched soup numbers within `range(start, start + count)`."""
        return [range(*gap) for gap in self._native.missing(*_ends(start, count))]

    def __add__(self, other: Search) -> Search:
        if not isinstance(other, Search):
            return NotImplemented
        return Search(self._native.merged(other._native))

    def __radd__(self, other: int) -> Search:
        # Support `sum(searches)`, which starts by adding the first search to 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Search) and self._native == other._native

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = _attributes.of(self, without=["_native", "_rows"])
        return _read_search, (self._native.file(), type(self)), attributes

    def _repr_svg_(self) -> str:
        return self._sheet(f"{self.soups:,} {self.symmetry} soups in {self.rule}", self.rule)

    def __repr__(self) -> str:
        return f"<Search of {self.soups} {self.symmetry} soups: {self._commonest()}>"


def _read_search(file: bytes, cls: type[Search] = Search) -> Search:
    copy = cls.__new__(cls)
    Search.__init__(copy, _native.Search.read(file))
    return copy


def _ends(start: int, count: int) -> tuple[int, int]:
    first = _values.integer(start, "start")
    return first, first + _values.integer(count, "count", most=_values.MAX_COUNT - first)


def search(
    prefix: str,
    count: int,
    *,
    start: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    threads: int | None = None,
    output: str | PathLike[str] | None = None,
) -> Search:
    """Run random 16x16 patterns (soups) until they stabilise, and count the objects they leave.

    This is the equivalent of the `life search` command.

    Args:
        prefix: Prefix of every soup ID, made of letters, digits and _. Each soup is generated
            from its ID, which is the prefix followed by the soup's number.
        count: Number of soups to run.
        start: Number of the first soup.
        symmetry: Symmetry of the soups: one of the 16 that apgsearch defines, such as "D8_1".
        rule: Rule to run, such as "B36/S23".
        threads: Number of threads, by default one per core. The result does not depend on it.
        output: File to save the search to, every two seconds and on Ctrl-C. If the file exists,
            the search resumes from it, and the result includes all the soups in the file.
    """
    first, end = _ends(start, count)
    if threads is not None:
        threads = _values.integer(threads, "threads", 1, 1024)
    native = _native.Search(rule, symmetry, prefix)
    if output is None:
        return Search(native.run(first, end, threads, None))
    with _files.named_in_errors(output):
        return Search(native.resumed(output).run(first, end, threads, output))
