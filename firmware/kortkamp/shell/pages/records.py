"""This board's wins and fastest times, as each game lists them."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.duration import duration
from kortkamp.rules import catalog
from kortkamp.rules.about import COUNT, MILLISECONDS
from kortkamp.ui import keys
from kortkamp.ui.menu import MOVING, Menu

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.renderer import Row


class Records(Menu):
    WORDS = ("common", "shell/menu")
    ACTIONS = dict(MOVING, back=(keys.BACK, keys.GO))

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._rows: list[Row] = []
        for game in catalog.ABOUT:
            labels = front.read_words((catalog.folder(game.game_id) + "/menu",))
            self._rows += [(name, labels[name], self._value(name, unit)) for name, unit in game.records]

    def _value(self, name: str, unit: int) -> str:
        value = self.front.saved.get(name)
        if unit == COUNT:
            return str(value)
        if not value:
            return "-"
        if unit == MILLISECONDS and value < 10000:
            return "%d ms" % value
        return duration(self.words, "seconds", value)

    def rows(self) -> list[Row]:
        return self._rows

    def draw(self) -> None:
        self.draw_titled(self.words["records"])


PAGE = Records
