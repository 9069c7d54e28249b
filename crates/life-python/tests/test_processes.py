"""Tests of signals, threads and forks. Each runs in a subprocess, so a hang becomes a timeout."""

import subprocess
import sys

import pytest

START = """
import multiprocessing, os, signal, threading, time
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
        "life.step(board.reshape(-1, 32, 32), 10**15, rule='B2/S', out=board.reshape(-1, 32, 32))",
        "life.populations(board, 10**15, every=10**14, rule=['B2/S', 'B2/S0'])",
        "life.Universe(board, rule='B2/S').populations(10**6)",
        "life.Universe(board, rule='B2/S').advance(10**15)",
        "life.Universe(board, rule='B2/S').info(10**15)",
        "life.search('a', 10**15)",
    ],
)
def test_ctrl_c_stops_endless_work(call):
    # The timer thread can send the signal only if the call has released the GIL.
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


@pytest.mark.parametrize(
    ("shape", "n"),
    [
        ((65536, 1), 65536),
        ((65535, 1), 65536),
        ((9216, 1), 65536),
        ((1, 65536), 10**15),
        ((3, 9216, 1), 65536),
        ((2, 32768, 1), 65536),
        ((20, 30000, 3), 2000),
        ((1000, 1, 4000), 10**15),
    ],
)
def test_ctrl_c_is_prompt_for_any_shape(shape, n):
    run(f"""
board = np.random.default_rng(1).integers(0, 2, {shape}, dtype=np.uint8)
threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
start = time.process_time()
try:
    while True:
        life.step(board, {n}, rule="B1/S1", out=board)
except KeyboardInterrupt:
    # Measure CPU time, which does not depend on how busy the machine is.
    assert time.process_time() - start < 0.5 * os.cpu_count()
""")


@pytest.mark.skipif(sys.version_info < (3, 11), reason="signals are checked at any instruction")
@pytest.mark.parametrize("out", ["board", "np.empty_like(board)", "np.empty(board.shape, 'f4')"])
@pytest.mark.parametrize(
    ("shape", "n", "engine"),
    [((1024, 1024), 1, None), ((-1, 32, 32), 3, None), ((1024, 1024), 1, "bitpacked")],
)
def test_out_changes_only_if_the_call_returns(out, shape, n, engine):
    run(f"""
signal.signal(signal.SIGALRM, signal.default_int_handler)
board = board[:512].reshape({shape})
out = {out}
first = board.copy()
start = time.perf_counter()
life.step(board, {n}, out=out, engine={engine!r})
seconds = time.perf_counter() - start
expected = out.copy()
for moment in range(1, 21):
    out[...] = first
    returned = False
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds * moment / 20)
        life.step(board, {n}, out=out, engine={engine!r})
        returned = True
        while True:
            time.sleep(0.001)
    except KeyboardInterrupt:
        assert np.array_equal(out, expected if returned else first), moment
""")


def test_ctrl_c_in_the_first_call_is_no_panic():
    # `map` makes both calls without Python checking for signals between them.
    run("""
from _thread import interrupt_main
from functools import partial

first_call = partial(life._native.advance, board[np.newaxis], 1, "B3/S23", "dead", None, None)
try:
    list(map(partial.__call__, [partial(interrupt_main), first_call]))
except KeyboardInterrupt:
    pass
else:
    raise SystemExit("the signal was lost")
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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts threads as processes")
def test_work_runs_on_one_thread_if_the_system_refuses_more():
    run("""
import resource, numpy.ma  # Another user may be unable to read the installed packages.
if os.getuid() == 0:
    os.setuid(65534)  # The limit does not apply to root.
resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
try:
    threading.Thread(target=print).start()
except RuntimeError:
    pass
else:
    raise SystemExit("the limit has no effect")

expected = life.step(board, 20, engine="rowbuffer")
for engine in [None, "parallel", "bitpacked", "sparse", "auto"]:
    assert np.array_equal(life.step(board, 20, engine=engine), expected)
assert life.step(board.reshape(-1, 32, 32), 40).any()
assert life.search("a", 50).counts
""")
