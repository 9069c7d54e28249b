"""Fast Conway's Game of Life for NumPy arrays, pattern files and the unbounded plane.

`step` advances an array, `Universe` holds a pattern between calls, and `search` counts the objects
left by many random starting patterns (soups).

>>> import life_engines as life
>>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]]).tolist()
[[0, 0, 0], [1, 1, 1], [0, 0, 0]]

Long-running calls release the global interpreter lock (GIL) and can be interrupted with Ctrl-C.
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
