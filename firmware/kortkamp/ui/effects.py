"""How each kind of event sounds and lights up, in every game: `front.effect(effects.LAID)`."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules.game import NEVER
from kortkamp.ui.lights import BLUE, CYAN, PINK, PURPLE, WHITE, YELLOW

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.ui.lights import Lights
    from kortkamp.ui.sound import Sound

CLICK = const(0)
TICK = const(1)
GO = const(2)
PASS = const(3)
LAID = const(4)
LOST = const(5)
MISS = const(6)
RACE_WON = const(7)
DEAL = const(8)
GOOD = const(9)
ROUND_WON = const(10)
ROUND_LOST = const(11)
MATCH_WON = const(12)
MATCH_LOST = const(13)
PIG = const(14)
TITLE = const(15)

# Hertz, then milliseconds, for each note.
_TUNES = (
    (1800, 12),
    (660, 60),
    (1320, 120),
    (700, 15, 900, 15, 1100, 15),
    (1047, 25, 1568, 35),
    (523, 50, 392, 70),
    (147, 220),
    (1047, 25, 1568, 35, 2093, 70),
    (900, 12, 0, 80, 1000, 12, 0, 80, 1100, 12, 0, 80, 1200, 12),
    (1047, 70, 1319, 130),
    (784, 90, 988, 90, 1175, 90, 1568, 260),
    (494, 140, 392, 140, 294, 260),
    (784, 110, 1047, 110, 1319, 110, 1568, 220, 1319, 110, 1568, 220, 0, 40, 1760, 110, 1976, 110, 2093, 500),
    (392, 280, 370, 280, 349, 280, 330, 700),
    (1400, 40, 1900, 40, 2500, 50, 3000, 140, 2600, 50, 2000, 60, 0, 90, 130, 70, 0, 50, 110, 120),
    (784, 40, 1047, 40, 1319, 40, 1175, 40, 1568, 300),
)
# From RACE_WON on; a game shows its verdicts itself. The ms of a frame, the frames, and hues to take turns.
# A frame is a hex digit, with a bit for each quarter of the lights from the first.
_PATTERNS = (
    (340, "f", CYAN),
    (90, "137f", BLUE),
    (340, "f", CYAN),
    (110, "8ceffff", YELLOW),
    (220, "fec8", BLUE),
    (340, "ffffffff", YELLOW, CYAN, PURPLE, WHITE),
    (400, "ffec8", BLUE),
    (340, "5a5a5a", PINK),
    (45, "137fffffffff", YELLOW),
)
_LEVEL = const(110)


class Effects:
    """Plays one at a time."""

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._pattern: tuple[Any, ...] = ()
        self._since = 0

    def play(self, effect: int, now: int) -> None:
        self._sound.play(_TUNES[effect])
        if effect >= RACE_WON:
            self._pattern = _PATTERNS[effect - RACE_WON]
            self._since = now

    def glow(self, pixels: Lights, now: int) -> int:
        """Light what the screen has left dark. Returns when to call again."""
        if not self._pattern:
            return NEVER
        step_ms, frames, *hues = self._pattern
        frame = max(0, now - self._since) // step_ms  # the clock moves on while a screen is loaded
        if frame >= len(frames):
            self._pattern = ()
            return NEVER
        for pixel in range(pixels.count):
            quarter = 4 * pixel // pixels.count
            if int(frames[frame], 16) >> quarter & 1:
                pixels.behind(pixel, hues[(quarter + frame) % len(hues)], _LEVEL)
        return self._since + (frame + 1) * step_ms
