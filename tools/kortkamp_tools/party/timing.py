"""A phone's clock and its Wi-Fi, as the laptop measures them."""

import math
from collections import deque
from typing import NamedTuple

# A ring's frames can tell of promises up to 254 ms apart.
MOST_LAG_MS = 180
_SPARE_MS = 6
_FIRST_LAG_MS = 60
_COVERED = 0.98
_SAMPLES = 200
_ENOUGH = 20
_PING_MS, _FIRST_PINGS_MS = 100, 25
_OLDEST_TOUCH_MS = 50  # when the page hears of it. Some browsers stamp touches by another clock.
_WIDENED_MS = 60_000


class Dated(NamedTuple):
    time: float
    late_ms: float  # how much of its lead the Wi-Fi has cost it


class Timing:
    """Each ping gives two differences of clocks: on the way out, and on the way back."""

    def __init__(self) -> None:
        self._out: deque[float] = deque(maxlen=_SAMPLES)
        self._back: deque[float] = deque(maxlen=_SAMPLES)
        self._offset: float | None = None  # the laptop's clock less the phone's
        self._needed_ms: float = _FIRST_LAG_MS
        self._widened_ms = self._widened_until = 0.0  # after a press that came too late
        self._latest_pong = -math.inf  # by the phone's clock

    def note(self, sent: float, phone_time: float, received: float) -> None:
        self._latest_pong = phone_time
        self._out.append(phone_time - sent)
        self._back.append(received - phone_time)
        # The best trip each way has had no jitter, and the two are taken to be equally long.
        self._offset = (min(self._back) - min(self._out)) / 2
        if len(self._back) >= _ENOUGH:
            slowest = sorted(self._back)[int(_COVERED * len(self._back))]
            self._needed_ms = slowest - self._offset + _SPARE_MS
        if received > self._widened_until:
            self._widened_ms = 0

    def ping_ms(self) -> int:
        return _PING_MS if len(self._back) > _SAMPLES // 2 else _FIRST_PINGS_MS

    @property
    def lag_ms(self) -> int:
        """How long the table waits for this phone's presses."""
        return math.ceil(min(max(_SPARE_MS, self._needed_ms, self._widened_ms), MOST_LAG_MS))

    @property
    def fair(self) -> bool:
        return self._needed_ms <= MOST_LAG_MS

    def date(self, touched: float, sent: float, now: float) -> Dated:
        """When a press was made, within the lag. The phone's clock gave `touched` and `sent`."""
        if self._offset is None or sent < self._latest_pong:  # messages never overtake each other
            return Dated(now, 0)
        believed = touched if 0 <= sent - touched <= _OLDEST_TOUCH_MS else sent
        time = min(now, believed + self._offset)
        earliest = now - self.lag_ms
        if time >= earliest:
            return Dated(time, 0)
        self._widened_ms = now - time + _SPARE_MS
        self._widened_until = now + _WIDENED_MS
        return Dated(earliest, earliest - time)
