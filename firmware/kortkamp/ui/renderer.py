"""What a screen's draw() speaks to. It keeps the list of things that the screen wants shown.

view.py paints that list on a board's display. The laptop passes in renderers of its own, which also
note what boxes(), rows(), person() and prompt() tell them.
"""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import CENTRE, SIZES, WHITE

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kortkamp.ui.box import Box
    from kortkamp.ui.files import Words

    # Kind, x, y, width, height, value, style.
    Thing = tuple[int, int, int, int, int, Any, int]
    Row = tuple[str, str, str]  # its name, its label and its value
    Prompt = list[tuple[str, int]]  # actions, each with the meaning of its key

TEXT = const(0)
CARD = const(1)
BOX = const(2)
HEADLINE = const(3)
PICTURE = const(4)
METER = const(5)


def size_for(width: int, height: int) -> int:
    """The largest of SIZES that fits."""
    return sum([width >= size[1] and height >= size[2] for size in SIZES[1:]])


class Renderer:
    """As it stands, it paints nothing."""

    takes_time = False  # whether painting could hold up a verdict
    needs_gaps = False  # whether its dots need so much heap that what is free must lie in large pieces
    backlight = 0  # its setting from 1 to 5, if it has one that can be dimmed
    felt = 0  # the colour behind everything, if it is not that of style.COLOURS
    band_height = 0  # of the room below the screen's boxes, for a board with no pixels

    def __init__(self, width: int, height: int, colour: bool, grid: bool = True) -> None:
        self.width = width
        self.height = height
        self.colour = colour
        self.size = size_for(width, height)
        self.row = SIZES[self.size][3]
        self.font = Sheet("font", self.size, until="" if grid else "①")
        self.line_height = self.font.height
        self.wanted: list[Thing | None] = []
        self.count = 0  # how far the list has been made
        self.moved = False  # whether anything has gone from where it was
        self.stale = False  # whether anything is left to paint
        self.new_screen()

    def new_screen(self) -> None:
        # Fitting words is slow, and most draw()s ask the same as the last. Each is a question and its answer.
        self._wrapped: tuple[object, list[str]] = (None, [])
        self._prompted: tuple[object, str] = (None, "")
        self.unlisted: Iterable[None] | None = None  # what is left of the screen's draw_in_parts()
        self.first_row = 0  # of a list that scrolls

    def start_list(self) -> None:
        """One that was half made is out of date."""
        self.count = 0
        self.unlisted = None

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines that fit; `|` forces a break."""
        question = (text, width, self.font)
        if self._wrapped[0] != question:
            self._wrapped = (question, memory.load("kortkamp.ui.fitting").wrap(*question))
        return self._wrapped[1]

    def boxes(self, name: str, boxes: list[Box]) -> list[Box]:
        """A layout's boxes of one name. A renderer that lays things out itself returns its own."""
        return boxes

    def rows(self, box: Box, rows: list[Row], cursor: int, ink: int, stepping: bool) -> None:
        """The cursor's row has the ink. With `stepping`, a value can be made less and more."""
        memory.load("kortkamp.ui.rows").draw(self, box, rows, cursor, ink, stepping)

    def person(self, box: Box, seat: int, label: str, style: int) -> None:
        box.text(label, style)

    def prompt(self, box: Box, prompt: Prompt, words: Words, ink: int, lead: str) -> None:
        question = (box, prompt, words, lead)
        if self._prompted[0] != question:
            self._prompted = (question, "".join(memory.load("kortkamp.ui.fitting").spell(*question)))
        box.text(self._prompted[1], ink)

    def text(self, x: int, y: int, width: int, text: str, style: int = WHITE) -> None:
        self._want(TEXT, x, y, width, self.line_height, text, style)

    def card(self, x: int, y: int, width: int, height: int, card: int, style: int = 0) -> None:
        self._want(CARD, x, y, width, height, card, style)

    def box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        self._want(BOX, x, y, width, height, 0, ink)

    def headline(self, x: int, y: int, width: int, height: int, text: str, ink: int) -> None:
        self._want(HEADLINE, x, y, width, height, text, ink | CENTRE)

    def picture(self, x: int, y: int, width: int, height: int, sheet: Sheet, style: int) -> None:
        """`style` is the picture's index << 8, plus an ink."""
        self._want(PICTURE, x, y, width, height, sheet, style)

    def meter(self, x: int, y: int, width: int, height: int, filled: int, ink: int) -> None:
        self._want(METER, x, y, width, height, filled, ink)

    def _want(self, kind: int, x: int, y: int, width: int, height: int, value: object, style: int) -> None:
        index = self.count
        self.count = index + 1
        if index == len(self.wanted):
            self.lengthen()
        old = self.wanted[index]
        if not (
            old and old[1] == x and old[2] == y and old[3] == width and old[4] == height and old[0] == kind
        ):
            self.moved = True
        elif old[5] == value and old[6] == style:
            return
        self.wanted[index] = (kind, x, y, width, height, value, style)
        self.stale = True

    def finish(self) -> None:
        """The list is complete."""
        for index in range(self.count, len(self.wanted)):
            if self.wanted[index]:
                self.wanted[index] = None
                self.moved = self.stale = True
        self.count = 0

    if FROM_SOURCE:  # on a board, View has all of these

        def lengthen(self) -> None:
            """Make room for one more thing."""
            self.wanted.append(None)

        def rush(self) -> None:
            """Paint what has changed in place among the things listed so far, and start the list again."""
            self.count = 0

        def paint_one(self) -> None:
            """Erase or paint one thing, and after the last show it all."""
            self.stale = False

        def let_go(self) -> None:
            """Of a screen's things, which lie all over the heap and hold its art. No dot changes."""

        def dim(self, dimmed: bool) -> None:
            pass

        def cover(self, felt: int) -> None:
            """Lay a game's own felt."""
