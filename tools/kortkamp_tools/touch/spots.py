"""What can be touched on a screen, and which key of a grid each touch stands for."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.ui.box import Box

    Spot = tuple[Box, int, str]  # a place, its key, and the name of its menu row if it is one
    Button = tuple[str, int, str]  # a word in the topic `buttons` or a plain label, its key, its colour

NO_KEY = -1  # for a card that does nothing just now
_MENU_BUTTONS = (
    (keys.UP, "▲", ""),
    (keys.DOWN, "▼", ""),
    (keys.LEFT, "◀", ""),
    (keys.RIGHT, "▶", ""),
    (keys.OK, "ok", ""),
    (keys.BACK, "back", "red"),
    (keys.GO, "go", "green"),
)


class Touch:
    """A game's `touch(screen, touch)` fills this in for its play. Buttons lie beside the screen."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.buttons: list[Button] = []
        self.in_menu = False

    def boxes(self, boxes: list[Box], roles: Any) -> None:  # noqa: ANN401
        self.spots += [(box, key, "") for box, key in zip(boxes, roles)]  # noqa: B905

    def button(self, label: str, key: int, colour: str = "") -> None:
        self.buttons.append((label, key, colour))

    def meanings(self, wanted: tuple[int, ...], back: str = "back") -> None:
        self.in_menu = True
        for meaning, label, colour in _MENU_BUTTONS:
            if meaning in wanted:
                self.button(back if meaning == keys.BACK else label, list(keys.GRID).index(meaning), colour)

    def picker(self, arrows: list[Box]) -> None:
        """The arrows and buttons that go from game to game."""
        for arrow, meaning in zip(arrows, (keys.LEFT, keys.RIGHT)):  # noqa: B905
            wide = arrow.moved(-arrow.width // 2, 0)
            wide.width *= 2
            self.spots.append((wide, list(keys.GRID).index(meaning), "ready"))
        others, self.buttons = self.buttons, []
        self.meanings((keys.LEFT, keys.RIGHT))
        self.buttons += others

    def menu(self, menu: Any) -> None:  # noqa: ANN401
        """A tap opens a row. On a row with a value it takes a tap on that side to change it."""
        rows = menu.rows()
        lines = menu.boxes["rows"].rows()
        shown = {(thing[2], thing[5]) for thing in menu.front.view.shown if thing}
        choose = list(keys.GRID).index(keys.OK)
        drawn = [(line, row) for line, row in zip(lines, rows[menu._top :]) if (line.y, row[1]) in shown]  # noqa: B905
        for line, (name, _, value) in drawn:
            if value:
                left, right = line.columns(2)
                self.spots += [(left, keys.TOP_LEFT, name), (right, choose, name)]
            else:
                self.spots.append((line, choose, name))
        wanted = {keys.GO, keys.BACK} & set(menu.LIT)
        if drawn and len(rows) > len(lines):
            wanted |= {keys.UP, keys.DOWN}
        if any(value for _, _, value in rows):
            wanted |= {keys.LEFT, keys.RIGHT} & set(menu.LIT)
        self.meanings(tuple(wanted))
