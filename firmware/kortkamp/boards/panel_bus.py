"""The wires to a display, taken over afresh.

A display outlives the program that set it up, even a built-in one, and may have been left dark, inverted,
turned or released. So the game trusts none of it: it resets the controller and starts again.
"""

from __future__ import annotations

import board
import busio
import displayio
from fourwire import FourWire

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.boards.description import Panel

_opened: list[busio.SPI] = []


def take(panel: Panel, **options: int) -> FourWire:
    """`options` go to FourWire."""
    displayio.release_displays()
    if _opened:  # by a start that failed; releasing a display frees only an earlier program's SPI
        _opened.pop().deinit()
    pins = {job: getattr(board, name) for job, name in panel.pins.items()}
    if pins["clock"] is getattr(board, "SCK", None):
        board.SPI().deinit()  # the shared bus, which an earlier display may have kept open
    _opened.append(busio.SPI(pins["clock"], MOSI=pins["data"]))
    return FourWire(
        _opened[0], command=pins["command"], chip_select=pins["select"], reset=pins["reset"], **options
    )
