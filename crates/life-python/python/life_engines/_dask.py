"""Distribution of search tasks to Dask workers that have the right version of this package."""

from __future__ import annotations

import os
import pkgutil
import queue
import sys
import threading
import uuid
from collections.abc import Iterator
from typing import NoReturn

from . import Search, __version__

try:
    from distributed import Client, Future, KilledWorker, LocalCluster
    from tqdm import tqdm
except ImportError as error:
    raise ImportError(f"{error}; install the extra: pip install 'life-engines[dask]'") from None

# Each thread has one task running and one queued, to hide the latency of returning a result.
_TASKS_PER_THREAD = 2

_SECONDS_BETWEEN_CHECKS = 1.0

# Tasks are sent as source text, because unpickling a function from this package would import the
# package. The scheduler would then need it installed too, and a worker without it would shut down.
_TASK = "__import__('life_engines').search(**arguments)"


def results(address: str | None, template: Search, tasks: Iterator[range]) -> Iterator[Search]:
    """Run each range of soups in `tasks`, and yield the results in order of completion.

    The rule, symmetry and prefix are taken from `template`. The client is closed only after all
    tasks finish, and not on an error, because closing waits for running tasks.
    """
    cluster = _local_cluster() if address is None else None
    client = Client(cluster or address)
    yield from _run_tasks(client, template, tasks)
    client.close()
    if cluster is not None:
        cluster.close()


def progress_bar(total: int, done: int) -> tqdm[NoReturn]:
    # tqdm's default multiprocessing lock is reported as leaked after an abrupt exit.
    tqdm.set_lock(threading.RLock())
    return tqdm(total=total, initial=done, unit=" soups", unit_scale=True, disable=None)


def _local_cluster() -> LocalCluster:
    """Start a cluster with one in-process worker that has a thread per core.

    Threads are enough because a search releases the GIL. Separate worker processes would each
    receive the terminal's Ctrl-C and print a traceback.
    """
    return LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        processes=False,
    )


class _Workers:
    """The set of workers known to have this package version. Workers may join or leave."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._checked: set[str] = set()
        self._demand: Future[int] | None = None

    def count_threads(self) -> int:
        """Return the total number of threads on usable workers.

        Checks the package version on new workers, and prints a notice if there are no workers.
        """
        threads: dict[str, int] = self._client.nthreads()
        self._checked &= threads.keys()
        if new := sorted(threads.keys() - self._checked):
            self._check(new)
        if threads:
            self._demand = None
        elif self._demand is None:
            tqdm.write("the scheduler has no workers; waiting for one", file=sys.stderr)
            # Submit a dummy task, since an adaptive cluster starts workers only for pending tasks.
            self._demand = self._client.submit(os.getpid, pure=False)
        return sum(threads[address] for address in self._checked)

    def _check(self, addresses: list[str]) -> None:
        answers = self._client.run(
            pkgutil.resolve_name, "life_engines:__version__", workers=addresses, on_error="return"
        )
        faults = []
        for address, answer in answers.items():
            if answer == __version__:
                self._checked.add(address)
            elif isinstance(answer, str):
                faults.append(f"the worker {address} has life-engines {answer}")
            elif address in self._client.nthreads():  # Ignore a worker that has disconnected.
                faults.append(f"the worker {address} cannot import life_engines ({answer})")
        if faults:
            others = f", and {len(faults) - 1} more cannot be used" if len(faults) > 1 else ""
            advice = f"install life-engines {__version__} on every worker"
            raise ImportError(f"{faults[0]}{others}; {advice}")


def _run_tasks(client: Client, template: Search, tasks: Iterator[range]) -> Iterator[Search]:
    """Submit `tasks` and yield their results, keeping only a few in flight per worker thread."""
    workers = _Workers(client)
    in_flight: set[Future[Search]] = set()
    ended: queue.SimpleQueue[Future[Search]] = queue.SimpleQueue()
    batch: list[Future[Search]] = []
    upcoming = next(tasks, None)
    while True:
        # Check worker versions before yielding, so that results computed by a different version of
        # the package are never counted.
        threads = workers.count_threads()
        while upcoming is not None and len(in_flight) < _TASKS_PER_THREAD * threads:
            future = _submit(client, template, upcoming)
            upcoming = next(tasks, None)
            in_flight.add(future)
            future.add_done_callback(ended.put)
        for future in batch:
            yield _result(future)
        if upcoming is None and not in_flight:
            return
        batch = _take_all(ended)
        in_flight.difference_update(batch)


def _submit(client: Client, template: Search, soups: range) -> Future[Search]:
    arguments = {
        "prefix": template.prefix,
        "count": len(soups),
        "start": soups.start,
        "symmetry": template.symmetry,
        "rule": template.rule,
        "threads": 1,
    }
    key = f"search-{uuid.uuid4()}"
    future: Future[Search] = client.submit(
        eval, _TASK, {"arguments": arguments}, key=key, retries=2
    )
    return future


def _result(future: Future[Search]) -> Search:
    try:
        return future.result()
    except KilledWorker as error:
        raise ChildProcessError(str(error)) from None


def _take_all(ended: queue.SimpleQueue[Future[Search]]) -> list[Future[Search]]:
    """Return all finished futures, waiting briefly for one if there are none.

    The wait has a timeout because every worker may have disconnected.
    """
    try:
        first = ended.get(timeout=_SECONDS_BETWEEN_CHECKS)
    except queue.Empty:
        return []
    return [first] + [ended.get() for _ in range(ended.qsize())]
