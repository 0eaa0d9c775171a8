"""What a screen says that it shows and that can be done, as plain data for phones, the window and tests."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from kortkamp.rules.game import NONE
from kortkamp.ui import keys, style
from kortkamp.ui.box import Box
from kortkamp.ui.files import Words
from kortkamp.ui.front import Front
from kortkamp.ui.renderer import CARD, Renderer

# The action of a button that stands for a key. Its value is the key's role.
KEY = "key"
_ON_ROWS = ("up", "down", "choose", "less", "more")
_INKS = {keys.GO: style.GREEN, keys.BACK: style.RED}


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of(cls, box: Box) -> "Area":
        return cls(box.x, box.y, box.width, box.height)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Spot(NamedTuple):
    """A place on the screen that can be touched. `key` is the role of one that does the same, or NONE."""

    action: str
    value: Any
    key: int
    area: Area


class Button(NamedTuple):
    """An action that has no place on the screen."""

    action: str
    value: Any
    key: int
    label: str
    ink: int


class Row(NamedTuple):
    name: str
    label: str
    value: str


class Rows(NamedTuple):
    box: Box
    rows: list[Row]
    cursor: int
    stepping: bool


@dataclass
class Drawn:
    """What one draw() has said, beside its list of things."""

    rows: Rows | None = None
    people: dict[int, str] = field(default_factory=dict)  # by seat
    prompts: list[str] = field(default_factory=list)  # the actions that it names
    spots: list[Spot] = field(default_factory=list)  # where the renderer has put rows and prompts


class Noting(Renderer):
    """A renderer that keeps what the latest draw() has said. It leaves rows and prompts to its heirs."""

    def new_screen(self) -> None:
        super().new_screen()
        self.drawn = Drawn()
        self.drawing = Drawn()

    def rows(self, box: Box, rows: list[tuple[str, str, str]], cursor: int, ink: int, stepping: bool) -> None:
        self.drawing.rows = Rows(box, [Row(*row) for row in rows], cursor, stepping)

    def person(self, box: Box, seat: int, label: str, style: int) -> None:
        self.drawing.people[seat] = label
        super().person(box, seat, label, style)

    def prompt(self, box: Box, prompt: list[tuple[str, int]], words: Words, ink: int, lead: str) -> None:
        self.drawing.prompts += [action for action, _ in prompt]

    def finish(self) -> None:
        super().finish()
        self.drawn, self.drawing = self.drawing, Drawn()


@cache
def _labels(language: str, topics: tuple[str, ...]) -> Words:
    return Words(language, (*topics, "common"), ("touch",))


class Declaration:
    """Of the screen that is on. Its front must have a Noting renderer."""

    def __init__(self, front: Front) -> None:
        view, screen = front.view, front.screen
        assert isinstance(view, Noting)
        self.rows, self.people, self.prompts = view.drawn.rows, view.drawn.people, view.drawn.prompts
        self.things = view.wanted
        self.actions = screen.actions()
        self._labels = _labels(front.language, screen.WORDS)
        self.spots = [spot for spot in view.drawn.spots if spot.action in self.actions]
        self.buttons = [
            Button(action, None, front.meanings.index(meaning), self._label(action), _INKS.get(meaning, 0))
            for meaning, action in sorted((meanings[0], action) for action, meanings in self.actions.items())
            if action not in _ON_ROWS
        ]
        for action, value, key, where, ink in screen.offers():
            if isinstance(where, str):
                self.buttons.append(Button(action, value, key, self._label(where), ink))
            elif where.width:
                self.spots.append(Spot(action, value, key, Area.of(where)))

    def _label(self, word: str) -> str:
        label = self._labels.get("do." + word) or word
        return label[0].upper() + label[1:]

    @property
    def cards(self) -> list[tuple[int, Area]]:
        """Each that lies face up."""
        cards = [thing for thing in self.things if thing and thing[0] == CARD]
        return [(card[5], Area(*card[1:5])) for card in cards if card[5] != NONE and not card[6] & style.BACK]

    def allows(self, action: object, value: object) -> bool:
        if self.rows and action in _ON_ROWS:
            return action in self.actions and value in [row.name for row in self.rows.rows]
        offered: list[Spot | Button] = [*self.spots, *self.buttons]
        return any(
            (one.action, one.value, type(one.value)) == (action, value, type(value)) for one in offered
        )
