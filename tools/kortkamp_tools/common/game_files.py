"""Finds a game's file in `kortkamp_tools.games` by name, so that nothing below it has to import one."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory
from kortkamp.rules import catalog

if TYPE_CHECKING:
    from typing import Any


def load(kind: int) -> Any:  # noqa: ANN401
    return memory.load("kortkamp_tools.games." + catalog.module_name(kind))
