"""A 128x64 OLED on SPI with an SH1106 controller."""

from __future__ import annotations

from busdisplay import BusDisplay

from kortkamp import TYPE_CHECKING, const
from kortkamp.boards import panel_bus

if TYPE_CHECKING:
    from kortkamp.boards.description import Panel

_CONTRAST = const(0x81)
UNSEEN_COLUMNS = const(2)
_WAIT = const(0x80)  # added to a command's length: a wait in ms follows it. With none, BusDisplay waits 10.

# The values with which CircuitPython starts the MacroPad's panel.
_SET_UP = (
    b"\xd5\x80"  # the clock
    b"\xa8\x3f"  # 64 rows
    b"\xad\x8b"  # its own voltage converter on
    b"\xa1\xc8"  # columns and rows run backwards
    b"\xda\x12"  # rows alternate between its two sides
    b"\xd9\x1f"  # charging times
    b"\xdb\x20"  # the voltage of an unselected row
    b"\x33"  # 9 V for the dots
    b"\xaf"  # on
)


def display(panel: Panel) -> BusDisplay:
    # This controller takes arguments as commands too, so all can go as one.
    sequence = _SET_UP[:1] + bytes((_WAIT | len(_SET_UP) - 1,)) + _SET_UP[1:] + b"\0"
    return BusDisplay(
        panel_bus.take(panel, baudrate=10_000_000),
        sequence,
        width=panel.width,
        height=panel.height,
        colstart=UNSEEN_COLUMNS,
        rowstart=0,
        auto_refresh=False,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        brightness_command=_CONTRAST,
        single_byte_bounds=True,
        data_as_commands=True,
        SH1107_addressing=True,
    )
