"""Writes files, and makes their errors look like those of Python's own `open`."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from . import _native


@contextmanager
def named_in_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Give an `OSError` of the block `path` as its `filename`."""
    name = os.fspath(path)
    try:
        yield
    except OSError as error:
        if error.strerror is None:
            raise
        cause = error.strerror.removeprefix(f"{name}: ")
        raise OSError(error.errno, cause, name, getattr(error, "winerror", None)) from None
    except ValueError:
        # The library refuses to replace a folder before the system is asked.
        if os.path.isdir(name):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name) from None
        raise


def replace(path: str | os.PathLike[str], contents: bytes) -> None:
    """Replace a file whole, or not at all."""
    with named_in_errors(path):
        _native.replace_file(path, contents)
