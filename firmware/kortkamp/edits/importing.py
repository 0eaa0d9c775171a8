"""Leads imports to dropped files. It is all of this package that stays in memory."""

from __future__ import annotations

import builtins
import sys

from kortkamp import TYPE_CHECKING, memory

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.edits.running import ShortNames


def lead_to(dropped: dict[str, tuple[str, str, ShortNames]]) -> None:
    """By each name that a module is asked for: its real name, its path and its short names."""
    usual = builtins.__import__

    def import_dropped(name: str, *details: Any) -> Any:  # noqa: ANN401
        # `import a.b` wants the package, and is left to the board.
        if name not in dropped or "." in name and not details[2]:
            return usual(name, *details)
        module = sys.modules.get(dropped[name][0]) or memory.load("kortkamp.edits.running").run(
            *dropped[name]
        )
        memory.forget("kortkamp.edits.running")
        return module

    builtins.__import__ = import_dropped  # type: ignore[assignment]
