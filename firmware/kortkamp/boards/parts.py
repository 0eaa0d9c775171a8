"""The hardware that the app is handed, by a board file or by the simulator."""

from __future__ import annotations

import time

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from analogio import AnalogIn
    from busdisplay import BusDisplay
    from busio import UART
    from digitalio import DigitalInOut
    from displayio import Bitmap
    from keypad import Event, EventQueue
    from neopixel import NeoPixel
    from nvm import ByteArray
    from rotaryio import IncrementalEncoder
    from supervisor import Runtime

    from kortkamp.boards.description import Board

    # The canvas, the first row to send, and the one after the last.
    SendRows = Callable[[Bitmap, int, int], None]
    # An area's x, y, width and height, and at least its number of dots: RGB565, with the high byte first.
    SendBlock = Callable[[int, int, int, int, Bitmap], None]

    class Speaker(Protocol):
        def tone(self, hertz: int, volume: int) -> None:
            """Sound until the next call, without blocking. Volume is 1 to 4; 0 Hz is silence."""


def eighths() -> int:
    # ticks_ms starts 65,536 ms before its wrap; monotonic_ns reads the same counter from 0.
    return (time.monotonic_ns() // 125000 - 524288) & 0xFFFFFF


class Silence:
    """The speaker of a board that has none."""

    def tone(self, hertz: int, volume: int) -> None:
        pass


class Parts:
    kind: str  # the board's name
    board: Board
    uid: bytes
    entropy: int  # differs at every start
    ticks_ms: Callable[[], int]  # the clock that stamps key events; wraps at 2**29
    eighths: Callable[[], int]  # the same clock in eighths of a millisecond, modulo 2**24
    keys: EventQueue
    event: Event  # filled by keys.get_into()
    knob: IncrementalEncoder | None  # clockwise counts down
    uart: UART
    display: BusDisplay
    send_rows: SendRows | None = None  # a quicker way to it than its refresh()
    send_block: SendBlock | None = None  # the same for a colour display
    pixels: NeoPixel | None
    speaker: Speaker
    nvm: ByteArray
    nvm_erases = False  # whether every write erases all of it, even one into blank bytes
    battery: AnalogIn | None = None  # on the pin of the description's `power`
    switch_off: DigitalInOut | None = None
    runtime: Runtime  # a board with a battery asks it whether a laptop feeds it
