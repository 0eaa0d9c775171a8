"""Simulated keys, knob, speaker, NeoPixels and nvm."""

import importlib
import math
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from kortkamp.keyboard import SETTLED_MS, TAP
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.flash_memory import RP_FLASH, Flash, Write
from kortkamp_tools.sim.graphics import module
from kortkamp_tools.sim.models import Cost

_QUEUE_EVENTS = 64
_FIRST_TAP = 100  # above every key, so that a key of the same scan comes first

Colour = tuple[int, int, int]


class Keys:
    """keypad's event queue. Scanning goes on while the firmware is busy, as it does in an interrupt."""

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu
        self._scans: list[tuple[int, int, bool]] = []
        self._queue: list[tuple[int, int, bool]] = []
        self._latest: dict[int, tuple[int, bool]] = {}
        self._taps: dict[int, tuple[str, object]] = {}
        self._tap_numbers = count(_FIRST_TAP)
        self.overflowed = False
        self.scanned_at = 0.0  # the event that was read last

    def change(self, time: float, key: int, pressed: bool, rebounds: Sequence[float] = ()) -> None:
        """A finger moves a contact at `time`. It flips back and forth at the `rebounds`, in ms after that.

        A change that comes sooner after the last than a finger could is put off, so that none is lost.
        """
        last_tick, level = self._latest.get(key, (0, False))
        if pressed == level:
            return
        cpu = self._cpu
        time = max(time, cpu.time_of(last_tick + (SETTLED_MS if pressed else 0)))
        settled = cpu.tick_at(time + max(rebounds, default=0)) + 1
        for tick in range(cpu.tick_at(time) + 1, settled + 1):
            flips = bisect_right(rebounds, cpu.time_of(tick) - time) if tick < settled else 0
            if level != (pressed == (flips % 2 == 0)):
                level = not level
                heappush(self._scans, (tick, key, level))
        self._latest[key] = (settled, pressed)

    def tap(self, time: float, action: str, value: object) -> None:
        """A finger or a mouse does one of the screen's actions. It is stamped and queued like a key."""
        number = next(self._tap_numbers)
        self._taps[number] = (action, value)
        heappush(self._scans, (self._cpu.tick_at(time) + 1, number, True))

    def next_event(self) -> float:
        return self._cpu.time_of(self._scans[0][0]) if self._scans else math.inf

    def _scan_is_due(self) -> bool:
        return bool(self._scans) and self._scans[0][0] <= self._cpu.tick_at(self._cpu.time)

    def __bool__(self) -> bool:
        """Whether an event is waiting."""
        return bool(self._queue) or self._scan_is_due()

    def get_into(self, event: SimpleNamespace) -> bool:
        while self._scan_is_due():
            scan = heappop(self._scans)
            if len(self._queue) < _QUEUE_EVENTS:
                self._queue.append(scan)
            else:
                self.overflowed = True
        if not self._queue:
            return False
        tick, event.key_number, event.pressed = self._queue.pop(0)
        if event.key_number >= _FIRST_TAP:
            event.key_number, event.tap = TAP, self._taps.pop(event.key_number)
        event.timestamp = Cpu.stamp(tick)
        self.scanned_at = self._cpu.time_of(tick)
        return True

    def clear(self) -> None:
        self._queue.clear()
        self.overflowed = False


class Speaker:
    hertz = 0
    volume = 0

    def tone(self, hertz: int, volume: int) -> None:
        self.hertz = hertz
        self.volume = volume


class Nvm(bytearray):
    """Outlives its board's restarts."""

    def __init__(self, flash: Flash = RP_FLASH) -> None:
        super().__init__(b"\xff" * flash.size)
        self.flash = flash
        self.writes = self.erases = 0
        self.listeners: list[Callable[[Write], None]] = []
        # The firmware runs ahead of the world's time, so a cut can fall in any write of its latest step.
        self._latest: deque[Write] = deque(maxlen=6)

    def preset(self, data: bytes) -> None:
        """All that it held before the run began, so it takes no time and is no write."""
        super().__setitem__(slice(None), data.ljust(len(self), b"\xff"))
        self._latest.clear()

    def __setitem__(self, where: Any, data: Any) -> None:  # noqa: ANN401
        first, stop, _ = where.indices(len(self))
        if stop - first != len(data):
            raise ValueError("Slice and value different lengths.")
        cpu = Cpu.running
        cpu.work(Cost.NVM_WRITE)
        write = Write(self.flash, bytes(self), first, stop, cpu.time)
        super().__setitem__(where, data)
        self._latest.append(write)
        self.writes += 1
        self.erases += write.erases
        cpu.time = write.end
        for listener in self.listeners:
            listener(write)

    def cut_power(self, time: float, rng: Random) -> None:
        """Take back all that the chip had not done by `time`."""
        held = bytes(self)
        for write in reversed(self._latest):
            if time < write.end:
                held = write.cut_short(time, held, rng)
        self.preset(held)


@cache
def _neopixel() -> Any:  # noqa: ANN401
    """Adafruit's own library, with a callable for a pin."""
    stand_ins = (
        module("board"),
        module("microcontroller", Pin=object),
        module(
            "digitalio",
            DigitalInOut=lambda pin: SimpleNamespace(write=pin),
            Direction=SimpleNamespace(OUTPUT="output"),
        ),
        module("neopixel_write", neopixel_write=lambda pin, data: pin.write(data)),
    )
    with patch.dict(sys.modules, {made.__name__: made for made in stand_ins}):
        return importlib.import_module("neopixel")


def neopixels(count: int, on_show: Callable[[list[Colour]], None]) -> Any:  # noqa: ANN401
    def write(data: bytes) -> None:
        Cpu.running.time += count * Cost.PIXEL_OUT
        on_show(list(zip(data[1::3], data[::3], data[2::3], strict=True)))

    return _neopixel().NeoPixel(write, count, auto_write=False)
