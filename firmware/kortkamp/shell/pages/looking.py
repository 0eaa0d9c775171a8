"""Asks a table of three or more whether signs show on every screen, or only on the signer's board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import UNSEEN
from kortkamp.match.setup import ANSWER, RULE_ROW
from kortkamp.match.table import ADJUST
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CLOSE, ONWARD
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import CREAM, GOLD, GREEN

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next

_CHOICES = ("lights", "screens")


class Looking(Menu):
    """The first answer counts, and closes the page on every board."""

    LAYOUTS = ("shell/pages/looking",)
    WORDS = ("common", "shell/looking")
    ACTIONS = dict(CHOOSING, play=(keys.GO,), back=(keys.BACK,))

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._node = node = shell.node
        self._kind = node.table.setup.kind
        self._answer = -1
        self._pictures = Sheet("shell/pages/looking")
        self.cursor = int(any([look & UNSEEN for look in node.looks.values()]))

    def rows(self) -> list[Row]:
        return [(name, self.words[name], "") for name in _CHOICES]

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        for row, option in enumerate(catalog.RULES[self._kind], RULE_ROW):
            answer = int(name == "lights")
            if option[0] == "look-up" and self._node.submit(
                at_ms, self._kind, ADJUST, row, 128 + ANSWER + answer
            ):
                self._answer = answer
        return None

    def update(self) -> Next:
        setup = self._node.table.setup
        if setup.kind != self._kind:
            return CLOSE
        if setup.undecided:
            return None
        return ONWARD if setup.rules["look-up"] == self._answer else CLOSE

    def draw(self) -> None:
        boxes = self.boxes
        boxes["title"].text(self.words["ask"], GOLD)
        name = self.draw_rows()
        boxes["picture"].picture(self._pictures, name[0], scale=0)
        boxes["why"].text(self.explain(name), CREAM)
        self.prompt(boxes["hint"], ("play",), GREEN)


PAGE = Looking
