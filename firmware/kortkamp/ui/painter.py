"""Paints one text, card, meter or picture on a panel."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import (
    BACK,
    BAR,
    BARE,
    BLACK,
    BLUE,
    CENTRE,
    CREAM,
    DARK,
    FELT,
    GOLD,
    GREY,
    HINT,
    INK,
    PINK,
    RED,
    RIGHT,
    SHADE,
    SKY,
    WHITE,
)

if TYPE_CHECKING:
    from kortkamp.ui.panel import Panel


class Painter:
    def __init__(self, panel: Panel, colour: bool, size: int, font: Sheet) -> None:
        self._panel = panel
        self._colour = colour
        self._unit = max(1, size)  # the width of a card's lines and margins
        self.font = font
        self._ranks = Sheet("ranks", size)
        self._suits = Sheet("suits", size)
        self._courts = Sheet("courts", size if colour else 0)

    def text(self, x: int, y: int, width: int, height: int, text: str, style: int, old: int) -> int:
        """Returns the columns painted on, as left << 10 | right. The `old` ones are cleared."""
        if not (text or old or style & BAR):
            return 0
        font = self.font
        scale = height // font.height
        ink = style & INK
        paper = FELT
        start = box_start = x
        end = x + width
        if style & BAR:
            paper = ink
            ink = SHADE if self._panel.values[ink] else WHITE
            start += 1
        letters = font.spell(text)
        widths = font.widths
        spare = end - start
        for index in letters:
            spare -= widths[index] * scale
        while spare < 0 and letters:
            spare += widths[letters.pop()] * scale
        before = spare if style & RIGHT else spare + 1 >> 1 if style & CENTRE else 0
        start += before
        if not paper:
            x = start
            end -= spare - before
        inked = x << 10 | end if x < end else 0
        if old:
            x, end = (min(x, old >> 10), max(end, old & 1023)) if inked else (old >> 10, old & 1023)
        if end - x & 1:  # a colour screen paints an odd width twice
            if x > box_start:
                x -= 1
            elif end < box_start + width:
                end += 1
        panel = self._panel
        if x < end:
            for left, top in panel.parts(x, y, end - x, height, paper if paper or old else BARE):
                font.stamp(panel, letters, left + start - x, top, ink, scale)
        return inked

    def picture(self, x: int, y: int, width: int, height: int, sheet: Sheet, style: int) -> None:
        for left, top in self._panel.parts(x, y, width, height, FELT):
            sheet.stamp(self._panel, (style >> 8,), left, top, style & INK, height // sheet.height)

    def meter(self, x: int, y: int, width: int, height: int, filled: int, ink: int) -> None:
        """On one bit the empty part is a thin line."""
        fill = self._panel.fill
        upright = height > width
        length, thickness = (height, width) if upright else (width, height)
        parts = [(0, filled, 0, thickness, ink), (filled, length - filled, 0, thickness, SHADE)]
        if not self._colour:
            parts.append((filled, length - filled, thickness >> 1, 1, WHITE))
        for start, span, inset, across, shade in parts:
            if span and upright:
                fill(x + inset, y + height - start - span, across, span, shade)
            elif span:
                fill(x + start, y + inset, span, across, shade)

    def card(self, x: int, y: int, width: int, height: int, card: int, style: int) -> None:
        """Bits 8 and up of `style` say how many eighths of its width it has lost by turning."""
        panel = self._panel
        unit = self._unit
        rank = card % 13
        suit = card // 13 & 3
        paper = edge = CREAM if rank > 9 else WHITE
        ink = RED if self._colour and 0 < suit < 3 else BLACK
        if style & DARK or card < 0 and not style & BACK:
            paper = SHADE
            edge = GREY
            ink = PINK if ink == RED else GREY
        elif style & BACK:
            paper = BLUE if self._colour else BLACK
            edge = WHITE
        elif style & HINT:
            edge = GOLD
        inset = (width - 2) * (style >> 8) >> 4
        for left, top in panel.parts(x, y, width, height, FELT if inset else paper):
            right = left + width - inset
            bottom = top + height
            left += inset
            if inset:
                panel.rectangle(panel.tile, left, top, right, bottom, panel.values[paper])
            if edge != paper:
                self._frame(left, top, right, bottom, unit + (edge == GOLD) * unit, edge)
            for column in (left, right - unit):
                panel.rectangle(panel.tile, column, top, column + unit, top + unit, panel.values[FELT])
                panel.rectangle(panel.tile, column, bottom - unit, column + unit, bottom, panel.values[FELT])
            if right - left < self._suits.height + 4:
                continue
            if style & BACK:
                self._plaid(left, top, right, bottom, GREY if style & DARK else SKY)
            elif card >= 0:
                if style & HINT and not self._colour:
                    self._frame(left + 1, top + 1, right - 1, bottom - 1, 1, BLACK)
                    if width > 2 * self._suits.height:
                        self.font.stamp(panel, (self.font.index("✓"),), left + 2, bottom - 18, BLACK, 2)
                self._print(left, top, right, bottom, rank, suit, ink)

    def _print(self, left: int, top: int, right: int, bottom: int, rank: int, suit: int, ink: int) -> None:
        panel = self._panel
        unit = self._unit
        ranks = self._ranks
        side = self._suits.height
        rank_x = left + right - ranks.widths[rank] >> 1
        suit_x = left + right - side >> 1
        top += 2 * unit if bottom - top > ranks.height + side + 4 * unit else unit
        if right - left > 2 * side - 4:
            rank_x = left + 3 * unit
            suit_x = right - side - 2 * unit
            court_x = right - (self._courts.widths[0] + 2) * unit
            if rank > 9 and court_x >= rank_x + ranks.widths[rank] and ink in (RED, BLACK):
                self._courts.stamp(panel, (rank - 10,), court_x, top + unit, ink, unit)
        ranks.stamp(panel, (rank,), rank_x, top, ink)
        self._suits.stamp(panel, (suit,), suit_x, bottom - side - 2 * unit, ink)

    def _plaid(self, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        panel = self._panel
        unit = self._unit
        pitch = 4 * unit
        left += (right - left - unit) % pitch + pitch >> 1
        top += (bottom - top - unit) % pitch + pitch >> 1
        columns = range(left, right - 2 * unit, pitch)
        rows = range(top, bottom - 2 * unit, pitch)
        for x in columns:
            panel.rectangle(panel.tile, x, top, x + unit, rows[-1] + unit, panel.values[ink])
        for y in rows:
            panel.rectangle(panel.tile, left, y, columns[-1] + unit, y + unit, panel.values[ink])

    def _frame(self, left: int, top: int, right: int, bottom: int, line: int, ink: int) -> None:
        panel = self._panel
        line = min(line, right - left)
        for x, y in ((left, top), (right - line, bottom - line)):
            panel.rectangle(panel.tile, left, y, right, y + line, panel.values[ink])
            panel.rectangle(panel.tile, x, top, x + line, bottom, panel.values[ink])
