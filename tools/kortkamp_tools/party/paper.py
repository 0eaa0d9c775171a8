"""A phone's renderer. It paints nothing, and notes what a screen puts in each of its named boxes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kortkamp.ui.box import Box
from kortkamp.ui.files import Words
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import GOLD, SIZES, WHITE
from kortkamp_tools.declaration import Noting

WIDTH, HEIGHT = SIZES[-1][1:3]


class Filling(NamedTuple):
    value: Any  # a text, a card, a picture's name, or a meter's `done` and `whole`
    style: int


Fillings = dict[str, dict[int, Filling]]  # by a box's name, and its place among those of that name


class _NamedBox(Box):
    def __init__(self, view: "Paper", box: Box, note: Callable[[Any, int], None]) -> None:
        super().__init__(view, box.x, box.y, box.width, box.height, box.align)
        self._note = note

    def text(self, text: str, style: int = WHITE) -> None:
        self._note(text, style)
        super().text(text, style)

    def headline(self, text: str, ink: int = GOLD, scale: int = 2) -> None:
        self._note(text, ink)
        super().headline(text, ink, scale)

    def paragraph(self, text: str, style: int = WHITE) -> None:
        self._note(text, style)
        super().paragraph(text, style)

    def card(self, card: int, style: int = 0, turned: int = 8) -> None:
        self._note(card, style)
        super().card(card, style, turned)

    def picture(self, sheet: Sheet, name: str, ink: int = WHITE, scale: int = 1) -> None:
        self._note(name, ink)
        super().picture(sheet, name, ink, scale)

    def meter(self, done: int, whole: int, ink: int = GOLD) -> None:
        self._note((int(done), whole), ink)
        super().meter(done, whole, ink)


class Paper(Noting):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(WIDTH, HEIGHT, True)
        self._changed = changed

    def new_screen(self) -> None:
        super().new_screen()
        self.filled: Fillings | None = None  # by the latest draw() of this screen, if there has been one
        self._filling: Fillings = {}

    def boxes(self, name: str, boxes: list[Box]) -> list[Box]:
        def noting(at: int) -> Callable[[Any, int], None]:
            return lambda value, style: self._filling.setdefault(name, {}).update({at: Filling(value, style)})

        return [_NamedBox(self, box, noting(at)) for at, box in enumerate(boxes)]

    def prompt(self, box: Box, prompt: list[tuple[str, int]], words: Words, ink: int, lead: str) -> None:
        """The page has a button for whatever a prompt names."""
        super().prompt(box, prompt, words, ink, lead)
        box.text(lead, ink)

    def finish(self) -> None:
        super().finish()
        self.filled, self._filling = self._filling, {}
        self.stale = False
        self._changed()
