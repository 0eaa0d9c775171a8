"""What a board's keys are called. Few screens need that, so only they load it."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys

if TYPE_CHECKING:
    from kortkamp.ui.front import Front


def key_names(front: Front) -> list[str]:
    """By role."""
    if front.grid:
        return [str(role + 1) for role in range(keys.KNOB)] + ["●"]
    return [dict(front.renamed).get(name, name) for name in "B A START SELECT ▶ ▼ ▲ ◀".split()]
