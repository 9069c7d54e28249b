"""Run a soup search on a Dask cluster, and save the results in the format of `life search -o`.

    python -m life_engines.cluster --prefix P --count N -o FILE [--scheduler ADDRESS]

A soup search runs many random patterns (soups) and counts the objects that they leave. Every worker
needs the same version of life-engines. Running the same command again resumes from FILE. Only the
command line is a public interface, not the functions in this module.
"""

from __future__ import annotations

import argparse
import os
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from decimal import Decimal
from typing import NoReturn

from . import search

# Maximum task size, which is about two seconds of work for one core.
_MAX_SOUPS_PER_TASK = 25_000
_MIN_TASKS = 32

_SECONDS_BETWEEN_SAVES = 1.0
_STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_INTERRUPTED = 130


def _count(text: str) -> int:
    if power := re.fullmatch(r"(\d{1,20})\^(\d{1,2})", text):
        return int(pow(int(power[1]), int(power[2])))
    if re.fullmatch(r"\d[\d_]*(\.\d+)?([eE]\d{1,2})?", text):
        number = Decimal(text)
        if number == number.to_integral_value():
            return int(number)
    raise argparse.ArgumentTypeError("expected a whole number such as 1000, 1e6 or 2^30")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m life_engines.cluster",
        description="Count the objects left by many random patterns (soups), on a Dask cluster.",
    )
    parser.add_argument("--prefix", required=True, help="prefix of every soup ID (the random seed)")
    parser.add_argument("--start", type=_count, default=0, help="number of the first soup")
    parser.add_argument("--count", type=_count, required=True, help="number of soups, such as 1e9")
    parser.add_argument("--symmetry", default="C1", help="symmetry, such as D8_1 [default: C1]")
    parser.add_argument("-r", "--rule", default="B3/S23", help="rule to run, such as B36/S23")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="results file; resumed if it exists"
    )
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="Dask scheduler, such as tcp://host:8786 [default: start a local cluster]",
    )
    return parser


def _tasks(gaps: Iterable[range], soups: int) -> Iterator[range]:
    length = max(1, min(_MAX_SOUPS_PER_TASK, soups // _MIN_TASKS))
    for gap in gaps:
        for start in range(gap.start, gap.stop, length):
            yield range(start, min(start + length, gap.stop))


def _run(options: argparse.Namespace) -> None:
    # Importing Dask takes about a second. Do it here, after the signal handlers are installed, so
    # that Ctrl-C during the import does not print a traceback.
    from . import _dask

    # Searching zero soups validates the options, loads the file and checks that it is writable.
    total = search(
        options.prefix, 0, symmetry=options.symmetry, rule=options.rule, output=options.output
    )
    gaps = total.missing(options.start, options.count)
    soups = sum(gap.stop - gap.start for gap in gaps)
    if soups == 0:
        return
    with _dask.progress_bar(options.count, done=options.count - soups) as bar:
        last_saved = time.monotonic()
        try:
            for part in _dask.results(options.scheduler, total, _tasks(gaps, soups)):
                total += part
                bar.update(part.soups)
                if time.monotonic() - last_saved >= _SECONDS_BETWEEN_SAVES:
                    total.save(options.output)
                    last_saved = time.monotonic()
        finally:
            total.save(options.output)


def _interrupt(*_: object) -> NoReturn:
    # Ignore further signals, so that a second Ctrl-C cannot interrupt the final save.
    for number in _STOPPING_SIGNALS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def _quit(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr, flush=True)
    # The results are already saved, and a normal exit would wait for a local cluster's tasks.
    os._exit(status)


def _main() -> None:
    options = _parser().parse_args()
    try:
        for number in _STOPPING_SIGNALS:
            signal.signal(number, _interrupt)
        _run(options)
    except KeyboardInterrupt:
        _quit("interrupted; run the same command to resume", _INTERRUPTED)
    except (ValueError, OSError, MemoryError, ImportError, CancelledError) as error:
        _quit(f"error: {error}", 1)


if __name__ == "__main__":
    _main()
