"""Room for a large result, and a progress bar for the wait."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native, _values

# Asking the system for its free memory takes longer than filling a small array.
_ALWAYS_FITS = 16 << 20


def frame_count(generations: int, every: int) -> int:
    """Generation 0, every so many after it, and the last."""
    return -(-generations // every) + 1


def every(value: int) -> int:
    return _values.integer(value, "every", least=1)


def empty(shape: tuple[int, ...], dtype: DTypeLike, spare_bytes_each: int = 0) -> NDArray[Any]:
    """Raise MemoryError at once if it would not fit. Linux would grant it, and kill us later."""
    size = math.prod(shape) * (np.dtype(dtype).itemsize + spare_bytes_each)
    if size > _ALWAYS_FITS:
        free = _native.free_memory()
        if size > free:
            raise MemoryError(
                f"a result of the shape {shape} needs {size / 2**30:,.1f} GiB, but "
                f"{free / 2**30:,.1f} GiB are free; ask for fewer frames, boards or rules"
            )
    return np.empty(shape, dtype)


@contextmanager
def progress_bar(is_wanted: bool, generations: int) -> Iterator[Callable[[int], None] | None]:
    """Give what to call with the generation reached. The bar shows only after a second."""
    if not is_wanted:
        yield None
        return
    from tqdm.auto import tqdm

    with tqdm(total=generations, unit=" generations", delay=1, leave=False) as bar:

        def show(generation: int) -> None:
            bar.update(max(generation - bar.n, 0))

        yield show
