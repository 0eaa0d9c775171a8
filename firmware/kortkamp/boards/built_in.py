"""The PyBadge's display as CircuitPython made it, for the versions that cannot make it a second time.

On a SAMD51, 10.1.0 to 10.1.3 leave the clock pin of a released display claimed until the chip is reset.
"""

from __future__ import annotations

import time

import board
import microcontroller
import supervisor

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from busdisplay import BusDisplay

_LENGTH = const(0x7F)


def display(init_sequence: bytes) -> BusDisplay:
    """Resets the controller and sends it BusDisplay's kind of sequence, with a wait for every command."""
    found: BusDisplay = board.DISPLAY  # type: ignore[attr-defined]
    if not hasattr(found, "refresh"):  # a released display is an empty object
        # If it is gone even after a reset, then boot.py releases it, and resets would never end.
        if supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
            microcontroller.reset()
        raise RuntimeError("the display was released; install CircuitPython 10.1.4 or newer")
    found.auto_refresh = False
    found.rotation = 0
    found.bus.reset()
    while init_sequence:
        end = 2 + (init_sequence[1] & _LENGTH)
        found.bus.send(init_sequence[0], init_sequence[2:end])
        time.sleep(init_sequence[end] / 1000)
        init_sequence = init_sequence[end + 1 :]
    found.brightness = 1.0
    return found
