"""Tests of `Universe` and `search`."""

import copy
import errno
import os
import pickle
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import life_engines as life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "a glider.rle"
    path.write_text("x = 3, y = 3\nbo$2bo$3o!")
    texts = [path.read_text(), path.read_bytes(), "bo$2bo$3o!", ".O.\n..O\nOOO", str(GLIDER)]
    for source in ["glider", path, str(path), GLIDER, np.array(GLIDER, float), *texts]:
        assert life.Universe(source).to_numpy().tolist() == GLIDER, source
    assert life.Universe("xq4_153").population == 5
    assert life.Universe("soup:C1:k_life1").census().counts["xs4_33"] == 7
    assert life.Universe().to_numpy().shape == (0, 0)


@pytest.mark.parametrize(
    ("source", "options", "error", "message"),
    [
        ("acron", {}, ValueError, "unknown pattern"),
        ("missing.rle", {}, FileNotFoundError, "missing.rle"),
        ("x = 1, y = 1, rule = 345/3/6\no!", {}, ValueError, "Generations"),
        ("glider", {"edges": "wrap"}, ValueError, "need a size"),
        ("glider", {"size": (2, 2)}, ValueError, "does not fit"),
        ("glider", {"size": (0, 5)}, ValueError, "no cells"),
        ("glider", {"size": (10**9, 10**9), "engine": "bitpacked"}, MemoryError, "limit"),
        ("glider", {"engine": "bitpacked"}, ValueError, "only boards"),
        (object(), {}, TypeError, "integers"),
    ],
)
def test_bad_sources(source, options, error, message):
    with pytest.raises(error, match=message):
        life.Universe(source, **options)


def test_edits_and_windows():
    universe = life.Universe(size=(8, 9), edges="wrap")
    universe.stamp(7, 0, "blinker")
    universe.write(2, 3, [[1, 0], [1, 1]])
    universe.set(3, 3)
    universe.advance()
    assert (universe.get(0, 8), universe.get(7, 0), universe.population) == (True, False, 7)
    assert universe.to_numpy((1, 3, 4, 2)).tolist() == [[0, 1, 1, 0]] * 2
    assert (universe.to_numpy().shape, universe.bounds) == ((9, 8), (0, 0, 4, 9))
    with pytest.raises(ValueError, match="off the 8x9 torus"):
        universe.set(8, 0)
    with pytest.raises(ValueError, match="x must be from"):
        universe.get(2**70, 0)


def test_a_huge_pattern_pickles_and_draws_but_is_no_array():
    gun = life.Universe("gosper-gun")
    gun.advance(30 << 50)
    twin = pickle.loads(pickle.dumps(gun))
    assert (twin.population, twin.generation) == (36 + (5 << 50), 30 << 50)
    assert twin.bounds == gun.bounds
    assert gun._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(MemoryError, match="as an array"):
        gun.to_numpy()


def test_a_board_pickles_with_its_edges_and_rule():
    board = life.Universe(np.eye(5, 8), edges="wrap", rule="B36/S23", engine="rowbuffer")
    twin = pickle.loads(pickle.dumps(board))
    assert (twin.size, twin.edges, twin.rule) == ((8, 5), "wrap", "B36/S23")
    assert np.array_equal(twin.to_numpy(), np.eye(5, 8))


def test_info_and_census_leave_the_cells_alone():
    acorn = life.Universe("acorn")
    info = acorn.info(6000)
    census = acorn.census()
    assert (info["name"], info["census_settles_at"], census.settles_at) == ("acorn", 5206, 5206)
    assert pd.DataFrame(census).to_dict("records") == info["census"]
    assert pickle.loads(pickle.dumps(census)) == census
    assert (acorn.generation, acorn.population) == (0, 7)


def test_file_warnings_are_python_warnings(tmp_path):
    with pytest.warns(UserWarning, match="cannot hold the rule") as caught:
        life.Universe("replicator").save(tmp_path / "a.life106")
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning) as caught:
        life.Universe("x = 3, y = 1, rule = B3/S23:K9,9\n3o!", edges="none")
    assert caught[0].filename == __file__


def test_searches_add_pickle_save_and_resume(tmp_path):
    whole = life.search("a", 300, threads=1)
    first, second = life.search("a", 100), life.search("a", 200, start=100)
    assert first + second == sum([second, first]) == pickle.loads(pickle.dumps(whole)) == whole
    assert first != whole
    with pytest.raises(ValueError, match="overlap"):
        whole + first

    path = tmp_path / "a.csv"
    second.save(path)
    assert life.Search.open(path).missing(0, 400) == [range(100), range(300, 400)]
    assert life.search("a", 300, output=path) == life.Search.open(path) == whole
    table = pd.DataFrame(whole)
    assert list(table) == ["apgcode", "count", "name", "first_soup"]
    assert table["count"].tolist() == pd.read_csv(path, comment="#")["count"].tolist()


