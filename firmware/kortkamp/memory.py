"""Keeping a board's heap small. A laptop, where many boards share one process, unloads nothing."""

from __future__ import annotations

import gc
import sys

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

_ON_BOARD = sys.implementation.name != "cpython"


def collect() -> None:
    """Collect now, so that it does not happen in the middle of a race."""
    if _ON_BOARD:
        gc.collect()


def load(name: str) -> Any:  # noqa: ANN401
    """Import a module only when it is needed."""
    return __import__(name, None, None, ("_",))


def forget(prefix: str, keep: tuple[str, ...] = ()) -> None:
    """Unload the modules whose names start with `prefix`, but for those whose last part is in `keep`."""
    if not _ON_BOARD:
        return
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        package, _, last = name.rpartition(".")
        if last not in keep:
            del sys.modules[name]
            if hasattr(sys.modules.get(package), last):
                delattr(sys.modules[package], last)


def forget_games(but_rules: bool = False) -> None:
    """Unload every game's screens and, unless a match needs them, its rules and bots."""
    forget("kortkamp.games.", ("seat", "rules", "bot") if but_rules else ("seat",))
    if not but_rules:
        forget("kortkamp.rules.", ("about", "catalog", "game", "rng"))
