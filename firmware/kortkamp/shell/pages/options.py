"""The table's options for the chosen game. Anyone can change them, and every board shows it."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.setup import LEVEL_ROW, RULE_ROW, SEATS_ROW, STAYS_ROW
from kortkamp.match.table import ADJUST
from kortkamp.rules import catalog
from kortkamp.shell.values import table_option
from kortkamp.ui import keys
from kortkamp.ui.menu import STEPPING, Menu
from kortkamp.ui.screen import CHANGED, ONWARD

if TYPE_CHECKING:
    from kortkamp.match.table import Table
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next, Value


def options(table: Table) -> list[int]:
    """The setup's rows that apply to this game and company."""
    setup = table.setup
    about = catalog.ABOUT[setup.kind]
    boards = len(table.boards)
    seats = setup.seats_with(boards)
    numbers = [SEATS_ROW] + [LEVEL_ROW] * (seats > boards and not about.real_cards)
    for row, option in enumerate(about.options, RULE_ROW):
        if option[0] not in about.duel_options or seats == 2:
            numbers.append(row)
    if setup.stays or boards > about.seats[0] == 2:
        numbers.append(STAYS_ROW)
    return numbers


class Options(Menu):
    ACTIONS = dict(STEPPING, back=(keys.BACK,), play=(keys.GO,))

    def __init__(self, front: Front, shell: Shell) -> None:
        self._node = shell.node
        self._rows: list[Row] = []
        self._rows_of: object = None  # the table and its count of changes
        super().__init__(front)

    def read_words(self) -> None:
        self._kind = self._node.table.setup.kind
        self.WORDS = ("common", "shell/options", catalog.folder(self._kind) + "/menu")
        super().read_words()
        self._make_rows()

    def _make_rows(self) -> None:
        table = self._node.table
        self._rows_of = (table, table.changes)
        self._rows = []
        self._options = {}  # each row's option, by name
        for row in options(table):
            name, value = table_option(self.words, table, row)
            self._options[str(row)] = name
            self._rows.append((str(row), self.words[name], value))

    def rows(self) -> list[Row]:
        return self._rows

    def update(self) -> Next:
        table = self._node.table
        if table.setup.kind == self._kind:
            if self._rows_of != (table, table.changes):
                self._make_rows()
            return None
        self.read_words()
        return CHANGED

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        """Someone may just have chosen another game, which has other rows."""
        return super().do(action, value, at_ms) if self._node.table.setup.kind == self._kind else None

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if action == "play":
            return ONWARD
        self._node.submit(at_ms, self._kind, ADJUST, int(name), 127 if action == "less" else 129)
        return None

    def explain(self, name: str) -> str:
        """An option with named choices can have a line for each."""
        setup = self._node.table.setup
        name = self._options[name]
        return self.words.get("%s.why%d" % (name, setup.rules.get(name, 0))) or super().explain(name)

    def draw(self) -> None:
        self.draw_titled(self.words["title"])


PAGE = Options
