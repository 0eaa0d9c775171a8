"""Kortkamp's firmware, and the names that let one source run on boards and laptops."""

from __future__ import annotations

VERSION = "1.5.0"
# Boards store the chosen language by its place here, so a new one goes last.
LANGUAGES = ("en", "nb")

# Boards have no `typing`; type checkers treat this name as true.
TYPE_CHECKING = False
# `build` leaves out what stands under this name.
FROM_SOURCE = True

if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value", int, str)


def const(value: Value) -> Value:
    """The board's compiler folds `NAME = const(1)` by this name; elsewhere it is the value."""
    return value


# `build` makes this 0 for a board that is short of heap, which then goes without what stands under it.
ROOMY = const(1)
