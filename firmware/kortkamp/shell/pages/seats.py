"""Who sits where: the boards in the order of the cable, then the bots."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import bot_at, bot_name, full_name
from kortkamp.rules import catalog
from kortkamp.rules.bits import all_below
from kortkamp.ui import keys
from kortkamp.ui.menu import MOVING, Menu

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row


class Seats(Menu):
    WORDS = ("common", "shell/seats")
    ACTIONS = dict(MOVING, back=(keys.BACK, keys.GO))

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._node = shell.node
        self._bots = [bot_name(level) for level in range(len(catalog.ALL_LEVELS))]
        self.cursor = shell.node.board

    def rows(self) -> list[Row]:
        words = self.words
        node = self._node
        boards = node.table.boards
        setup = node.table.setup
        seats = setup.seats_with(len(boards))
        rows = []
        for place, (_, name) in enumerate(boards):
            note = "watches" if place >= seats else "you" if place == node.board else ""
            mark = "◀ " if place == node.board else ""
            label = "%d  %s" % (place + 1, full_name(words, name, place))
            rows.append((str(place), label, mark + words.get(note)))
        if not setup.real_cards():
            for place in range(len(boards), seats):
                bot = self._bots[bot_at(setup.level, all_below(seats), place)]
                rows.append((str(place), "%d  %s" % (place + 1, bot), words["bot"]))
        return rows

    def draw(self) -> None:
        alone = len(self._node.table.boards) == 1
        self.draw_titled(self.words["alone" if alone else "cable_order"])


PAGE = Seats
