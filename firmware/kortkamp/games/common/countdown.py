"""The 3, 2, 1 before play, which looks and sounds the same everywhere."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.ui import effects
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front

_TURN_MS = const(80)  # for each quarter of a card's width
_MEDIUM_DOTS = const(27)
_LARGE_DOTS = const(41)


class Countdown:
    def __init__(self, front: Front, box: Box) -> None:
        """The box is at least 19 dots each way."""
        self._front = front
        self._box = box
        side = min(box.width, box.height)
        self._sheet = Sheet("games/common/count", (side >= _MEDIUM_DOTS) + (side >= _LARGE_DOTS))
        self.seconds = 0  # 3, 2 or 1, and 0 with no countdown
        self.turned = 8  # for a face-down card that is about to be flipped: it narrows at the very end

    def update(self, left_ms: int) -> None:
        """`left_ms` is 0 with no countdown, and otherwise at least 1."""
        front = self._front
        seconds = min(3, (left_ms + 999) // 1000)
        if seconds and seconds != self.seconds:
            front.effect(effects.TICK)
            if seconds == 1:  # the last moment at which a collection holds up nobody
                front.collect_at = 0
        self.seconds = seconds
        steps = min(3, (left_ms - 1) // _TURN_MS) if left_ms else 3
        self.turned = 2 + 2 * steps
        if left_ms > _TURN_MS:
            front.wake(front.ticker.now + left_ms - max(1000 * (seconds - 1), _TURN_MS * steps))

    def draw(self) -> None:
        if self.seconds:
            self._box.picture(self._sheet, "123"[self.seconds - 1], scale=0)
