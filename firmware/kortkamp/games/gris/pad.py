"""Gris on a d-pad."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.ui import keys

if TYPE_CHECKING:
    from kortkamp.games.gris.play import Play

# By suit. The directions are the gestures: edge, heart, window, head.
PAD_SIGNS = (keys.PAD_DOWN, keys.PAD_LEFT, keys.PAD_RIGHT, keys.PAD_UP)

_CHORD_MS = const(60)


class _Pad:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._arrow = keys.PAD_B
        self._arrow_at = 0

    def press(self, key: int, at_ms: int) -> bool:
        """Whether it sent anything."""
        play = self._play
        held = play.front.held
        if key == keys.PAD_A:
            return play.pick(play.cursor, at_ms)
        if key == keys.PAD_B and at_ms - self._arrow_at <= _CHORD_MS and held >> self._arrow & 1:
            key = self._arrow
        if key not in PAD_SIGNS:
            return False
        if held >> keys.PAD_B & 1:
            return play.sign(PAD_SIGNS.index(key), at_ms)
        self._arrow, self._arrow_at = key, at_ms
        if key == play.keys[1]:
            # With a complete hand it is more likely half of a sign, whose B is still to land.
            return play.missing > 0 and play.pick(play.cursor, at_ms)
        if key in (keys.PAD_UP, keys.PAD_DOWN):
            return play.cast(int(key == keys.PAD_DOWN and not (play.front.left_handed and play.vote)), at_ms)
        play.cursor = (play.cursor + (1 if key == keys.PAD_RIGHT else -1)) % play.game.size
        return False


CONTROLS = _Pad
