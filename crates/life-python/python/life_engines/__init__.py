"""Conway's Game of Life, fast: NumPy arrays, the unbounded plane, pattern files and soup search.

>>> import life_engines as life
>>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]]).tolist()
[[0, 0, 0], [1, 1, 1], [0, 0, 0]]

Long work releases the interpreter's lock, and Ctrl-C stops it.
"""

from ._animation import Animation, animate
from ._census import Census, Find, Object, Search, search
from ._native import VERSION as __version__
from ._runs import Fate, history, populations, settle
from ._step import step
from ._universe import Box, Universe

__all__ = [
    "Animation",
    "Box",
    "Census",
    "Fate",
    "Find",
    "Object",
    "Search",
    "Universe",
    "__version__",
    "animate",
    "history",
    "populations",
    "search",
    "settle",
    "step",
]
