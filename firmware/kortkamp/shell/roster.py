"""The menu's line of who is here: a place per board, and one for the bots."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.names import fit_names
from kortkamp.games.common.seat import bot_name, full_name
from kortkamp.rules.bits import seats_in
from kortkamp.ui.style import BAR, GREEN, GREY, WHITE

if TYPE_CHECKING:
    from kortkamp.match.node import Node
    from kortkamp.ui.box import Box
    from kortkamp.ui.screen import Screen

_MOST_TICKS = const(4)  # with more places, a bar means ready


class Roster:
    def __init__(self, screen: Screen, node: Node) -> None:
        self._screen = screen
        self._node = node
        self._names: list[str] = []
        self._labels: list[str] = []  # the same, cut to fit their places
        self._places: list[Box] = []
        self._tick = ""
        self._bots = 0

    def _name(self, board: int) -> str:
        return full_name(self._screen.words, self._node.table.boards[board][1], board)

    def update(self) -> None:
        setup = self._node.table.setup
        boards = self._node.table.boards
        self._bots = 0 if setup.real_cards() else max(0, setup.seats_with(len(boards)) - len(boards))
        places = len(boards) + min(1, self._bots)
        self._tick = "✓" * (places <= _MOST_TICKS)
        names = [self._name(at) if self._tick or name else str(at + 1) for at, (_, name) in enumerate(boards)]
        if names != self._names or places != len(self._places):
            self._names = names
            self._places = self._screen.boxes["seats"].columns(places, gap=1)
            self._labels = fit_names(self._places[0].split_right("")[0], names, "▶" + self._tick)

    def waiting(self) -> str:
        """Who is still to be ready."""
        table = self._node.table
        boards = seats_in(table.waited_for() & ~table.ready)
        if not boards:
            return ""
        more = " +%d" % (len(boards) - 1) if boards[1:] else ""
        return self._screen.words["waiting_for"] % (self._name(boards[0]) + more)

    def draw(self) -> None:
        """This board's place has a pointer."""
        table = self._node.table
        for place, (box, name) in enumerate(zip(self._places, self._labels)):
            ready = table.ready >> place & 1
            label = "▶" * (place == self._node.board) + name + self._tick * ready
            box.person(place, label, (GREEN if self._tick else GREEN | BAR) if ready else WHITE)
        if self._bots:
            box = self._places[-1]
            bot = self._screen.words["bot"]
            name = bot_name(table.setup.level)
            if self._bots == 1:
                forms = [bot + " " + name, name, bot[0]]
            else:
                forms = ["%s +%d" % (name, self._bots - 1), "+%d" % self._bots]
            box.text([form for form in forms if box.room(form + " ") >= 0 or form == forms[-1]][0], GREY)