def test_typical_notebook_usage(tmp_path):
    glider = life.Universe("glider")
    assert np.asarray(glider).tolist() == life.Universe(glider).to_numpy().tolist() == GLIDER
    glider.save(tmp_path / "glider.png")
    assert (tmp_path / "glider.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="no format has this extension"):
        glider.save(tmp_path / "glider.jpg")

    census = life.Universe("pi").census()
    assert "block" in census and "xs4_33" in census and "glider" not in census
    assert census["block"].count == 6


def test_any_byte_but_0_is_true():
    odd = (np.array(GLIDER, "u1") * 255).view(bool)
    written, stamped = life.Universe(), life.Universe()
    written.write(0, 0, odd)
    stamped.stamp(0, 0, list(odd))
    for universe in [life.Universe(odd), written, stamped]:
        assert universe.to_numpy().tolist() == GLIDER


USES_OF_A_FILE = [
    (".rle", life.Universe),
    (".rle", lambda path: life.Universe(str(path))),
    (".rle", lambda path: life.Universe().stamp(0, 0, path)),
    (".rle", lambda path: life.Universe("glider").save(path)),
    (".png", lambda path: life.Universe("glider").save(path)),
    (".csv", life.Search.open),
    (".csv", lambda path: life.search("a", 1).save(path)),
    (".csv", lambda path: life.search("a", 1, output=path)),
]


@pytest.mark.parametrize(("suffix", "use"), USES_OF_A_FILE)
@pytest.mark.parametrize(
    ("name", "error", "number"),
    [
        ("missing/a", FileNotFoundError, errno.ENOENT),
        ("file/a", NotADirectoryError, errno.ENOTDIR),
        ("folder", IsADirectoryError, errno.EISDIR),
        ("loop/a", OSError, errno.ELOOP),
    ],
)
def test_errors_of_files_are_like_those_of_open(tmp_path, suffix, use, name, error, number):
    (tmp_path / "file").touch()
    (tmp_path / f"folder{suffix}").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    path = tmp_path / (name + suffix)
    with pytest.raises(OSError) as caught:
        use(path)
    assert type(caught.value) is error
    assert (caught.value.errno, caught.value.filename) == (number, str(path))
    assert caught.value.strerror == os.strerror(number)


class Game(life.Universe):
    __slots__ = ("__secret", "unset")

    def __init__(self, player):
        super().__init__("glider", size=(8, 8), edges="wrap")
        self.players = [player]
        self.source = self
        self.__secret = 7

    def secret(self):
        return self.__secret


class Survey(life.Search):
    pass


COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_subclass_keeps_its_attributes(copier, tmp_path):
    game = Game("Ada")
    twin = copier(game)
    twin.advance(4)
    assert (type(twin), twin.players, twin.secret(), twin.edges) == (Game, ["Ada"], 7, "wrap")
    assert (twin.players is game.players) == (copier is copy.copy)
    assert twin.source is (game if copier is copy.copy else twin)
    assert (game.generation, twin.generation) == (0, 4)

    life.search("a", 3).save(tmp_path / "a.csv")
    survey = Survey.open(tmp_path / "a.csv")
    survey.note = "first"
    twin = copier(survey)
    assert (type(twin), twin.note, twin) == (Survey, "first", survey)


def test_edges_make_a_picture_a_board():
    board = life.Universe("....\n###.\n....", edges="wrap")
    assert (board.size, board.edges, board.bounds) == ((4, 3), "wrap", (0, 1, 3, 1))


def test_a_wall_or_a_code_of_another_rule_needs_the_rule():
    with pytest.raises(ValueError, match="give its rule with rule="):
        life.Universe("xq7_137")
    with pytest.raises(ValueError, match=r"Universe\(rule=\.\.\.\), and stamp"):
        life.Universe().stamp(0, 0, "xq7_137")
    assert life.Universe("xq7_137", rule="B36/S23").population == 6
    with pytest.raises(ValueError, match="give the rule with rule="):
        life.Universe("x = 2, y = 1, rule = LifeHistory\nAF!")


@pytest.mark.parametrize("rule", ["B03/S23", "B3/S2-i34q", "B2/S34H", "MAPAAD//w"])
def test_a_pickle_keeps_a_rule_of_any_family(rule):
    board = life.Universe("glider", size=(9, 8), edges="wrap", rule=rule)
    board.advance(3)
    twin = pickle.loads(pickle.dumps(board))
    assert (twin.rule, twin.generation, twin.edges) == (rule, 3, "wrap")
    assert np.array_equal(twin.to_numpy(), board.to_numpy())


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B03/S23", "B0123478/S34678"])
def test_a_universe_under_b0_keeps_its_cells_in_text_and_in_a_pickle(rule, edges):
    universe = life.Universe("acorn", rule=rule, size=(20, 9), edges=edges)
    universe.advance(3)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Golly will misread")
        text = universe.to_text()
    for twin in life.Universe(text), pickle.loads(pickle.dumps(universe)), life.Universe(universe):
        assert (twin.rule, twin.edges, twin.generation) == (rule, edges, 3)
        assert (twin.to_numpy() == universe.to_numpy()).all()


SOURCES = Path(__file__).parents[2] / "life-frontend" / "tests" / "sources.tsv"


@pytest.mark.parametrize("row", SOURCES.read_text().splitlines())
def test_sources_match_the_table_shared_by_all_front_ends(row):
    source, expected = row.split("\t")
    if expected.isdigit():
        assert life.Universe(source).population == int(expected)
    else:
        with pytest.raises((ValueError, OSError), match=expected):
            life.Universe(source)


def test_a_board_turns_as_a_whole():
    cells = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]])
    board = life.Universe(cells, rule="B36/S23", edges="wrap")
    for turns in range(-1, 5):
        turned = board.rotated(turns)
        assert np.array_equal(turned, np.rot90(cells, -turns))
        assert (turned.rule, turned.edges) == ("B36/S23", "wrap")
    assert np.array_equal(board.flipped_left_right(), cells[:, ::-1])
    assert np.array_equal(board.flipped_top_bottom(), cells[::-1])


