"""Adafruit PyBadge. The link leaves by the D3 socket and comes in by D2, or is on the Feather header."""

from __future__ import annotations

import sys

from kortkamp import TYPE_CHECKING
from kortkamp.boards.description import Board, Key, Panel, Pixels, Power, Speaker, Target

if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from kortkamp.boards.parts import Parts

BOARD = Board(
    name="pybadge",
    targets=(
        Target(
            "pybadge",
            "PyBadge",
            "SAMD51",
            (0x239A, 0x8034),
            "PyBadge|SAMD51J19A-Arcade-D51",
            "switch it on and double-tap reset",
        ),
    ),
    panel=Panel(
        160,
        128,
        16,
        "ST7735R",
        {
            "clock": "TFT_SCK",
            "data": "TFT_MOSI",
            "select": "TFT_CS",
            "command": "TFT_DC",
            "reset": "TFT_RST",
            "backlight": "TFT_LITE",
        },
    ),
    keys=tuple(Key(role) for role in ("b", "a", "start", "select", "right", "down", "up", "left")),
    shift_register=("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH"),
    link=("D3", "D2"),
    header_link=("TX", "RX"),
    pixels=Pixels("NEOPIXEL", 5, cap_ma=100),
    speaker=Speaker("SPEAKER", enable="SPEAKER_ENABLE", dac=True),
    # Estimates for one lithium cell. Below about 3.4 V the converter's reference sinks with it.
    power=Power("A6", 2, (3500, 3620, 3750, 3900, 4500)),
)

# The values with which CircuitPython starts this panel: frame rates, line inversion, power and gamma.
_TUNING = (
    b"\xb1\x01\x2c\x2d",
    b"\xb2\x01\x2c\x2d",
    b"\xb3\x01\x2c\x2d\x01\x2c\x2d",
    b"\xb4\x07",
    b"\xc0\xa2\x02\x84",
    b"\xc1\xc5",
    b"\xc2\x0a\x00",
    b"\xc3\x8a\x2a",
    b"\xc4\x8a\xee",
    b"\xc5\x0e",
    b"\xe0\x02\x1c\x07\x12\x37\x32\x29\x2d\x29\x25\x2b\x39\x00\x01\x03\x10",
    b"\xe1\x03\x1d\x07\x06\x2e\x2c\x29\x2d\x2e\x2e\x37\x3f\x00\x00\x02\x10",
)


def screen(config: dict[str, str]) -> BusDisplay:
    from kortkamp.boards import st77xx

    layout = st77xx.SWAP_AXES | st77xx.FLIP_ROWS
    if (10, 1, 0) <= sys.implementation.version[:3] <= (10, 1, 3):
        from kortkamp.boards.built_in import display

        return display(st77xx.init_sequence(layout, False, _TUNING))
    return st77xx.display(BOARD.panel, layout, False, tuning=_TUNING)


def make(config: dict[str, str]) -> Parts:
    from kortkamp.boards import common, st77xx_blocks

    parts = common.connect(BOARD, screen(config), config)
    parts.send_block = st77xx_blocks.sender(parts.display)
    return parts
