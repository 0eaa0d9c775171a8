"""A colour display on SPI with an ST7735R or ST7789 controller, which take the same commands."""

from __future__ import annotations

import board
from busdisplay import BusDisplay

from kortkamp import TYPE_CHECKING, const
from kortkamp.boards import panel_bus

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.boards.description import Panel

# The bits of MADCTL. The panel turns the picture for nothing; displayio would pay for it on every dot.
FLIP_ROWS = const(0x80)
FLIP_COLUMNS = const(0x40)
SWAP_AXES = const(0x20)
BGR = const(0x08)

_NOTHING = const(0x00)
_SLEEP_OUT = const(0x11)
_INVERT_OFF = const(0x20)
_INVERT_ON = const(0x21)
_DISPLAY_ON = const(0x29)
_MADCTL = const(0x36)
_PIXEL_FORMAT = const(0x3A)
_RGB565 = const(0x05)

# The panel needs this long after its reset, and again after waking.
_SETTLE_MS = const(120)
# Added to a command's length: a wait in ms follows its data. With none, BusDisplay waits 10 ms.
_WAIT = const(0x80)


def display(
    panel: Panel,
    layout: int,
    inverted: bool,
    offset: tuple[int, int] = (0, 0),
    tuning: tuple[bytes, ...] = (),
    **backlight: Any,  # noqa: ANN401
) -> BusDisplay:
    """`tuning` has commands, each with its data, for a panel whose own power and gamma values will not do.

    `backlight` goes to BusDisplay, for one that the panel's pins do not describe.
    """
    if lamp := panel.pins.get("backlight"):
        backlight["backlight_pin"] = getattr(board, lamp)
    return BusDisplay(
        panel_bus.take(panel),
        init_sequence(layout, inverted, tuning),
        width=panel.width,
        height=panel.height,
        colstart=offset[0],
        rowstart=offset[1],
        auto_refresh=False,
        **backlight,
    )


def init_sequence(layout: int, inverted: bool, tuning: tuple[bytes, ...]) -> bytes:
    """For a panel that has just been reset, as a new FourWire does."""
    return (
        bytes((_NOTHING, _WAIT, _SETTLE_MS))
        + bytes((_SLEEP_OUT, _WAIT, _SETTLE_MS))
        + b"".join(bytes((row[0], _WAIT | len(row) - 1)) + row[1:] + b"\0" for row in tuning)
        + bytes((_PIXEL_FORMAT, _WAIT | 1, _RGB565, 0))
        + bytes((_MADCTL, _WAIT | 1, layout, 0))
        + bytes((_INVERT_ON if inverted else _INVERT_OFF, _WAIT, 0))
        + bytes((_DISPLAY_ON, _WAIT, 0))
    )
