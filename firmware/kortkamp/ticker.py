"""The board's own time, without the wrap that `ticks_ms` has 65 s after power-on, and without its leaps."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable

_TICKS_MASK = const(0x1FFFFFFF)
# A SAMD51 adds this much if an interrupt reads its clock in the middle of another reading.
_LEAP_MS = const(262_144_000)
_LONGEST_STEP_MS = const(3_600_000)

# Pieces of work that touch no part, so that only the firmware can tell a simulator of them.
PRESSING = const(0)
SUBMITTING = const(1)
POLLING = const(2)
SENDING = const(3)
FOLLOWING = const(4)
SERVING = const(5)
GLOWING = const(6)
RELEASING = const(7)


class Ticker:
    def __init__(self, ticks_ms: Callable[[], int], eighths: Callable[[], int]) -> None:
        self._ticks_ms = ticks_ms
        self._eighths = eighths
        self._ticks = ticks_ms()
        self.now = 0  # milliseconds since the start, as of the last update()
        if FROM_SOURCE:
            self.spend: Callable[[int], None] = lambda _: None  # a simulator lets such a piece's time pass

    def update(self) -> int:
        ticks = self._ticks_ms()
        elapsed = (ticks - self._ticks & _TICKS_MASK) % _LEAP_MS
        if elapsed < _LONGEST_STEP_MS:  # or the clock has slipped in some other way
            self.now += elapsed
        self._ticks = ticks
        return self.now

    def when(self, stamp: int) -> int:
        """A key event's timestamp, which may be a little later than `now`, on this scale."""
        ahead = (stamp - self._ticks + 0x10000000 & _TICKS_MASK) - 0x10000000
        ahead = (ahead + _LONGEST_STEP_MS) % _LEAP_MS - _LONGEST_STEP_MS
        return self.now + ahead if ahead < _LONGEST_STEP_MS else self.now

    def ms_past(self) -> int:
        """How long this step has taken so far."""
        return self._ticks_ms() - self._ticks & _TICKS_MASK

    def eighths_past(self) -> int:
        """How far this very moment lies past `now`. Slow, and it allocates."""
        return (self._eighths() - ((self._ticks & 0x1FFFFF) << 3) + 0x800000 & 0xFFFFFF) - 0x800000
