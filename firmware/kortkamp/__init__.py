"""Kortkamp's firmware, and the two names that let one source run on boards and laptops."""

VERSION = "1.3.0"
# Boards store the chosen language by its place here, so a new one goes last.
LANGUAGES = ("en", "nb")

# Boards have no `typing`; type checkers treat this name as true.
TYPE_CHECKING = False


def const(value: int) -> int:
    """The board's compiler folds `NAME = const(1)` by this name; elsewhere it is the value."""
    return value
