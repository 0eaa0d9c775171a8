"""Paints one text, card or picture on the canvas."""

from __future__ import annotations

from bitmaptools import fill_region

from kortkamp import TYPE_CHECKING
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BACK, BAR, CENTRE, COUNT, DARK, GOLD, INK, RED, RIGHT

if TYPE_CHECKING:
    from displayio import Bitmap


class Painter:
    def __init__(self, canvas: Bitmap, colour: bool, size: int) -> None:
        self.canvas = canvas
        self._colour = colour
        self._unit = max(1, size)  # the width of a card's lines and margins
        self.font = Sheet("font", size)
        self._ranks = Sheet("ranks", size)
        self._suits = Sheet("suits", size)

    def ink(self, style: int) -> int:
        return style & INK if self._colour or not style & INK else 1

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        if width > 0:
            fill_region(self.canvas, x, y, x + width, y + height, ink)

    def text(self, x: int, y: int, width: int, text: str, style: int) -> tuple[int, int]:
        """Returns the left edge and width of what was painted."""
        font = self.font
        ink = self.ink(style)
        paper = 0
        box = (x, width)
        if style & BAR:
            self.fill(x, y, width, font.height, ink)
            ink, paper = 0, ink
            x += 1
            width -= 1
        end = x + width
        if style & (CENTRE | RIGHT):
            spare = max(0, width - font.measure(text))
            x += spare if style & RIGHT else spare + 1 >> 1
        start = x
        for letter in text:
            index = font.index(letter)
            if x + font.widths[index] > end:
                break
            if index:
                font.stamp(self.canvas, index, x, y, ink, paper)
            x += font.widths[index]
        return box if paper else (start, x - start)

    def headline(self, y: int, text: str, ink: int) -> tuple[int, int]:
        font = self.font
        width = min(2 * font.measure(text), self.canvas.width)
        x = left = self.canvas.width - width >> 1
        for letter in text:
            index = font.index(letter)
            if x + 2 * font.widths[index] > left + width:
                break
            font.stamp_double(self.canvas, index, x, y, self.ink(ink))
            x += 2 * font.widths[index]
        return (left, width)

    def card(self, x: int, y: int, width: int, height: int, card: int, style: int) -> None:
        canvas = self.canvas
        right = x + width
        bottom = y + height
        unit = self._unit
        hollow = card < 0 and not style & BACK or style & (DARK | COUNT)
        edge = self.ink(GOLD) if style & COUNT else 1
        fill_region(canvas, x, y, right, bottom, edge)
        canvas[x, y] = canvas[right - 1, y] = canvas[x, bottom - 1] = canvas[right - 1, bottom - 1] = 0
        if hollow:
            fill_region(canvas, x + unit, y + unit, right - unit, bottom - unit, 0)
        ranks = self._ranks
        if style & BACK:
            ink = RED if self._colour else 1 if hollow else 0
            for inset in range(2 * unit, width >> 1, 2 * unit):
                shade = ink if inset & 2 * unit else 0 if hollow else 1
                fill_region(canvas, x + inset, y + inset, right - inset, bottom - inset, shade)
        elif style & COUNT:
            index = ranks.index("123"[card - 1])
            ranks.stamp(
                canvas,
                index,
                x + (width - ranks.widths[index] >> 1),
                y + (height - ranks.height >> 1),
                edge,
                0,
            )
        elif card >= 0:
            suits = self._suits
            suit = card // 13 % 4
            paper = 0 if hollow else 1
            ink = 1 - paper
            if self._colour and suit in (1, 2):
                ink = RED
            rank_x = width - ranks.widths[card % 13] >> 1
            suit_x = width - suits.height >> 1
            if width > 2 * suits.height - 4:
                rank_x, suit_x = 3 * unit, width - suits.height - 2 * unit
            margin = 2 * unit if height > ranks.height + suits.height + 4 * unit else unit
            ranks.stamp(canvas, card % 13, x + rank_x, y + margin, ink, paper)
            suits.stamp(canvas, suit, x + suit_x, bottom - suits.height - 2 * unit, ink, paper)
