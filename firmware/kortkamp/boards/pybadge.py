"""Adafruit PyBadge. The link leaves by the D3 socket and comes in by D2, or is on the Feather header."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.boards.description import Board, Key, Panel, Pixels, Speaker, Target

if TYPE_CHECKING:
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
)


def make(config: dict[str, str]) -> Parts:
    from kortkamp.boards import common

    return common.connect(BOARD, common.built_in_display(), config)
