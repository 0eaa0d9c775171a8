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

_BLOW = const(9)  # its frame
# The ms of a frame, and of it all. The last picture also stays in view while the menu is loaded.
_USUAL = (20, 180)
_FIRST_TIME = (45, 2200)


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
        self._frame_ms, self._length_ms = _FIRST_TIME if shell.intro else _USUAL
        self._since_ms: int | None = None
        self._frame = 0
        self._whole = False  # a colour screen takes some frames to paint one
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
        if self._since_ms is None:
            self._since_ms = front.ticker.now
            front.effect(effects.TITLE)
        self._frame = self.frame(self._since_ms, self._frame_ms, _BLOW)
        over = self.frame(self._since_ms, self._length_ms, 1)
        return CLOSE if over and self._whole else None

    def draw(self) -> None:
        boxes = self.boxes
        frame = self._frame
        for name, away, near in zip("LR", boxes.all("away"), boxes.all("near")):
            across, down = (gap * (frame // 3) // (_BLOW // 3) for gap in (near.x - away.x, near.y - away.y))
            away.moved(across, down).picture(self._boxers, name, scale=0)
        for at, box in enumerate(boxes.all("letters")[: frame + 1]):
            box.moved(0, at % 2 * box.height // 12).picture(self._logo, str(at), scale=0)
        if frame == _BLOW:
            boxes["blow"].picture(self._boxers, "*", scale=0)

    def painted(self) -> None:
        if self._frame == _BLOW and not self._whole:
            self._whole = True
            self.front.wake(0)


PAGE = Title
