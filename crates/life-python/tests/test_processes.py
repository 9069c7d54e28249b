"""Signals, threads and forks. Each runs in a process of its own, so that a hang is a failure."""

import subprocess
import sys

import pytest

START = """
import multiprocessing, os, signal, threading
import numpy as np
import life_engines as life

signal.signal(signal.SIGINT, signal.default_int_handler)
board = np.random.default_rng(1).integers(0, 2, (2048, 2048), dtype=np.uint8)
"""


def run(code):
    subprocess.run([sys.executable, "-c", START + code], check=True, timeout=60)


@pytest.mark.parametrize(
    "call",
    [
        "life.step(board, 10**15, rule='B2/S', out=board)",
        "life.step(board.reshape(-1, 32, 32), 10**15, out=board.reshape(-1, 32, 32))",
        "life.Universe(board, rule='B2/S').advance(10**15)",
        "life.Universe(board, rule='B2/S').info(10**15)",
        "life.search('a', 10**15)",
    ],
)
def test_ctrl_c_stops_endless_work(call):
    # The timer's thread can send the signal only because the work has released the lock.
    run(f"""
before = board.copy()
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    assert np.array_equal(board, before)
else:
    raise SystemExit("it was not stopped")
""")


def test_a_fork_after_threaded_calls_does_not_hang():
    run("""
universe = life.Universe(board, engine="bitpacked")
universe.advance(64)

def work(_):
    universe.advance(64)
    stack = life.step(board.reshape(-1, 32, 32), 40)
    soups = life.search("a", 50).counts
    return universe.population, int(life.step(board, 60).sum()), int(stack.sum()), soups

life.step(board, 60)
life.search("a", 9)
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map(work, [0]) == [work(0)]
""")
