"""Runs solution.py on each board from stdin. See language.rs for the protocol."""

from __future__ import annotations

import faulthandler
import importlib
import inspect
import json
import sys
import textwrap
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

SOLUTION = "solution.py"
CANNOT_LOAD = 65

# LeetCode imports these, and every name in them. The built-ins come last, so that they win.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json typing builtins"
)


def leetcode_names() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in MODULES.split()}
    names: dict[str, Any] = {}
    for module in modules.values():
        public = [name for name in dir(module) if not name.startswith("_")]
        for name in getattr(module, "__all__", public):
            names[name] = getattr(module, name)
    return {**names, **modules, "__name__": "solution"}


def load() -> Callable[[list[list[int]]], object]:
    source = textwrap.dedent(Path(SOLUTION).read_text(encoding="utf-8"))
    try:
        code = compile(source, SOLUTION, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        refuse("".join(traceback.format_exception_only(type(error), error)))
    names = leetcode_names()
    exec(code, names)  # noqa: S102

    for name in ("gameOfLife", "game_of_life"):
        if hasattr(names.get("Solution"), name):
            return lambda board: getattr(names["Solution"](), name)(board)
        if name in names and "self" in inspect.signature(names[name]).parameters:
            return lambda board: names[name](None, board)
        if name in names:
            return lambda board: names[name](board)
    refuse("there is no function gameOfLife, by itself or in a class Solution")


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(CANNOT_LOAD)


def report(error: Exception) -> NoReturn:
    """Prints the solution's own frames, the innermost first."""
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in reversed(frames) if frame.filename == SOLUTION]
    print(f"{type(error).__name__}: {error}", file=sys.stderr)
    for frame in own_frames[:5]:
        print(f"  at {frame.name} ({SOLUTION}:{frame.lineno})", file=sys.stderr)
    sys.exit(1)


def main() -> None:
    faulthandler.enable()
    output = sys.stdout
    solve = load()
    for line in sys.stdin:
        rows, columns, *cells = map(int, line.split())
        board = [cells[row * columns : (row + 1) * columns] for row in range(rows)]
        returned = solve(board)
        is_another = returned is not None and returned is not board
        answer = json.dumps(board, default=plain)
        output.flush()
        output.buffer.write(f"@life-verify {int(is_another)} {answer} @end\n".encode())
        output.buffer.flush()


def plain(value: Any) -> object:
    """NumPy's numbers and rows as Python's."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


if __name__ == "__main__":
    try:
        main()
    except Exception as error:  # noqa: BLE001
        report(error)
