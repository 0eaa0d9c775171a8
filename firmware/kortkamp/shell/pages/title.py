"""The title: the logo is dealt, and two cards come to blows."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, ONWARD, Screen
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Value

# Counted from the start of code.py, so that the slowest board has painted its menu within 2 s.
_UNTIL_MS = const(1400)
_FIRST_TIME_MS = const(2800)
_FRAME_MS = const(45)
_BLOW = const(9)  # its frame


def logo(screen: Screen) -> Sheet:
    """The large screen takes the small one, doubled."""
    return Sheet("shell/logo", screen.front.view.size & 1)


class Title(Screen):
    """Any key ends it, and green also asks to play."""

    LAYOUTS = ("shell/pages/title",)
    ACTIONS = {"play": (keys.GO,)}

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._shell = shell
        if not shell.intro:
            self.passes_on = keys.GO
        self._since_ms: int | None = None
        self._logo = logo(self)
        self._boxers = Sheet("shell/boxers")

    def press(self, key: int, at_ms: int) -> Next:
        return super().press(key, at_ms) or CLOSE

    def turn(self, steps: int) -> Next:
        return CLOSE

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        return CLOSE if self._shell.intro else ONWARD

    def update(self) -> Next:
        front = self.front
        now = front.ticker.now
        until_ms = self._shell.started_at + (_FIRST_TIME_MS if self._shell.intro else _UNTIL_MS)
        if now >= until_ms:
            return CLOSE
        if self._since_ms is None:
            # A board that is late joins the motion part of the way, to have time for the whole logo.
            self._since_ms = min(now, until_ms - 2 * _BLOW * _FRAME_MS)
            front.effect(effects.TITLE)
        front.wake(until_ms)
        return None

    def draw(self) -> None:
        boxes = self.boxes
        frame = self.frame(self._since_ms or 0, _FRAME_MS, _BLOW)
        for name, away, near in zip("LR", boxes.all("away"), boxes.all("near")):
            across, down = (gap * (frame // 3) // (_BLOW // 3) for gap in (near.x - away.x, near.y - away.y))
            away.moved(across, down).picture(self._boxers, name, scale=0)
        for at, box in enumerate(boxes.all("letters")[: frame + 1]):
            box.moved(0, at % 2 * box.height // 12).picture(self._logo, str(at), scale=0)
        if frame == _BLOW:
            boxes["blow"].picture(self._boxers, "*", scale=0)


PAGE = Title
