"""Spread a soup search over Dask's workers, and keep it in the file of `life search -o`.

    python -m life_engines.cluster --prefix P --count N -o FILE [--scheduler ADDRESS]

Each worker needs life-engines. The same command goes on from FILE. Only the command is public.
"""

from __future__ import annotations

import argparse
import itertools
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from decimal import Decimal

from . import Search, search

try:
    from distributed import Client, Future, KilledWorker, LocalCluster, as_completed
    from tqdm import tqdm
except ImportError as error:
    raise ImportError(f"{error}; install the extra: pip install 'life-engines[dask]'") from None

# About two seconds of one core.
_MOST_SOUPS_PER_TASK = 25_000
_FEWEST_TASKS = 32

# One to work on, and one to start while the result of that is on its way.
_TASKS_PER_THREAD = 2

_SECONDS_BETWEEN_SAVES = 1.0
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
        description="Spread a soup search over Dask's workers.",
    )
    parser.add_argument("--prefix", required=True, help="what the ID of each soup starts with")
    parser.add_argument("--start", type=_count, default=0, help="the number of the first soup")
    parser.add_argument("--count", type=_count, required=True, help="how many soups, such as 1e9")
    parser.add_argument("--symmetry", default="C1", help="such as D8_1 [default: C1]")
    parser.add_argument("-r", "--rule", default="B3/S23", help="such as B36/S23")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the search file; it is resumed"
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="such as tcp://host:8786 [default: a local cluster]"
    )
    return parser


def _connect(address: str | None, stack: ExitStack) -> Client:
    if address is None:
        cluster = LocalCluster(
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            threads_per_worker=1,
        )
        address = stack.enter_context(cluster).scheduler_address
    client: Client = stack.enter_context(Client(address))
    return client


def _tasks(gaps: Iterable[range], soups: int) -> Iterator[range]:
    length = max(1, min(_MOST_SOUPS_PER_TASK, soups // _FEWEST_TASKS))
    for gap in gaps:
        for start in range(gap.start, gap.stop, length):
            yield range(start, min(start + length, gap.stop))


def _results(client: Client, like: Search, tasks: Iterator[range]) -> Iterator[Search]:
    """The search of each task, as it ends. Only a few are in flight for each thread."""

    def submit(soups: range) -> Future[Search]:
        future: Future[Search] = client.submit(
            search,
            like.prefix,
            len(soups),
            start=soups.start,
            symmetry=like.symmetry,
            rule=like.rule,
            threads=1,
            pure=False,
            retries=2,
        )
        return future

    in_flight = as_completed()
    while True:
        # Workers may come and go.
        wanted = _TASKS_PER_THREAD * max(1, sum(client.nthreads().values()))
        room = max(0, wanted - in_flight.count())
        in_flight.update([submit(soups) for soups in itertools.islice(tasks, room)])
        if in_flight.is_empty():
            return
        for future in in_flight.next_batch():
            yield future.result()


def _run(options: argparse.Namespace) -> None:
    # A search of no soups checks the options, reads the file, and shows that it can be written.
    total = search(
        options.prefix, 0, symmetry=options.symmetry, rule=options.rule, output=options.output
    )
    gaps = total.missing(options.start, options.count)
    soups = sum(gap.stop - gap.start for gap in gaps)
    if soups == 0:
        return
    with ExitStack() as stack:
        client = _connect(options.scheduler, stack)
        done = options.count - soups
        bar = stack.enter_context(
            tqdm(total=options.count, initial=done, unit=" soups", unit_scale=True, disable=None)
        )
        last_saved = time.monotonic()
        try:
            for part in _results(client, total, _tasks(gaps, soups)):
                total += part
                bar.update(part.soups)
                if time.monotonic() - last_saved >= _SECONDS_BETWEEN_SAVES:
                    total.save(options.output)
                    last_saved = time.monotonic()
        finally:
            total.save(options.output)


def _main() -> int:
    options = _parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(options)
    except KeyboardInterrupt:
        print("interrupted; the same command goes on", file=sys.stderr)
        return _INTERRUPTED
    except (ValueError, OSError, MemoryError, KilledWorker, CancelledError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main())
