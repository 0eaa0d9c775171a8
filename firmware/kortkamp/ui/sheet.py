"""Pictures, each named by a character and made of rectangles. kortkamp_tools/art.py has the format."""

from __future__ import annotations

from array import array

from kortkamp import TYPE_CHECKING
from kortkamp.ui.files import path
from kortkamp.ui.style import SIZES

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

    from kortkamp.ui.panel import Panel


def _open(name: str, size: int) -> BinaryIO:
    try:
        return open(path(name, "art/%s." + SIZES[size][0] + ".bin"), "rb")
    except OSError:
        if not size:
            raise
        return _open(name, size - 1)


class Sheet:
    def __init__(self, name: str, size: int = 0, only: str = "", until: str = "") -> None:
        """The largest drawing that is no larger than `size`.

        With `only`, the other pictures are blank. So are the picture `until` and all after it.
        """
        with _open(name, size) as file:
            self.names = names = file.readline().decode("utf-8")[:-1]
            self.height = file.read(1)[0]
            self.widths = file.read(len(names))
            self._starts = starts = array("H", bytes(2) + file.read(2 * len(names)))
            kept = names.find(until) if until else len(names)
            for at in range(len(names)):
                starts[at + 1] = starts[at] + starts[at + 1] * (at < kept)
            first = file.tell()
            self._data = b"" if only else file.read(starts[-1])
            self._apart = {}  # by index: a screen's free heap may have no gap that holds them all
            for letter in only:
                if (at := names.find(letter)) >= 0:
                    file.seek(first + starts[at])
                    self._apart[at] = file.read(starts[at + 1] - starts[at])

    def index(self, name: str) -> int:
        index = self.names.find(name)
        return index if index >= 0 else self.names.find("?")

    def spell(self, text: str) -> list[int]:
        """Each letter's index in a font, which begins with ASCII. To look a letter up takes 0.1 ms."""
        letters = [code - 32 for code in text.encode() if code >> 6 != 2]  # by the first byte of each
        for at in range(len(letters)):
            if not 0 <= letters[at] < 95:
                letters[at] = self.index(text[at])
        return letters

    def measure(self, text: str) -> int:
        width = 0
        for index in self.spell(text):
            width += self.widths[index]
        return width

    def stamp(self, panel: Panel, indices: Iterable[int], x: int, y: int, ink: int, scale: int = 1) -> None:
        """Paint these side by side on the panel's tile, in `ink` where they have no colour of their own."""
        fill = panel.rectangle
        tile = panel.tile
        values = panel.values
        starts = self._starts
        data = self._data
        for index in indices:
            if not self._data:
                data = self._apart.get(index, b"")
                at, end = 0, len(data)
            else:
                at, end = starts[index], starts[index + 1]
            while at < end:
                value = values[data[at] or ink]
                last = at + 4 * data[at + 1]
                if scale == 1:  # cards and text, where time counts
                    for i in range(at + 2, last, 4):
                        fill(tile, x + data[i], y + data[i + 1], x + data[i + 2], y + data[i + 3], value)
                else:
                    for i in range(at + 2, last, 4):
                        left = x + data[i] * scale
                        top = y + data[i + 1] * scale
                        fill(tile, left, top, x + data[i + 2] * scale, y + data[i + 3] * scale, value)
                at = last + 2
            x += self.widths[index] * scale
