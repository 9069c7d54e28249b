"""Tests that run the examples in the manual and in the package docstring."""

import doctest
from pathlib import Path

import life_engines

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = MANUAL.read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 20 and results.failed == 0


def test_the_package_docstring():
    results = doctest.testmod(life_engines)
    assert results.attempted > 0 and results.failed == 0
