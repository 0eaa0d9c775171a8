"""After three losses running: a kind offer of help, which is made once."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.match.setup import RULE_ROW
from kortkamp.match.table import ADJUST, LEAVE
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CLOSE, ONWARD

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next

_HEAD_START = const(4)  # cards


class Offer(Menu):
    """Green changes nothing, since it is pressed without reading."""

    WORDS = ("common", "shell/offer")
    ACTIONS = dict(CHOOSING, back=(keys.BACK,), go_on=(keys.GO,))
    DEAF_MS = 1200

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._shell = shell
        front.saved.set("offered", 1)
        table = shell.node.table
        self._kind = table.setup.kind
        self._options = [option[0] for option in catalog.RULES[self._kind]]
        duel = "handicap" in self._options and len(table.owners) == 2 and shell.node.board in table.owners
        # A handicap above 0 gives the first seat more cards.
        self._steps = (_HEAD_START if table.owners[1] == shell.node.board else -_HEAD_START) if duel else 0
        self._leaving = False

    def rows(self) -> list[Row]:
        names = ["helper"] + ["handicap"] * bool(self._steps) + ["no"]
        return [(name, self.words[name], "") for name in names]

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if action == "go_on":
            return ONWARD
        if name == "handicap":  # which can only be set in the menu
            seat = self._shell.seat
            self._leaving = bool(seat and seat.act(at_ms, 0, LEAVE))
            return None if self._leaving else CLOSE
        if name == "helper":
            self.front.saved.set("helper", 1)
            self._shell.preferences.apply()
        return CLOSE

    def update(self) -> Next:
        node = self._shell.node
        if not self._leaving or node.table.contest:
            return None
        row = RULE_ROW + self._options.index("handicap")
        node.submit(self.front.ticker.now, self._kind, ADJUST, row, 128 + self._steps)
        return CLOSE

    def draw(self) -> None:
        self.draw_titled(self.words["ask"])


PAGE = Offer
