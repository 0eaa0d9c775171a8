"""What the board has to say about its files or its link."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import BAR, ORANGE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Value


class Notice(Screen):
    """A title and a few lines, which stay for as long as their cause does."""

    LAYOUTS = ("menu",)
    WORDS = ("common", "shell/notices")

    def __init__(self, front: Front, shell: Shell, name: str, *details: object) -> None:
        super().__init__(front)
        self._title = self.words[name]
        self._text = self.words[name + ".text"] % details

    def draw(self) -> None:
        self.boxes["heading"].text(self._title, ORANGE | BAR)
        self.boxes["body"].paragraph(self._text)


class Passing(Notice):
    """Any key closes it."""

    ACTIONS = {"close": (keys.OK,)}

    def press(self, key: int, at_ms: int) -> Next:
        return CLOSE

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        return CLOSE


def too_many(front: Front, shell: Shell) -> Notice:
    return Notice(front, shell, "too_many")


def versions(front: Front, shell: Shell) -> Notice:
    return Notice(front, shell, "versions")


PAGE = Passing
