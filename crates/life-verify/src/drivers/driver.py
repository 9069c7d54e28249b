"""Runs solution.py on each board from stdin. See ../solution.rs for the protocol."""

from __future__ import annotations

import ast
import faulthandler
import importlib
import importlib.util
import inspect
import io
import json
import sys
import textwrap
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import life_entries
import life_python2

SOLUTION = "solution.py"
CANNOT_LOAD = 65
IS_PYTHON_2 = 66
HAS_NO_SOLUTION = 67
READS_INPUT = 68

RECURSION_LIMIT = 150_000
# Stack size of the solution's thread. Windows requires it to be below 256 MiB.
STACK_BYTES = 250 << 20

# Modules that a solution can use without importing them, along with all their public names, as on
# LeetCode. If two modules export the same name, the later module takes precedence.
OPENED_MODULES = (
    "typing dataclasses enum decimal fractions queue string re datetime collections heapq bisect "
    "copy math random statistics itertools functools operator io sys json builtins"
)
# Modules that are also imported implicitly, but whose members must be qualified, as in `os.sep`.
OTHER_MODULES = "abc array cmath hashlib numbers os struct threading time"


class InputError(Exception):
    """The solution tried to read standard input, which carries the judge's boards."""


class NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise InputError(
            "the board is passed as an argument; remove this line, "
            'or move it under `if __name__ == "__main__":`'
        )


def leetcode_names() -> dict[str, Any]:
    opened = OPENED_MODULES.split()
    if importlib.util.find_spec("sortedcontainers"):
        opened.append("sortedcontainers")
    modules = {name: importlib.import_module(name) for name in opened}
    names: dict[str, Any] = {}
    for module in modules.values():
        public = [name for name in dir(module) if not name.startswith("_")]
        for name in getattr(module, "__all__", public):
            names[name] = getattr(module, name)
    others = {name: importlib.import_module(name) for name in OTHER_MODULES.split()}
    return {**names, **modules, **others}


def parse(source: str) -> ast.Module:
    try:
        # Some errors, such as a `return` outside a function, are found only by compiling.
        compile(source, SOLUTION, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        status = IS_PYTHON_2 if life_python2.explains(error, source) else CANNOT_LOAD
        refuse("".join(traceback.format_exception_only(type(error), error)), status)
    return ast.parse(source, SOLUTION)


def load(tree: ast.Module, entry: life_entries.Entry) -> Callable[..., object]:
    module = ModuleType("solution")
    vars(module).update(leetcode_names())
    # Register the module, because `dataclass`, `pickle` and others look up a class's module.
    sys.modules[module.__name__] = module
    life_entries.remove_shadowing(tree, entry)
    exec(compile(tree, SOLUTION, "exec", dont_inherit=True), vars(module))  # noqa: S102

    owner: Any = module
    for name in entry.classes:
        owner = getattr(owner, name, None)
    if not hasattr(owner, entry.name):
        refuse("there is no function gameOfLife, by itself or in a class", HAS_NO_SOLUTION)
    if entry.classes:
        return lambda board: getattr(owner(), entry.name)(board)
    function: Callable[..., object] = getattr(module, entry.name)
    if "self" in inspect.signature(function).parameters:
        return lambda board: function(None, board)
    return function


def refuse(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def report(error: Exception, source: str) -> NoReturn:
    """Prints the error with the solution's own stack frames, innermost first, and exits."""
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    places = [
        f"  at {frame.f_code.co_name} ({SOLUTION}:{line})"
        for frame, line in frames
        if frame.f_code.co_filename == SOLUTION
    ]
    status = IS_PYTHON_2 if life_python2.explains(error, source) else 1
    if isinstance(error, InputError):
        status = READS_INPUT
    refuse("\n".join([f"{type(error).__name__}: {error}", *places[:5]]), status)


def answer(source: str, index: int) -> None:
    output = sys.stdout
    boards = sys.stdin
    sys.stdin = io.TextIOWrapper(io.BufferedReader(NoInput()))

    def send(message: str) -> None:
        output.flush()
        output.buffer.write(f"@life-verify {message} @end\n".encode())
        output.buffer.flush()

    tree = parse(source)
    entries = life_entries.find(tree)
    solve = load(tree, entries[index])
    send("\t".join(entry.label() for entry in entries))
    for line in boards:
        rows, columns, *cells = map(int, line.split())
        board = [cells[row * columns : (row + 1) * columns] for row in range(rows)]
        returned = solve(board)
        is_another = returned is not None and returned is not board
        text = json.dumps(board, default=plain)
        division = life_python2.find_true_division(text, tree)
        if division is not None:
            advice = "a cell is a fraction: in Python 3, whole numbers are divided with //"
            refuse(f"{advice}\n  at {SOLUTION}:{division}", IS_PYTHON_2)
        send(f"{int(is_another)} {text}")


def plain(value: Any) -> object:
    """Converts a NumPy scalar or array to plain Python values for JSON, and others to `repr`."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def main() -> None:
    """Runs the solution whose index is the first command-line argument."""
    faulthandler.enable()
    source = textwrap.dedent(Path(SOLUTION).read_text(encoding="utf-8"))
    sys.setrecursionlimit(RECURSION_LIMIT)
    # Run on a new thread, which is the only portable way to get a large stack.
    threading.stack_size(STACK_BYTES)
    try:
        ThreadPoolExecutor().submit(answer, source, int(sys.argv[1])).result()
    except Exception as error:  # noqa: BLE001
        report(error, source)


if __name__ == "__main__":
    main()
