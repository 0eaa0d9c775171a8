"""The screen as a list of things that do not overlap.

A screen lists all its things whenever anything changes. The view then repaints only those that
differ, one per call and first things first, because no Python runs while the display is written.
"""

from __future__ import annotations

from array import array

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.ui.painter import Painter
from kortkamp.ui.panel import Panel
from kortkamp.ui.style import GOLD, SIZES, WHITE

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from busdisplay import BusDisplay

    from kortkamp.boards.parts import SendRows
    from kortkamp.ui.sheet import Sheet

    # Kind, x, y, width, height, value, style.
    Thing = tuple[int, int, int, int, int, Any, int]

TEXT = const(0)
CARD = const(1)
BOX = const(2)
HEADLINE = const(3)
PICTURE = const(4)

_BAND_HEIGHTS = (6, 12)  # the least that is worth showing, and the most


def size_for(width: int, height: int) -> int:
    """The largest of SIZES that fits."""
    return sum([width >= size[1] and height >= size[2] for size in SIZES[1:]])


class View:
    def __init__(
        self, display: BusDisplay, colour: bool, band: bool = False, send_rows: SendRows | None = None
    ) -> None:
        """`band` asks for room at the bottom for the lights, which it gets if the layouts can spare it."""
        self.colour = colour
        self.size = size_for(display.width, display.height)
        _, _, height, self.row = SIZES[self.size]
        spare = display.height - height if band and colour else 0
        self.band_height = min(spare, _BAND_HEIGHTS[1]) if spare >= _BAND_HEIGHTS[0] else 0
        self.width = display.width
        self.height = display.height - self.band_height
        self.panel = Panel(display, colour, send_rows)
        self._painter = Painter(self.panel.canvas, colour, self.size)
        self.font = self._painter.font
        self.line_height = self.font.height
        self.paint_last: Callable[[], bool] | None = None  # says whether it painted anything
        most_things = 30 + 3 * (self.height // self.row)  # a menu has three to a row
        self.wanted: list[Thing | None] = [None] * most_things
        self.shown: list[Thing | None] = [None] * most_things
        # The columns that each shown thing has painted on.
        self._inked_x = array("H", [0] * most_things)
        self._inked_width = array("H", [0] * most_things)
        self._count = self._used = 0
        self._moved = False
        self.stale = False
        self.forget_wrapped()

    def forget_wrapped(self) -> None:
        self._wrapped: tuple[str, int, list[str]] = ("", 0, [])

    def text(self, x: int, y: int, width: int, text: str, style: int = WHITE) -> None:
        self._want(TEXT, x, y, width, self.line_height, text, style)

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines that fit; `|` forces a break. Slow, so the latest answer is kept."""
        if self._wrapped[:2] != (text, width):
            wrap = memory.load("adafruit_display_text").wrap_text_to_pixels
            self._wrapped = (text, width, wrap(text.replace("|", "\n"), width, self.font))
            memory.forget("adafruit_display_text")
        return self._wrapped[2]

    def card(self, x: int, y: int, width: int, height: int, card: int, style: int = 0) -> None:
        self._want(CARD, x, y, width, height, card, style)

    def box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        self._want(BOX, x, y, width, height, 0, ink)

    def headline(self, y: int, text: str, ink: int = GOLD) -> None:
        """Double size and centred."""
        self._want(HEADLINE, 0, y, self.width, 2 * self.line_height, text, ink)

    def picture(self, x: int, y: int, sheet: Sheet, name: str, ink: int = WHITE) -> None:
        index = sheet.index(name)
        self._want(PICTURE, x, y, sheet.widths[index], sheet.height, sheet, index << 8 | ink)

    def _want(self, kind: int, x: int, y: int, width: int, height: int, value: object, style: int) -> None:
        index = self._count
        self._count = index + 1
        old = self.wanted[index]
        if not (
            old and old[1] == x and old[2] == y and old[3] == width and old[4] == height and old[0] == kind
        ):
            self._moved = True
        elif old[5] == value and old[6] == style:
            return
        self.wanted[index] = (kind, x, y, width, height, value, style)
        self.stale = True

    def finish(self) -> None:
        """The list is complete."""
        for index in range(self._count, self._used):
            if self.wanted[index]:
                self.wanted[index] = None
                self._moved = self.stale = True
        self._used = max(self._used, self._count)
        self._count = 0

    def paint_one(self) -> None:
        wanted = self.wanted
        shown = self.shown
        if self._moved:
            # All that has gone is erased before anything is painted where it was.
            for index in range(self._used):
                old = shown[index]
                new = wanted[index]
                if old and old is not new and not (new and new[:5] == old[:5]):
                    self._erase(index, old)
                    self.panel.show(old[2], old[4])
                    return
            self._moved = False
        for index in range(self._used):
            new = wanted[index]
            if new and new is not shown[index]:
                self._paint(index, new)
                self.panel.show(new[2], new[4])
                return
        if self.paint_last and self.paint_last():
            self.panel.show(self.height, self.band_height)
        self.stale = False

    def _erase(self, index: int, thing: Thing) -> None:
        self._painter.fill(self._inked_x[index], thing[2], self._inked_width[index], thing[4], 0)
        self.shown[index] = None

    def _paint(self, index: int, thing: Thing) -> None:
        kind, x, y, width, height, value, style = thing
        painter = self._painter
        old = self.shown[index]
        if old and kind not in (CARD, BOX):
            self._erase(index, old)
        inked = (x, width)
        if kind == CARD:
            painter.card(x, y, width, height, value, style)
        elif kind == TEXT:
            inked = painter.text(x, y, width, value, style)
        elif kind == BOX:
            painter.fill(x, y, width, height, painter.ink(style))
        elif kind == PICTURE:
            value.stamp(painter.canvas, style >> 8, x, y, painter.ink(style), 0)
        else:
            inked = painter.headline(y, value, style)
        self._inked_x[index], self._inked_width[index] = inked
        self.shown[index] = thing
