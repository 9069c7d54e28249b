"""Saving and restoring of an object's Python attributes, for copying and pickling."""

import inspect
from collections.abc import Container
from typing import Any

# The attributes in `__dict__` and the attributes in `__slots__`, paired as in pickle's own state.
Attributes = tuple[dict[str, Any], dict[str, Any]]


def of(instance: object, without: Container[str]) -> Attributes:
    plain = {name: value for name, value in vars(instance).items() if name not in without}
    names = [name for name, _ in inspect.getmembers(type(instance), inspect.ismemberdescriptor)]
    slots = {name: getattr(instance, name) for name in names if hasattr(instance, name)}
    return plain, slots


def restore(instance: object, attributes: Attributes) -> None:
    plain, slots = attributes
    vars(instance).update(plain)
    for name, value in slots.items():
        setattr(instance, name, value)
