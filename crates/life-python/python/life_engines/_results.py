"""Allocation of large result arrays, and progress bars for long runs."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native, _values

# Results up to this many bytes skip the free-memory check, which takes longer than filling them.
_ALWAYS_FITS = 16 << 20


def frame_count(generations: int, every: int) -> int:
    """Return the number of frames in a run: generation 0, every `every`-th one, and the last."""
    return -(-generations // every) + 1


def every(value: int) -> int:
    return _values.integer(value, "every", least=1)


def empty(shape: tuple[int, ...], dtype: DTypeLike, spare_bytes_each: int = 0) -> NDArray[Any]:
    """Allocate an uninitialised array, or raise MemoryError if it exceeds the free memory.

    Without the check, Linux would overcommit the allocation and kill the process later.
    `spare_bytes_each` is extra memory that the caller needs per element.
    """
    size = math.prod(shape) * (np.dtype(dtype).itemsize + spare_bytes_each)
    if size > _ALWAYS_FITS:
        free = _native.free_memory()
        if size > free:
            raise MemoryError(
                f"a result of the shape {shape} needs {size / 2**30:,.1f} GiB, but "
                f"{free / 2**30:,.1f} GiB are free; request fewer frames, boards or rules"
            )
    return np.empty(shape, dtype)


@contextmanager
def progress_bar(is_enabled: bool, generations: int) -> Iterator[Callable[[int], None] | None]:
    """Yield a callback that moves a progress bar to a given generation, or None if disabled.

    The bar appears only after one second.
    """
    if not is_enabled:
        yield None
        return
    from tqdm.auto import tqdm

    with tqdm(total=generations, unit=" generations", delay=1, leave=False) as bar:

        def show(generation: int) -> None:
            bar.update(max(generation - bar.n, 0))

        yield show
