"""At a table with real cards, where people share the boards: who joins, and who leaves."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.seating import can_grow, can_spare
from kortkamp.match.table import ADD_PERSON, GIVE_UP, RESEAT, SIT_OUT
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next


class People(Menu):
    ACTIONS = dict(CHOOSING, back=(keys.BACK, keys.GO))

    def __init__(self, front: Front, shell: Shell) -> None:
        self._shell = shell
        self.WORDS = ("common", "shell/menu", catalog.folder(shell.node.table.setup.kind) + "/play")
        super().__init__(front)

    def rows(self) -> list[Row]:
        words = self.words
        node = self._shell.node
        table = node.table
        rows = [("back", words["nobody"], "")]
        if table.contest and table.setup.real_cards():
            game = table.contest.game
            if can_grow(table, game):
                rows.append(("add", words["add"], ""))
            for seat, owner in enumerate(table.owners):
                if owner == node.board and can_spare(table, game, 1 << seat):
                    rows.append((str(seat), words["leaves"] % words["colour.%d" % game.colour(seat)], ""))
        return rows

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        shell = self._shell
        if name == "add":
            shell.node.submit(at_ms, 0, RESEAT, ADD_PERSON)
        elif name != "back":
            shell.wish = SIT_OUT  # if that was this board's last person
            shell.node.submit(at_ms, int(name), RESEAT, GIVE_UP)
        return CLOSE

    def update(self) -> Next:
        return None if self._shell.node.table.contest else CLOSE

    def draw(self) -> None:
        self.draw_titled(self.words["people"])


PAGE = People
