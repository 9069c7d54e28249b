"""Tests that compare `step` with a NumPy reference implementation."""

import tracemalloc
import warnings
from collections import deque

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import life_engines as life

TYPES = [
    "?",
    "i1",
    "u1",
    "i2",
    "u2",
    "i4",
    "u4",
    "i8",
    "u8",
    ">i2",
    ">u8",
    "f2",
    "f4",
    "f8",
    ">f4",
    "g",
    "q",
]
ENGINES = [None, None, None, "auto", "inplace", "rowbuffer", "parallel", "bitpacked", "sparse"]


def reference(board, n=1, birth=(3,), survival=(2, 3), edges="dead"):
    cells = np.asarray(board).astype(np.uint8)
    height, width = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1), (1, 1)]
    for _ in range(n):
        padded = np.pad(cells, margins, "wrap" if edges == "wrap" else "constant")
        block = sum(padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3))
        count = block - cells
        cells = np.where(cells, np.isin(count, survival), np.isin(count, birth)).astype(np.uint8)
    return cells


def soup(shape, seed=1):
    return np.random.default_rng(seed).integers(0, 2, shape, dtype=np.uint8)


def unaligned(array):
    copy = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


LAYOUTS = [
    np.copy,
    np.asfortranarray,
    unaligned,
    lambda array: array[..., ::-1, ::-1].copy()[..., ::-1, ::-1],
    lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    shape=st.tuples(st.integers(1, 12), st.integers(1, 140)),
    stack=st.sampled_from([(), (), (1,), (3,), (70,)]),
    dtype=st.sampled_from(TYPES),
    layout=st.sampled_from(LAYOUTS),
    birth=st.lists(st.integers(0, 8), unique=True),
    survival=st.lists(st.integers(0, 8), unique=True),
    edges=st.sampled_from(["dead", "wrap"]),
    n=st.sampled_from([0, 1, 2, 17]),
    engine=st.sampled_from(ENGINES),
    out=st.sampled_from(["new", "same", "other"]),
)
def test_any_array_agrees_with_numpy(
    shape, stack, dtype, layout, birth, survival, edges, n, engine, out
):
    assume(engine != "sparse" or 0 not in birth)
    cells = soup(stack + shape)
    board = layout(cells.astype(dtype))
    rule = "B{}/S{}".format("".join(map(str, birth)), "".join(map(str, survival)))
    target = {"new": None, "same": board, "other": layout(np.ones_like(board))}[out]

    result = life.step(board, n, rule=rule, edges=edges, out=target, engine=engine)

    assert result.dtype == board.dtype
    assert np.array_equal(result, reference(cells, n, birth, survival, edges))
    assert target is None or result is target
    assert out == "same" or np.array_equal(board, cells)


def test_a_rule_may_depend_on_neighbour_positions():
    falling = "MAPAAD//w"
    for board in [soup((9, 70)), soup((80, 5, 6))]:
        after = life.step(board, 2, rule=falling, edges="wrap")
        assert np.array_equal(after, np.roll(board, 2, axis=-2))


