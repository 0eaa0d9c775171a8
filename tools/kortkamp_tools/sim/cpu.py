"""A simulated board's processor: where it stands in time, and its own idea of the time."""

import math
from typing import ClassVar

_FIRST_TICKS_MS = 0x1FFF0000
_TICKS_PER_MS = 1.024


class Cpu:
    # Whose firmware is running, so that drawing calls know whom to charge.
    running: ClassVar["Cpu"]

    def __init__(self, powered_at: float, ppm: float, speed: float = 1.0) -> None:
        self.speed = speed
        self.time = powered_at  # world milliseconds, moved on by the work that it does
        self._powered_at = powered_at
        self._rate = (1 + ppm / 1e6) * _TICKS_PER_MS

    def drift(self, ppm: float) -> None:
        """Let the clock be this far out from now on, with no step."""
        rate = (1 + ppm / 1e6) * _TICKS_PER_MS
        self._powered_at = self.time - (self.time - self._powered_at) * self._rate / rate
        self._rate = rate

    def work(self, cost_ms: float) -> None:
        """Spend a `Cost`. Time on a bus or a wire is the same on any processor: add that to `time`."""
        self.time += cost_ms / self.speed

    def tick_at(self, time: float) -> int:
        """The count of the 1024 Hz clock that scans the keys and gives `ticks_ms`."""
        return math.floor((time - self._powered_at) * self._rate + 1e-6)

    def time_of(self, tick: int) -> float:
        return self._powered_at + tick / self._rate

    @staticmethod
    def stamp(tick: int) -> int:
        return (tick * 1000 // 1024 + _FIRST_TICKS_MS) % 2**29

    def ticks_ms(self) -> int:
        return self.stamp(self.tick_at(self.time))

    def eighths(self) -> int:
        local_ms = (self.time - self._powered_at) * self._rate / _TICKS_PER_MS
        return (math.floor(local_ms * 8) + _FIRST_TICKS_MS * 8) % 2**24

    def time_after(self, time: float, wait_ms: int) -> float:
        """When `ticks_ms` has gone `wait_ms` past its value at `time`."""
        return self.time_of(-(-(self.tick_at(time) * 1000 // 1024 + wait_ms) * 1024 // 1000))


Cpu.running = Cpu(0, 0)
