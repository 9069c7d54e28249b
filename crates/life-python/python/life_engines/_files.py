"""File writing, with errors that match those raised by Python's built-in `open`."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from . import _native


@contextmanager
def named_in_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Set `path` as the `filename` of any `OSError` raised inside the `with` block."""
    name = os.fspath(path)
    try:
        yield
    except OSError as error:
        if error.strerror is None:
            raise
        cause = error.strerror.removeprefix(f"{name}: ")
        raise OSError(error.errno, cause, name, getattr(error, "winerror", None)) from None
    except ValueError:
        # The Rust library rejects a directory itself, with ValueError rather than an OS error.
        if os.path.isdir(name):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name) from None
        raise


def replace(path: str | os.PathLike[str], contents: bytes) -> None:
    """Atomically replace the file at `path` with `contents`."""
    with named_in_errors(path):
        _native.replace_file(path, contents)
