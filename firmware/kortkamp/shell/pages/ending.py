"""The question before a match is ended for everyone."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import LEAVE
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CLOSE, ONWARD

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next


class Ending(Menu):
    """It opens on "no", so a double press ends nothing."""

    WORDS = ("common", "shell/menu")
    ACTIONS = dict(CHOOSING, back=(keys.BACK,), resume=(keys.GO,))

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._node = shell.node

    def rows(self) -> list[Row]:
        return [(name, self.words["end." + name], "") for name in ("no", "yes")]

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if action == "resume":
            return ONWARD
        return CLOSE if name == "no" or self._node.submit(at_ms, 0, LEAVE) else None

    def update(self) -> Next:
        return None if self._node.table.contest else CLOSE

    def draw(self) -> None:
        self.draw_titled(self.words["end.ask"])


PAGE = Ending
