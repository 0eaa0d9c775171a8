"""The pictures of a bot in each of its moods."""

from __future__ import annotations

from kortkamp import const
from kortkamp.games.common.seat import FACES
from kortkamp.ui.sheet import Sheet

CALM = const(0)
DOZING = const(1)
HURRYING = const(2)
GLOATING = const(3)
SULKING = const(4)
_MOODS = const(5)
_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"  # by level, and then by mood


def moods_of(face: str, size: int) -> tuple[Sheet, str]:
    """A sheet, and its picture for each mood. A person's face is always the same."""
    if not face.isdigit():
        return Sheet(FACES, size, only=face), face * _MOODS
    names = _NAMES[_MOODS * int(face) :][:_MOODS]
    return Sheet("games/common/moods", size, only=names), names
