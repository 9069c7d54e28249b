"""Tests of histories, populations, rule broadcasting and images of runs."""

import base64
import io
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes
from PIL import Image
from test_step import LAYOUTS, TYPES, soup

import life_engines as life

MOORE = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
HEXAGONAL = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 1]])
VON_NEUMANN = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
BLOCKS = (np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1).reshape(512, 3, 3)


def random_rule(rng, family):
    """Return a random rule string, and the next cell state for each 3x3 block in `BLOCKS`."""
    if family == "MAP":
        table = rng.integers(0, 2, 512, dtype=np.uint8)
        return "MAP" + base64.b64encode(np.packbits(table)).decode(), table
    weights = {"": MOORE, "H": HEXAGONAL, "V": VON_NEUMANN}[family]
    birth, survival = (np.flatnonzero(rng.integers(0, 2, weights.sum() + 1)) for _ in range(2))
    counts = (BLOCKS * weights).sum((1, 2))
    table = np.where(BLOCKS[:, 1, 1], np.isin(counts, survival), np.isin(counts, birth))
    return f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}{family}", table


def reference_history(boards, tables, n, every, edges):
    stack = np.broadcast_shapes(boards.shape[:-2], tables.shape[:-1])
    height, width = boards.shape[-2:]
    cells = np.broadcast_to(boards, (*stack, height, width)).astype(int)
    tables = np.broadcast_to(tables, (*stack, 512))
    margins = [(0, 0)] * len(stack) + [(1, 1), (1, 1)]
    frames = [cells]
    for generation in range(1, n + 1):
        padded = np.pad(cells, margins, "wrap" if edges == "wrap" else "constant")
        index = np.zeros_like(cells)
        for y, x in np.ndindex(3, 3):
            index = 2 * index + padded[..., y : y + height, x : x + width]
        flat = index.reshape(*stack, height * width)
        cells = np.take_along_axis(tables, flat, -1).reshape(cells.shape).astype(int)
        if generation % every == 0 or generation == n:
            frames.append(cells)
    return np.array(frames)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    size=st.tuples(st.integers(1, 9), st.integers(1, 9) | st.integers(60, 70)),
    shapes=mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=8),
    dtype=st.sampled_from(TYPES),
    layout=st.sampled_from(LAYOUTS),
    families=st.sampled_from([[""], ["", "", "H", "V", "MAP"]]),
    edges=st.sampled_from(["dead", "wrap"]),
    n=st.integers(0, 12),
    every=st.integers(1, 5),
    seed=st.integers(0, 1000),
)
def test_runs_agree_with_numpy(size, shapes, dtype, layout, families, edges, n, every, seed):
    stack_shape, rule_shape = shapes.input_shapes
    rng = np.random.default_rng(seed)
    pairs = [random_rule(rng, rng.choice(families)) for _ in np.ndindex(rule_shape)]
    rules = np.array([text for text, _ in pairs]).reshape(rule_shape).tolist()
    tables = np.array([table for _, table in pairs]).reshape(*rule_shape, 512)
    boards = layout(soup((*stack_shape, *size), seed).astype(dtype))
    expected = reference_history(boards, tables, n, every, edges)

    frames = life.history(boards, n, every=every, rule=rules, edges=edges)
    assert frames.dtype == boards.dtype and np.array_equal(frames, expected)
    counts = life.populations(boards, n, every=every, rule=rules, edges=edges)
    assert counts.dtype == np.int64 and np.array_equal(counts, expected.sum((-2, -1)))
    last = life.step(boards, n, rule=rules, edges=edges)
    assert last.dtype == boards.dtype and np.array_equal(last, expected[-1])


def test_empty_inputs_give_results_of_the_right_shape():
    assert life.history(np.zeros((0, 3, 3)), 2).shape == (3, 0, 3, 3)
    assert life.populations(np.zeros((2, 0, 3)), 1).tolist() == [[0, 0], [0, 0]]
    assert life.populations(soup((3, 3)), 2, rule=[]).shape == (3, 0)


