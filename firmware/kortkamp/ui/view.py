"""A board's renderer: it paints the list of things, which do not overlap, on the display.

A screen lists all its things whenever anything changes. The view then repaints only those that
differ, one per call and first things first, because no Python runs while the display is written.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory
from kortkamp.ui.painter import Painter
from kortkamp.ui.renderer import BOX, CARD, METER, PICTURE, Renderer
from kortkamp.ui.style import FELT, SIZES

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.boards.parts import Parts
    from kortkamp.ui.panel import Panel
    from kortkamp.ui.renderer import Thing

_BAND_HEIGHTS = (6, 12)  # the least that is worth showing, and the most
_LEFT_OVER = (BOX, 0, 0, 0, 0, 0, 0)  # in no place, so the next screen erases what it stands for
_PERCENT = (100, 16, 26, 42, 65, 100)  # of full brightness, by `backlight`


class View(Renderer):
    takes_time = True

    def __init__(self, parts: Parts) -> None:
        self._display = display = parts.display
        display.auto_refresh = False
        self.needs_gaps = colour = parts.board.panel.bits > 1
        super().__init__(display.width, display.height, colour, parts.board.grid)
        # A board with no pixels gets room at the bottom for its lights, if the layouts can spare it.
        spare = display.height - SIZES[self.size][2] if colour and not parts.board.pixels else 0
        self.band_height = min(spare, _BAND_HEIGHTS[1]) if spare >= _BAND_HEIGHTS[0] else 0
        self.height -= self.band_height
        self.panel: Panel
        if parts.send_block:
            self.panel = memory.load("kortkamp.ui.blocks").Blocks(
                display.width, display.height, parts.send_block
            )
        else:
            self.panel = memory.load("kortkamp.ui.canvas").Canvas(display, colour, parts.send_rows)
        self.backlight = 5 * ("backlight" in parts.board.panel.pins)
        self._painter = Painter(self.panel, colour, self.size, self.font)
        self.paint_last: Callable[[bool], None] | None = None  # is told if the screen has been cleared
        self.shown: list[Thing | None] = []
        self._inked: list[int] = []  # the columns that each shown thing has painted on, as left << 10 | right
        self._rows: list[int] = []  # and its rows, as top << 10 | height
        self._next = 0  # how far the list has been painted
        self._cleared = self._first_list = False

    def dim(self, dimmed: bool) -> None:
        try:
            self._display.brightness = (10 if dimmed else _PERCENT[self.backlight]) / 100
        except RuntimeError:  # a panel whose backlight is always on
            self._tint(dimmed)

    def cover(self, felt: int) -> None:
        if self.colour and felt != self.felt:
            self.felt = felt
            self._tint(False)

    def _tint(self, dimmed: bool) -> None:
        if self.panel.tint(self.felt, dimmed):
            self.shown[:] = [None] * len(self.shown)
            self._cleared = self.stale = True
            self._next = 0

    def lengthen(self) -> None:
        self.wanted.append(None)
        self.shown.append(None)
        self._inked.append(0)
        self._rows.append(0)

    def let_go(self) -> None:
        self._first_list = self.needs_gaps
        self.new_screen()
        wiped = self.panel.new_screen()
        for index, thing in enumerate(self.shown):
            self.wanted[index] = self.shown[index] = thing and _LEFT_OVER
            if wiped:
                self._inked[index] = 0

    def rush(self) -> None:
        count = self.count
        self.count = self._next = 0
        painted = False
        for index in range(0 if self.moved else count):
            new = self.wanted[index]
            if new and new is not self.shown[index]:
                self.panel.rushing = painted = True
                self._paint(index, new)
        if painted:
            self.panel.rushing = False
            self.panel.flush()

    def finish(self) -> None:
        super().finish()
        self._next = 0
        if self._first_list:
            # Made among the garbage of draw(), they cut up the free heap, where a colour screen's blocks go.
            self._first_list = False
            memory.collect()
            for index, thing in enumerate(self.wanted):
                self.wanted[index] = thing and thing + ()  # on a board, a copy in the lowest gap

    def paint_one(self) -> None:
        if not self.paint_next():
            self.panel.flush()
            if self.paint_last:
                self.paint_last(self._cleared)
            self._cleared = self.stale = False

    def paint_next(self) -> bool:
        """Erase or paint one thing. False if none was left."""
        wanted = self.wanted
        shown = self.shown
        if self.moved:
            # All that has gone is erased before anything is painted where it was.
            for index in range(self._next, len(shown)):
                old = shown[index]
                new = wanted[index]
                if old and old is not new and not (new and new[:5] == old[:5]):
                    shown[index] = None
                    if self._inked[index]:
                        self._erase(index, new)
                        self._next = index + 1
                        return True
            self.moved = False
            self._next = 0
        for index in range(self._next, len(wanted)):
            new = wanted[index]
            if new and new is not shown[index]:
                self._paint(index, new)
                self._next = index + 1
                return True
        return False

    def _erase(self, index: int, new: Thing | None) -> None:
        """A picture that has only shifted would blink, so the part that it still covers is left."""
        x = self._inked[index] >> 10
        y = self._rows[index] >> 10
        width = (self._inked[index] & 1023) - x
        height = self._rows[index] & 1023
        if new and new[0] == PICTURE and new[3:5] == (width, height):
            across = new[1] - x
            down = new[2] - y
            if not (across and down) and abs(across) < width and abs(down) < height:
                self.shown[index] = _LEFT_OVER  # in case it goes again before it is painted
                self._inked[index] += across * 1025
                self._rows[index] += down << 10
                x += (width + across) * (across < 0)
                y += (height + down) * (down < 0)
                width, height = (abs(across), height) if across else (width, abs(down))
        self.panel.fill(x, y, width, height, FELT)

    def _paint(self, index: int, thing: Thing) -> None:
        kind, x, y, width, height, value, style = thing
        painter = self._painter
        old = self._inked[index] if self.shown[index] else 0
        inked = x << 10 | x + width
        if kind == CARD:
            painter.card(x, y, width, height, value, style)
        elif kind == BOX:
            if style or old:
                self.panel.fill(x, y, width, height, style)
            inked = inked if style else 0
        elif kind == PICTURE:
            painter.picture(x, y, width, height, value, style)
        elif kind == METER:
            painter.meter(x, y, width, height, value, style)
        else:
            inked = painter.text(x, y, width, height, value, style, old)
        self._inked[index] = inked
        self._rows[index] = y << 10 | height
        self.shown[index] = thing