def test_lists_and_empty_arrays():
    after = life.step([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])
    assert after.tolist() == [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
    for shape in [(0, 3), (3, 0), (0, 4, 4)]:
        assert life.step(np.zeros(shape, int)).shape == shape


def test_an_empty_list_is_a_board_with_no_rows():
    assert life.step([]).tolist() == life.step((), 10**9).tolist() == []
    out = np.zeros(0, int)
    assert life.step([], out=out) is life.step(out, out=out) is out


@pytest.mark.parametrize("engine", [None, "bitpacked"])
def test_a_board_of_many_bands(engine):
    board = soup((140_000, 3)).astype("i2")
    expected = board
    for _ in range(4):
        expected = life.step(expected, 60, edges="wrap")
    assert np.array_equal(life.step(board, 240, edges="wrap", engine=engine), expected)
    stack = np.stack([board, 1 - board])
    assert np.array_equal(life.step(stack, 2, engine=engine), reference(stack, 2))


def test_a_universe_is_refused():
    blinker = life.Universe("blinker")
    for board in [blinker, [blinker], (blinker, life.Universe("glider")), [[[0, 1, 0]], blinker]]:
        with pytest.raises(TypeError, match=r"advance\(n\)"):
            life.step(board)
    with pytest.raises(TypeError, match=r"advance\(n\)"):
        life.step([[1, 1, 1]], out=blinker)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", [(9, 70), (80, 5, 6)])
@pytest.mark.parametrize(("n", "engine"), [(0, None), (1, None), (3, "sparse"), (70_000, None)])
def test_any_byte_but_0_is_true(layout, shape, n, engine):
    cells = soup(shape)
    odd = cells * np.random.default_rng(2).choice(np.array([1, 2, 128, 255], "u1"), shape)
    expected = life.step(cells, n)
    board = layout(odd).view(bool)
    for out in [None, np.zeros(shape, bool), np.zeros(shape, "u1"), board]:
        assert np.array_equal(board.view("u1"), odd)
        result = life.step(board, n, out=out, engine=engine)
        assert np.array_equal(result.view("u1"), expected)


def test_masked_arrays():
    cells = soup((3, 3))
    hidden = np.ma.array(cells, mask=np.eye(3))
    for board in [list(hidden), tuple(hidden), deque(hidden), [hidden], [cells, list(hidden)]]:
        with pytest.raises(ValueError, match="a masked cell"):
            life.step(board)
    with pytest.raises(ValueError, match="a masked cell"):
        life.Universe([[0, 1, 0], hidden[1]])
    with pytest.raises(ValueError, match="out has masked cells"):
        life.step(1 - cells, out=hidden)
    assert np.array_equal(hidden.data, soup((3, 3)))

    shown = np.ma.array(cells.copy(), mask=False)
    assert life.step(list(shown)).tolist() == reference(cells).tolist()
    assert life.step(shown, out=shown) is shown
    assert shown.tolist() == reference(cells).tolist()


def test_long_runs_give_the_same_cells():
    stack = soup((5, 9, 9))
    expected = life.step(life.step(stack, 40_000, edges="wrap"), 40_001, edges="wrap")
    assert np.array_equal(life.step(stack, 80_001, edges="wrap"), expected)
    assert life.step([[0, 1, 0]] * 3, 10**18 + 1).tolist() == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def test_out_may_overlap_the_board():
    memory = soup((9, 8))
    expected = reference(memory[:-1])
    assert np.array_equal(life.step(memory[:-1], out=memory[1:]), expected)


@pytest.mark.parametrize(("out", "copies"), [("new", 1), ("same", 0), ("other", 0)])
def test_a_contiguous_array_is_copied_only_into_the_result(out, copies):
    board = soup((1000, 1000))
    target = {"new": None, "same": board, "other": board.copy()}[out]
    tracemalloc.start()
    life.step(board, out=target)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert round(peak / board.nbytes) == copies


@pytest.mark.parametrize(
    ("board", "options", "error", "message"),
    [
        ([[0, 1], [2, 0]], {}, ValueError, "row 1, column 0: a cell must be 0 or 1, not 2"),
        ([[0, 1], [-1, 0]], {"engine": "sparse"}, ValueError, "not -1"),
        ([[0, 0.5], [0, 0]], {}, ValueError, "row 0, column 1: a cell must be 0 or 1, not 0.5"),
        ([[0, np.nan], [0, 0]], {}, ValueError, "not nan"),
        ([[0, 1], [0]], {}, ValueError, "row 1: this row's length is 1"),
        ([0, 1], {}, ValueError, "2 or more dimensions"),
        ([["0", "1"], ["0", "1"]], {}, TypeError, "integers, bools or floats"),
        ([[0, 1]], {}, ValueError, "out has the shape"),
        (np.ma.masked_equal([[0, 1], [0, 0]], 1), {}, ValueError, "masked"),
        ([[0, 1], [0, 0]], {"n": -1}, ValueError, "n must be from 0"),
        ([[0, 1], [0, 0]], {"n": 1.5}, TypeError, "n must be an integer"),
        ([[0, 1], [0, 0]], {"rule": "B0/S", "engine": "sparse"}, ValueError, "B0"),
        ([[0, 1], [0, 0]], {"edges": "mirror"}, ValueError, "unknown edges"),
        ([[0, 1], [0, 0]], {"engine": "quick"}, ValueError, "unknown engine"),
        ([[0, 1], [0, 0]], {"engine": "hashlife"}, ValueError, "only the plane"),
    ],
)
def test_bad_input_leaves_out_untouched(board, options, error, message):
    out = np.full((2, 2), 7)
    with pytest.raises(error, match=message):
        life.step(board, out=out, **options)
    assert (out == 7).all()


def test_a_bad_board_in_a_stack_changes_no_other():
    stack = soup((99, 4, 4))
    stack[98, 3, 2] = 9
    before = stack.copy()
    with pytest.raises(ValueError, match="board 98: row 3, column 2"):
        life.step(stack, out=stack)
    assert np.array_equal(stack, before)


def test_a_channel_at_the_end_of_the_shape_is_named():
    with pytest.warns(UserWarning, match=r"channel.*board\[\.\.\., 0\]"):
        life.step(np.zeros((4, 25, 25, 1), np.uint8))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        life.step(np.zeros((25, 1), np.uint8))
