"""The question before a match is ended for everyone."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import LEAVE
from kortkamp.ui import keys
from kortkamp.ui.menu import Menu

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.menu import Row


class Ending(Menu):
    """It opens on "no", so a double press ends nothing."""

    WORDS = ("common", "shell/menu")
    LIT = (keys.UP, keys.DOWN, keys.OK, keys.BACK, keys.GO)

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._node = shell.node

    def rows(self) -> list[Row]:
        return [(name, self.words["end." + name], "") for name in ("no", "yes")]

    def navigate(self, meaning: int) -> None:
        if meaning == keys.GO:
            self.front.close()
            self.front.base.navigate(meaning)
        else:
            super().navigate(meaning)

    def choose(self, name: str, meaning: int) -> None:
        if meaning == keys.OK and (name == "no" or self._node.submit(self.front.ticker.now, 0, LEAVE)):
            self.front.close()

    def update(self) -> None:
        if not self._node.table.contest:
            self.front.close()

    def draw(self) -> None:
        self.draw_titled(self.words["end.ask"])


PAGE = Ending
