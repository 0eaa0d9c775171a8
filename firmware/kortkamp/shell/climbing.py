"""This board's place on each game's ladder of bots."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules import catalog

if TYPE_CHECKING:
    from kortkamp.match.node import Node
    from kortkamp.saved import Saved


def beaten(saved: Saved, kind: int) -> int:
    """How many rungs of the game's ladder lie behind. Saved as the best beaten level, plus 1."""
    about = catalog.ABOUT[kind]
    level = saved.get("ladder_" + about.name) - 1
    return about.ladder.index(level) + 1 if level in about.ladder else 0


def follow_ladder(node: Node, saved: Saved) -> None:
    """Alone, a climber meets the lowest unbeaten bot. A level set by hand lasts until that bot changes."""
    table = node.table
    if table.live() or node.meeting or not saved.get("climbing"):
        return
    setup = table.setup
    ladder = catalog.ABOUT[setup.kind].ladder
    level = ladder[min(beaten(saved, setup.kind), len(ladder) - 1)]
    rung = setup.kind * 16 + level + 1
    if 0 <= setup.rung != rung:
        setup.rung = rung
        if len(table.boards) == 1:
            setup.level = level
            table.changes += 1
