"""The objects of one pattern, and of many soups."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, TypeVar, overload

from . import _attributes, _files, _native, _values


class Object(NamedTuple):
    """One kind of object in a `Census`."""

    apgcode: str
    count: int  # type: ignore[assignment]  # The column's name hides a method of tuple.
    name: str | None


class Find(NamedTuple):
    """One kind of object in a `Search`, with the ID of the first soup that made it."""

    apgcode: str
    count: int  # type: ignore[assignment]
    name: str | None
    first_soup: str


_Row = TypeVar("_Row", Object, Find)

# More would push the rest of a notebook out of sight.
_MOST_ON_A_SHEET = 60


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
        """The row at a position, or the one of an apgcode or a name."""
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
        """The count of each apgcode."""
        return {row.apgcode: row.count for row in self._rows}

    def _sheet(self, heading: str, rule: str) -> str:
        if len(self) > _MOST_ON_A_SHEET:
            heading += f": the commonest {_MOST_ON_A_SHEET} of {len(self):,} kinds"
        rows = [(row.apgcode, row.count, row.name) for row in self._rows[:_MOST_ON_A_SHEET]]
        return _native.sheet(heading, rule, rows)

    def _commonest(self) -> str:
        shown = [f"{row.count} {row.name or row.apgcode}" for row in self._rows[:5]]
        return ", ".join(shown + ["..."] * (len(self) > 5)) or "nothing"


class Census(_Table[Object]):
    """What a pattern settles into: a sequence of `Object`, the commonest first.

    `pandas.DataFrame(census)` makes a table of it, and a notebook shows its objects.

    Attributes:
        settles_at: The first generation that is nothing but these objects, or None if the
            pattern grows or did not settle.
    """

    # A pickle need not have one of its own.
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
    """The census of many soups: a sequence of `Find`, the commonest first.

    It comes from `search` or `Search.open`. Searches of different soups add up with `+` and
    `sum`, and `pandas.DataFrame(search)` makes a table of one. A notebook shows its objects.
    """

    def __init__(self, native: _native.Search) -> None:
        self._native = native

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Search:
        """Read a file of `save` or of `life search -o`."""
        with _files.named_in_errors(path):
            return cls(_native.Search.open(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file that `life search -o` would. It never loses a saved search's soups."""
        with _files.named_in_errors(path):
            self._native.save(path)

    @cached_property
    def _rows(self) -> list[Find]:
        return [Find(*row) for row in self._native.rows()]

    @property
    def rule(self) -> str:
        """Such as "B3/S23"."""
        return self._native.rule()

    @property
    def symmetry(self) -> str:
        """Such as "C1"."""
        return self._native.symmetry()

    @property
    def prefix(self) -> str:
        """What the ID of each soup starts with."""
        return self._native.prefix()

    @property
    def soups(self) -> int:
        """How many soups are done."""
        return self._native.soups()

    def missing(self, start: int, count: int) -> list[range]:
        """Those of the `count` soups from `start` on that are not done."""
        return [range(*gap) for gap in self._native.missing(*_ends(start, count))]

    def __add__(self, other: Search) -> Search:
        if not isinstance(other, Search):
            return NotImplemented
        return Search(self._native.merged(other._native))

    def __radd__(self, other: int) -> Search:
        # `sum` starts from 0.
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
    """Run random 16x16 soups until they settle, and count the objects, as `life search` does.

    Args:
        prefix: Letters, digits and _. A soup's ID is this and its number.
        count: How many soups.
        start: The number of the first.
        symmetry: One of apgsearch's 16, such as "D8_1".
        rule: Such as "B36/S23".
        threads: The default is one for each core. The result does not depend on it.
        output: A file to go on from, if it exists, and to save to every two seconds and on
            Ctrl-C. The result then has all of the file's soups.
    """
    first, end = _ends(start, count)
    if threads is not None:
        threads = _values.integer(threads, "threads", 1, 1024)
    native = _native.Search(rule, symmetry, prefix)
    if output is None:
        return Search(native.run(first, end, threads, None))
    with _files.named_in_errors(output):
        return Search(native.resumed(output).run(first, end, threads, output))