def test_a_pattern_on_the_plane_turns_in_its_place():
    ship = life.Universe("Gosper glider gun")
    ship.advance(77)
    turned = ship.rotated(1)
    assert turned.bounds[:2] == ship.bounds[:2] and turned.generation == 77
    assert ship.rotated(2) == ship.flipped_left_right().flipped_top_bottom() != ship
    assert life.Universe("glider").cells().tolist() == [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
    assert life.Universe().cells().shape == (0, 2)


def test_from_cells_is_the_inverse_of_cells():
    ship = life.Universe("glider", rule="B36/S23")
    ship.advance(1001)
    points = ship.cells()
    for given in (points, np.asfortranarray(points, np.int32), {(x, y) for x, y in points}):
        assert life.Universe.from_cells(given, rule="B36/S23") == ship
    assert life.Universe.from_cells([]).population == 0
    board = life.Universe.from_cells([(0, 1), (0, 1)], size=(9, 9), edges="wrap")
    assert board.cells().tolist() == [[0, 1]] and board.edges == "wrap"

    with pytest.raises(ValueError, match="board"):
        life.Universe.from_cells([(9, 0)], size=(9, 9))
    with pytest.raises(TypeError, match="point 1 must be an x and a y"):
        life.Universe.from_cells([(0, 0), (1, 2, 3)])
    with pytest.raises(TypeError, match="y of point 0 must be an integer"):
        life.Universe.from_cells([(0, 0.5)])
    with pytest.raises(ValueError, match="x of point 0"):
        life.Universe.from_cells(np.array([[2**64 - 1, 0]], np.uint64))


def test_equal_universes_may_differ_in_their_generation_only():
    blinker, later = life.Universe("blinker"), life.Universe("blinker", engine="hashlife")
    later.advance(2)
    assert blinker == later
    same = blinker
    assert blinker == same
    later.rule = "highlife"
    assert blinker != later and (later.rule, later.generation) == ("B36/S23", 2)
    with pytest.raises(ValueError):
        later.rule = "B9"
    assert later.population == 3 and blinker != life.Universe("blinker", size=(9, 9))


def test_filling_and_clearing():
    one, other = life.Universe(size=(100, 50)), life.Universe()
    one.fill_random(0.2, seed=7)
    other.fill_random(0.2, seed=7, window=(0, 0, 100, 50))
    assert 900 < one.population < 1100 and np.array_equal(one.cells(), other.cells())
    one.advance()
    one.clear()
    assert (one.population, one.generation, one.size) == (0, 0, (100, 50))
    for bad in [other.fill_random, lambda: one.fill_random(50)]:
        with pytest.raises(ValueError):
            bad()


def test_a_half_turn_works_wherever_its_result_fits():
    row = life.Universe(edges="None")
    row.stamp(0, 2**62, "ob2o!")
    assert row.rotated(2).cells().tolist() == [[x, 2**62] for x in (0, 1, 3)]