def test_a_list_of_rules_steps_into_out():
    boards = soup((2, 9, 9))
    expected = [life.step(boards[0], 3), life.step(boards[1], 3, rule="B2/S")]
    assert life.step(boards, 3, rule=["Life", "B2/S"], out=boards) is boards
    assert np.array_equal(boards, expected)


@pytest.mark.parametrize(
    ("board", "options", "error", "message"),
    [
        ([[0, 2]], {}, ValueError, "^row 0, column 1: a cell must be 0 or 1, not 2"),
        (np.eye(4).reshape(2, 2, 2, 2) / 2, {}, ValueError, "board 0, row 0, column 0"),
        (soup((2, 3, 3)), {"rule": ["Life"] * 3}, ValueError, "do not broadcast"),
        ([[0]], {"rule": ["Life", "B9/S"]}, ValueError, "B9/S"),
        ([[0]], {"rule": [3]}, TypeError, "not int"),
        ([[0]], {"rule": ("B3", "S23")}, ValueError, 'write "B3/S23"'),
        ("acorn", {}, TypeError, "use a Universe"),
        ([[0]], {"every": 0}, ValueError, "every must be from 1"),
        ([[0]], {"edges": "none"}, ValueError, "none"),
        (life.Universe("glider"), {}, TypeError, "a Universe's own"),
    ],
)
def test_bad_input_is_named(board, options, error, message):
    for function in life.history, life.populations:
        with pytest.raises(error, match=message):
            function(board, 2, **options)


def test_a_result_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(MemoryError, match=r"\(1073741825, 1024, 1024\) needs 1,048,576.0 GiB"):
        life.history(soup((1024, 1024)), 2**30)


def test_a_stack_that_repeats_skips_periods():
    boards = soup((300, 6, 6))
    # Every period of these boards divides 120.
    expected = life.step(boards, 960)
    assert np.array_equal(life.step(boards, 120 * 10**15), expected)
    counts = life.populations(boards, 120 * 10**15, every=120 * 10**14)
    assert np.array_equal(counts[1:], [expected.sum((1, 2))] * 10)


def test_the_progress_bar_receives_the_generation(monkeypatch):
    class Enough(Exception):
        pass

    def update(bar, generations):
        if generations > 0:
            raise Enough

    monkeypatch.setattr("tqdm.auto.tqdm.update", update)
    boards = soup((100, 31, 37))
    options = {"rule": "B2/S", "edges": "wrap", "progress": True}
    with pytest.raises(Enough):
        life.step(boards, 10**12, **options)
    with pytest.raises(Enough):
        life.populations(boards, 10**12, every=10**11, **options)


def test_universe_populations_and_to_text():
    acorn = life.Universe("acorn")
    acorn.advance(6)
    assert acorn.populations(5200, every=5000)[[0, 2]].tolist() == [acorn.population, 633]
    assert acorn.generation == 6
    assert np.array_equal(life.Universe(acorn.to_text()), acorn)
    assert life.Universe("glider").to_text("apgcode") == "xq4_153"
    assert life.Universe([[0, 1]]).to_text(format="csv").strip() == "0,1"


def test_an_animation_shows_each_frame(tmp_path):
    board = soup((12, 17))
    animation = life.animate(board, 10, every=4, edges="wrap", scale=1)
    animation.save(tmp_path / "run.gif")
    gif = Image.open(tmp_path / "run.gif")
    assert gif.n_frames == 4
    for index, frame in enumerate(life.history(board, 10, every=4, edges="wrap")):
        gif.seek(index)
        assert np.array_equal(np.array(gif.convert("L")) > 100, frame)
    assert "data:image/gif;base64,R0lGODlh" in animation._repr_html_()
    with pytest.raises(ValueError, match="gif"):
        animation.save(tmp_path / "run.mp4")


def test_save_takes_the_options_of_a_picture(tmp_path):
    pulsar = life.Universe("pulsar")
    pulsar.save(tmp_path / "part.png", scale=3, crop=(0, 0, 5, 4))
    assert Image.open(tmp_path / "part.png").size == (15, 12)
    pulsar.save(tmp_path / "small.png", scale=1 / 4, crop=(0, 0, 16, 8))
    assert Image.open(tmp_path / "small.png").size == (4, 2)
    pulsar.save(tmp_path / "loop.gif")
    assert Image.open(tmp_path / "loop.gif").n_frames == 3
    with pytest.raises(ValueError, match="apply only to a .png"):
        pulsar.save(tmp_path / "cells.rle", scale=2)


