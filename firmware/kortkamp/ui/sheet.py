"""A strip of one-bit pictures, each named by a character."""

from __future__ import annotations

from array import array

from bitmaptools import blit, fill_region, readinto
from displayio import Bitmap

from kortkamp import TYPE_CHECKING
from kortkamp.ui.files import path
from kortkamp.ui.style import SIZES

if TYPE_CHECKING:
    from typing import BinaryIO


def _open(name: str, size: int) -> BinaryIO:
    try:
        return open(path(name, "art/%s." + SIZES[size][0] + ".bin"), "rb")
    except OSError:
        if not size:
            raise
        return _open(name, size - 1)


class Sheet:
    def __init__(self, name: str, size: int = 0) -> None:
        """The largest drawing that is no larger than `size`."""
        with _open(name, size) as file:
            self.names = file.readline().decode("utf-8")[:-1]
            self.height = file.read(1)[0]
            self.widths = file.read(len(self.names))
            self._lefts = array("H", [0])
            for width in self.widths:
                self._lefts.append(self._lefts[-1] + width)
            # The lower half is the upper inverted, since a blit can only copy the values 0 and 1.
            self._bitmap = Bitmap(self._lefts[-1], 2 * self.height, 2)
            readinto(self._bitmap, file, 1, reverse_pixels_in_element=True)

    def index(self, name: str) -> int:
        index = self.names.find(name)
        return index if index >= 0 else self.names.find("?")

    def measure(self, text: str) -> int:
        width = 0
        for letter in text:
            width += self.widths[self.index(letter)]
        return width

    def stamp(self, canvas: Bitmap, index: int, x: int, y: int, ink: int, paper: int) -> None:
        """Draw on an area that is already `paper`. One of the two colours must be 0 or 1."""
        left = self._lefts[index]
        right = self._lefts[index + 1]
        height = self.height
        copied = ink
        if ink > 1:
            fill_region(canvas, x, y, x + right - left, y + height, ink)
            copied = paper
        top = height if (copied == ink) == (copied == 0) else 0
        blit(
            canvas,
            self._bitmap,
            x,
            y,
            x1=left,
            y1=top,
            x2=right,
            y2=top + height,
            skip_source_index=1 - copied,
        )

    def stamp_double(self, canvas: Bitmap, index: int, x: int, y: int, ink: int) -> None:
        bitmap = self._bitmap
        stride = bitmap.width
        for column in range(self._lefts[index], self._lefts[index + 1]):
            top = y
            for at in range(column, self.height * stride, stride):
                if bitmap[at]:
                    fill_region(canvas, x, top, x + 2, top + 2, ink)
                top += 2
            x += 2

    def get_glyph(self, codepoint: int) -> Sheet:
        """For adafruit_display_text, which reads only `shift_x`. Some PyBadge builds lack `fontio`."""
        self.shift_x = self.widths[self.index(chr(codepoint))]
        return self
