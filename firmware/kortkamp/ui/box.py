"""A place on the screen, and what can be put in it."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui.style import GOLD, WHITE

if TYPE_CHECKING:
    from kortkamp.ui.renderer import Renderer
    from kortkamp.ui.sheet import Sheet


class Box:
    """A layout that has no room for something gives it a box of no width, which takes no text or fill."""

    def __init__(self, view: Renderer, x: int, y: int, width: int, height: int, align: int = 0) -> None:
        self._view = view
        self.x = x
        self.y = y
        self.width = width
        self.height = height
        self.align = align

    def text(self, text: str, style: int = WHITE) -> None:
        if self.width:
            view = self._view
            view.text(
                self.x, self.y + (self.height - view.line_height >> 1), self.width, text, style | self.align
            )

    def person(self, seat: int, label: str, style: int = WHITE) -> None:
        """The text that stands for whoever has this seat."""
        self._view.person(self, seat, label, style)

    def headline(self, text: str, ink: int = GOLD, scale: int = 2) -> None:
        """Large letters, centred."""
        if self.width:
            height = scale * self._view.line_height
            self._view.headline(self.x, self.y + (self.height - height >> 1), self.width, height, text, ink)

    def paragraph(self, text: str, style: int = WHITE) -> None:
        view = self._view
        for at, line in enumerate(self.wrap(text)):
            view.text(self.x, self.y + at * view.row, self.width, line, style | self.align)

    def card(self, card: int, style: int = 0, turned: int = 8) -> None:
        """A card below 0 is an empty place. It keeps a card's shape, however the box was stretched.

        A card that is being flipped shows only `turned` eighths of its width.
        """
        width = self.width
        height = self.height
        if height > 2 * width:
            height = 2 * width
        elif 7 * width > 6 * height:
            width = 6 * height // 7
        if self._view.colour:
            width &= -2  # which is quicker to send
        self._view.card(
            self.x + (self.width - width >> 1),
            self.y + (self.height - height >> 1),
            width,
            height,
            card,
            style | 8 - turned << 8,
        )

    def picture(self, sheet: Sheet, name: str, ink: int = WHITE, scale: int = 1) -> None:
        """Centred. A scale of 0 is the largest that fits."""
        index = sheet.index(name)
        scale = scale or max(1, min(self.width // sheet.widths[index], self.height // sheet.height))
        width = sheet.widths[index] * scale
        height = sheet.height * scale
        x = self.x + (self.width - width >> 1)
        self._view.picture(x, self.y + (self.height - height >> 1), width, height, sheet, index << 8 | ink)

    def meter(self, done: int, whole: int, ink: int = GOLD) -> None:
        """A progress bar, which fills upwards if the box is upright."""
        if self.width:
            filled = max(self.width, self.height) * max(0, min(done, whole)) // whole
            self._view.meter(self.x, self.y, self.width, self.height, filled, ink)

    def pips(self, done: int, whole: int, ink: int = GOLD) -> None:
        """Numbers, if there is no room for so many."""
        pips = "●" * done + "○" * (whole - done)
        pitch = self._view.line_height * 2 // 3
        self.text(pips if whole * pitch <= self.width else "%d/%d" % (done, whole), ink)

    def fill(self, ink: int) -> None:
        if self.width:
            self._view.box(self.x, self.y, self.width, self.height, ink)

    def wrap(self, text: str) -> list[str]:
        return self._view.wrap(text, self.width - 1)

    def room(self, text: str) -> int:
        """The dots that this text would leave over; negative if it is too long."""
        return self.width - self._view.font.measure(text)

    def fit(self, name: str, beside: str = "") -> str:
        """A name, shortened with a full stop if it must be to leave room for `beside`."""
        while len(name) > 2 and self.room(name + beside) < 0:
            name = name[:-2] + "."
        return name

    def moved(self, across: int, down: int) -> Box:
        return Box(self._view, self.x + across, self.y + down, self.width, self.height, self.align)

    def _part(self, left: int, width: int) -> Box:
        return Box(self._view, self.x + left, self.y, width, self.height, self.align)

    def split_right(self, sample: str) -> tuple[Box, Box]:
        """Two parts, of which the right one just holds this text on a bar."""
        rest = self.room(sample) - 1
        return self._part(0, rest), self._part(rest, self.width - rest)

    def columns(self, count: int, gap: int = 0) -> list[Box]:
        pitch = self.width // count
        return [self._part(at * pitch, pitch - gap) for at in range(count)]

    def rows(self) -> list[Box]:
        """As many lines of text as it holds."""
        view = self._view
        tops = range(self.y, self.y + self.height - view.line_height + 1, view.row)
        return [Box(view, self.x, top, self.width, view.line_height, self.align) for top in tops]
