"""The cluster command, on a real scheduler with two worker processes on the loopback address."""

import os
import signal
import subprocess
import sys
import time

import pytest
from distributed import Client, LocalCluster

import life_engines as life

SOUPS = 80_000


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


def start(path, *flags):
    command = [sys.executable, "-m", "life_engines.cluster", "--prefix", "a", "-o", path, *flags]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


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
    assert "do not belong together" in refused.communicate(timeout=120)[1]
    assert refused.returncode == 1