def test_a_picture_says_what_it_leaves_out(tmp_path):
    ash = life.Universe("r-pentomino")
    ash.advance(1200)
    with pytest.warns(UserWarning, match=r"escaping ships .* crop=\(-"):
        ash.save(tmp_path / "ash.png")


def test_a_census_and_a_search_show_as_sheets():
    def words(table):
        return list(ElementTree.parse(io.StringIO(table._repr_svg_())).getroot().itertext())

    census = pickle.loads(pickle.dumps(life.Universe("acorn").census()))
    assert {"blinker", "× 41"} <= set(words(census))
    assert "20 C1 soups in B36/S23" in words(life.search("k_life", 20, rule="B36/S23"))


def test_each_board_runs_its_own_number_of_generations():
    for shape in [(700, 9, 11), (3, 100, 100)]:
        boards = soup(shape)
        deltas = np.random.default_rng(2).integers(0, 6, len(boards))
        frames = life.history(boards, 5)
        assert np.array_equal(life.step(boards, deltas), frames[deltas, np.arange(len(boards))])
    assert np.array_equal(life.step(boards[0], [0, 5]), frames[[0, 5], 0])
    assert life.step(boards, [[1], [2]], rule=["B3/S23"] * 3).shape == (2, 3, 100, 100)
    blinkers = [[[0, 1, 0]] * 3] * 4
    assert life.step(blinkers, [0, 1, 2**63 + 1, 10**18])[:, 1, 0].tolist() == [0, 1, 1, 0]
    for bad, error in [([1, 2], ValueError), ([1, -1, 1], ValueError), ([1.5] * 3, TypeError)]:
        with pytest.raises(error):
            life.step(boards, bad)


def test_settle_agrees_with_info():
    boards = soup((4, 10, 12, 12))
    fate = life.settle(boards, 60, edges="wrap")
    assert fate.period.shape == (4, 10) and fate.period.dtype == np.int64
    assert 0 < (fate.period == 0).sum() < 40
    for index in np.ndindex(4, 10):
        info = life.Universe(boards[index], edges="wrap").info(10_000)
        period = info["period"] or 1
        has_settled = info["settles_at"] + period <= 60
        expected = (info["settles_at"], period) if has_settled else (-1, 0)
        assert (fate.settles_at[index], fate.period[index]) == expected
        last = life.step(boards[index], expected[0] if has_settled else 60, edges="wrap")
        assert fate.population[index] == last.sum()
    assert life.settle([[1, 1], [1, 1]], 9, rule=["B3/S23", "B/S"]).settles_at.tolist() == [0, 1]
    assert life.settle(np.zeros((2, 0, 3)), 9).period.tolist() == [1, 1]


def test_animate_shows_frames_as_they_are(tmp_path):
    frames = soup((3, 12, 17))
    shown = life.animate(frames, scale=1, alive="black", dead="white", frame_time=0.5)
    shown.save(tmp_path / "own.gif")
    gif = Image.open(tmp_path / "own.gif")
    for index, frame in enumerate(frames):
        gif.seek(index)
        assert np.array_equal(np.array(gif.convert("L")), 255 - 255 * frame.astype(int))
        assert gif.info["duration"] == 500
    with pytest.raises(ValueError, match="one starting board"):
        life.animate(frames, 5)


def test_trails_fade_towards_the_dead_colour(tmp_path):
    glider = life.Universe("glider")
    glider.save(tmp_path / "a.png", n=40, trails=40, scale=1, alive="black", dead="white")
    diagonal = np.array(Image.open(tmp_path / "a.png").convert("L")).diagonal()[1:-3].tolist()
    assert diagonal == sorted(diagonal, reverse=True) and 127 <= diagonal[-1] < diagonal[0] < 255
    assert glider.generation == 0
