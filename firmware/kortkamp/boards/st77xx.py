"""A colour display on SPI with an ST7735R or ST7789 controller, which take the same commands."""

from __future__ import annotations

import busio
import displayio
from busdisplay import BusDisplay
from fourwire import FourWire

from kortkamp import TYPE_CHECKING, const
from kortkamp.boards.common import pin

if TYPE_CHECKING:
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


def display(panel: Panel, layout: int, inverted: bool, offset: tuple[int, int] = (0, 0)) -> BusDisplay:
    # A display outlives a reload and would keep its pins.
    displayio.release_displays()
    pins = {job: pin(name) for job, name in panel.pins.items()}
    spi = busio.SPI(pins["clock"], MOSI=pins["data"])
    backlight = {"backlight_pin": pins["backlight"]} if "backlight" in pins else {}
    return BusDisplay(
        FourWire(spi, command=pins["command"], chip_select=pins["select"], reset=pins["reset"]),
        _init_sequence(layout, inverted),
        width=panel.width,
        height=panel.height,
        colstart=offset[0],
        rowstart=offset[1],
        auto_refresh=False,
        **backlight,  # type: ignore[arg-type]
    )


def _init_sequence(layout: int, inverted: bool) -> bytes:
    """FourWire has just reset the panel, whose own power and gamma values are left as they are."""
    return (
        bytes((_NOTHING, _WAIT, _SETTLE_MS))
        + bytes((_SLEEP_OUT, _WAIT, _SETTLE_MS))
        + bytes((_PIXEL_FORMAT, _WAIT | 1, _RGB565, 0))
        + bytes((_MADCTL, _WAIT | 1, layout, 0))
        + bytes((_INVERT_ON if inverted else _INVERT_OFF, _WAIT, 0))
        + bytes((_DISPLAY_ON, _WAIT, 0))
    )
