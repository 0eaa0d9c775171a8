"""Sends a one-bit canvas straight to an SH1106, on a chip that has `bitops`.

displayio works a dot at a time, and takes several times as long over a card as the whole screen takes here.
"""

from __future__ import annotations

from bitops import bit_transpose

from kortkamp import TYPE_CHECKING, const
from kortkamp.boards.sh1106 import UNSEEN_COLUMNS

if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from displayio import Bitmap

_SET_PAGE = const(0xB0)
_SET_COLUMN_HIGH = const(0x10)  # the low half's command is the half itself


class Pages:
    """A page is eight rows, sent as a byte per column."""

    def __init__(self, display: BusDisplay) -> None:
        self._send = display.bus.send
        self._page = bytearray(display.width)

    def send_rows(self, canvas: Bitmap, top: int, bottom: int) -> None:
        send = self._send
        page = self._page
        size = len(page)
        dots = memoryview(canvas)  # type: ignore[arg-type]
        for number in range(top >> 3, bottom + 7 >> 3):
            bit_transpose(dots[number * size : (number + 1) * size], page)
            send(_SET_PAGE | number, b"")
            send(_SET_COLUMN_HIGH, b"")
            send(UNSEEN_COLUMNS, page)
