"""Tests of the cluster command, with real schedulers and workers on the loopback address."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster

import life_engines as life

SOUPS = 80_000

NO_PACKAGE = "raise ModuleNotFoundError(\"No module named 'life_engines'\")"
OLD_PACKAGE = "__version__ = '0.0.1'"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "whole.csv"
    life.search("a", SOUPS, output=path)
    return path.read_text()


@pytest.fixture
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **options)
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def dask(tmp_path):
    """Yield a function that starts a Dask scheduler or worker.

    Its `package` argument is the source of a module that shadows the real `life_engines`.
    """

    def launch(*arguments, package=None):
        environment = dict(os.environ)
        if package is not None:
            (tmp_path / "life_engines.py").write_text(package)
            environment["PYTHONPATH"] = str(tmp_path)
        loopback = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        process = stack.enter_context(subprocess.Popen(command, env=environment))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield launch


def start_scheduler(dask, tmp_path, package=None):
    file = tmp_path / "scheduler.json"
    process = dask("scheduler", "--port", "0", "--scheduler-file", file, package=package)
    while process.poll() is None and not (file.exists() and file.read_text().endswith("}")):
        time.sleep(0.02)
    return json.loads(file.read_text())["address"]


def start_worker(dask, address, package=None):
    return dask("worker", address, "--no-nanny", "--nthreads", "1", package=package)


def start(path, *flags):
    command = [sys.executable, "-m", "life_engines.cluster", "--prefix", "a", "-o", path, *flags]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)


def start_and_wait_for_a_save(path, client):
    process = start(path, "--count", str(SOUPS), "--scheduler", client.scheduler.address)
    while process.poll() is None and not (path.exists() and life.Search.open(path).soups):
        time.sleep(0.02)
    assert life.Search.open(path).soups < SOUPS
    return process


def test_a_worker_is_killed(tmp_path, client, expected):
    path = tmp_path / "a.csv"
    workers = client.run(os.getpid)
    process = start_and_wait_for_a_save(path, client)
    os.kill(min(workers.values()), signal.SIGKILL)
    assert process.wait(120) == 0
    assert path.read_text() == expected


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 130)])
def test_the_client_is_stopped_and_started_again(tmp_path, client, expected, how, status):
    path = tmp_path / "a.csv"
    process = start_and_wait_for_a_save(path, client)
    process.send_signal(how)
    assert process.wait(120) == status
    again = start(path, "--count", str(SOUPS), "--scheduler", client.scheduler.address)
    assert again.wait(120) == 0
    assert path.read_text() == expected


def test_a_local_cluster_and_a_file_of_another_search(tmp_path):
    path = tmp_path / "a.csv"
    assert start(path, "--start", "2^3", "--count", "1e2", "--symmetry", "D8_1").wait(120) == 0
    assert life.Search.open(path) == life.search("a", 100, start=8, symmetry="D8_1")
    refused = start(path, "--count", "5")
    assert "cannot be merged" in refused.communicate(timeout=120)[1]
    assert refused.returncode == 1


@pytest.mark.parametrize(
    ("package", "fault"),
    [
        (NO_PACKAGE, "cannot import life_engines (No module named 'life_engines')"),
        (OLD_PACKAGE, "has life-engines 0.0.1"),
    ],
)
def test_a_worker_with_the_wrong_package_gets_no_work(tmp_path, dask, package, fault):
    address = start_scheduler(dask, tmp_path)
    worker = start_worker(dask, address, package)
    with Client(address) as client:
        client.wait_for_workers(1, timeout=60)
        (name,) = client.nthreads()
        process = start(tmp_path / "a.csv", "--count", "100", "--scheduler", address)
        advice = f"install life-engines {life.__version__} on every worker"
        assert process.communicate(timeout=60)[1] == f"error: the worker {name} {fault}; {advice}\n"
        assert (process.returncode, worker.poll()) == (1, None)
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) == 0


def test_a_scheduler_without_the_package_and_with_no_workers_yet(tmp_path, dask):
    address = start_scheduler(dask, tmp_path, NO_PACKAGE)
    process = start(tmp_path / "a.csv", "--count", "100", "--scheduler", address)
    assert process.stderr.readline() == "the scheduler has no workers; waiting for one\n"
    start_worker(dask, address)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    assert life.Search.open(tmp_path / "a.csv") == life.search("a", 100)


def test_the_last_worker_is_replaced_by_one_without_the_package(tmp_path, dask):
    path = tmp_path / "a.csv"
    address = start_scheduler(dask, tmp_path)
    first = start_worker(dask, address)
    with Client(address) as client:
        client.wait_for_workers(1, timeout=60)
        process = start_and_wait_for_a_save(path, client)
    first.kill()
    assert process.stderr.readline() == "the scheduler has no workers; waiting for one\n"
    second = start_worker(dask, address, NO_PACKAGE)
    assert "cannot import life_engines" in process.communicate(timeout=60)[1]
    assert (process.returncode, second.poll()) == (1, None)
    assert life.Search.open(path).soups > 0


@pytest.mark.parametrize("soups_before", [0, 1])
def test_ctrl_c_from_a_terminal_is_quiet(tmp_path, soups_before):
    path = tmp_path / "a.csv"
    process = start(path, "--count", str(10 * SOUPS))
    while process.poll() is None:
        if path.exists() and life.Search.open(path).soups >= soups_before:
            break
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60)[1] == "interrupted; run the same command to resume\n"
    assert process.returncode == 130
    assert soups_before <= life.Search.open(path).soups < 10 * SOUPS


def test_a_damaged_file_is_kept(tmp_path):
    path = tmp_path / "a.csv"
    life.search("a", 5, output=path)
    damaged = path.read_text().replace("version 1", "version 2")
    path.write_text(damaged)
    process = start(path, "--count", "10")
    assert "version 2" in process.communicate(timeout=60)[1]
    assert (process.returncode, path.read_text()) == (1, damaged)
