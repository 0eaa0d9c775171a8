"""A phone's clock and its Wi-Fi, as the laptop measures them. Nothing here is the phone's to choose."""

import math
from collections import deque

# A ring's frames can tell of promises up to 254 ms apart.
MOST_LAG_MS = 180
_SPARE_MS = 6
_FIRST_LAG_MS = 60
_COVERED = 0.98
_SAMPLES = 200
_ENOUGH = 20
_PING_MS, _FIRST_PINGS_MS = 100, 25


class Timing:
    """Each ping gives two differences of clocks: on the way out, and on the way back."""

    def __init__(self) -> None:
        self._out: deque[float] = deque(maxlen=_SAMPLES)
        self._back: deque[float] = deque(maxlen=_SAMPLES)
        self._offset: float | None = None  # the laptop's clock less the phone's
        self._needed_ms: float = _FIRST_LAG_MS

    def note(self, sent: float, phone_time: float, received: float) -> None:
        self._out.append(phone_time - sent)
        self._back.append(received - phone_time)
        # The best trip each way has had no jitter, and the two are taken to be equally long.
        self._offset = (min(self._back) - min(self._out)) / 2
        if len(self._back) >= _ENOUGH:
            slowest = sorted(self._back)[int(_COVERED * len(self._back))]
            self._needed_ms = slowest - self._offset + _SPARE_MS

    def ping_ms(self) -> int:
        return _PING_MS if len(self._back) > _SAMPLES // 2 else _FIRST_PINGS_MS

    @property
    def lag_ms(self) -> int:
        """How long the table waits for this phone's presses."""
        return math.ceil(max(_SPARE_MS, min(self._needed_ms, MOST_LAG_MS)))

    @property
    def fair(self) -> bool:
        return self._needed_ms <= MOST_LAG_MS

    def date(self, phone_time: float, now: float) -> float:
        """When a press was made, within the lag."""
        if self._offset is None:
            return now
        return max(now - self.lag_ms, min(now, phone_time + self._offset))
