"""A clock that a ring shares, in eighths of a millisecond since its session began.

Position 0 keeps the time and every other board follows the one before it. A stamp comes with how far
its sender has steered, so each board measures a clock that runs straight, and all of them learn at once.
A stamp can only be read late, so a line through the best of them is the truest. What lateness remains
adds up round the ring; position 0 measures the total, and each board adds back its share.
"""

from __future__ import annotations

from kortkamp import const

# No time is negative, even that of a press from just before the session.
_START_EIGHTHS = const(8000)
# The least time to learn a rate in. Errors add up round the ring, so each board makes it longer.
_SETTLE_MS = const(300)
_SETTLE_HOP_MS = const(100)
# Windows grow with the session's age, from the first length to the second.
_FIRST_WINDOW_MS = const(20)
_WINDOW_MS = const(400)
_POINTS = const(9)
_YOUNG_MS = const(1000)  # so long, the line may rest on the stamps of a board that was busy loading
# Doubt, in eighths, is twice a window's distance from the line. It can at most halve or double at a time.
_FIRST_DOUBT = const(256)
_STEADY_DOUBT = const(8)
_LEAST_DOUBT = const(2)
# Rate is eighths per ms, shifted left by 14. The limit is 5%: a board with no crystal can be 2% out.
_RATE_LIMIT = const(6553)
# A lap may take this long, beside its bytes' time on the wires: 2.5 ms a board and 4 ms more.
# No clock can see which wire the excess is on, so one board may gain that much in every race.
FAIR_HOP_EIGHTHS = const(20)
FAIR_SPARE_EIGHTHS = const(32)
_SLOW_MS = const(2000)
_PATIENCE_MS = const(8000)

# Bits of `state`.
IN_STEP = const(1)  # every board of the ring has been steady
GAVE_UP = const(2)  # not so, after _PATIENCE_MS
SLOW = const(4)  # laps have taken too long for fair races, for some seconds


def nearest(low_bits: int, reference: int) -> int:
    """The number nearest `reference` that ends in these 16 bits."""
    return reference + ((low_bits - reference + 0x8000) & 0xFFFF) - 0x8000


class SharedClock:
    def __init__(self, now_ms: int, size: int, position: int) -> None:
        self.start_ms = self._anchor_ms = self._window_ms = self._slow_confirmed_ms = now_ms
        self._size = size
        self._position = position
        self._anchor = _START_EIGHTHS
        self.rate = self.lap_error = self._lateness_share = self.state = 0
        self.laps = 0  # position 0 adds one, and a board that is not steady makes it 0
        # Points are a local time, and the lead that the neighbour's own clock seemed to have then.
        self._points: list[tuple[int, int]] = []  # the best of each of the latest windows
        self._best: tuple[int, int] | None = None
        self._base = (now_ms, 0)  # the line goes through this
        self._slope = 0
        self._doubt = _FIRST_DOUBT

    def keep_pace(self, earlier: SharedClock) -> None:
        """Start from the rate that the last session on this ring had found."""
        if (earlier._size, earlier._position) == (self._size, self._position):
            self._slope = earlier._slope

    def followed(self, local_ms: int) -> int:
        """The time as passed down the ring, before this board's share of the lateness."""
        elapsed = local_ms - self._anchor_ms
        return self._anchor + (elapsed << 3) + (elapsed * self.rate + 0x2000 >> 14)

    def at(self, local_ms: int) -> int:
        return self.followed(local_ms) + self._lateness_share

    def steered(self, local_ms: int) -> int:
        """How far followed() is ahead of this board's own clock, in 16 bits."""
        return self.followed(local_ms) - ((local_ms & 0x1FFF) << 3) & 0xFFFF

    def sample(self, now_ms: int, ahead: int, lap_error: int, steered: int, rate: int, laps: int) -> None:
        """Take in that the board before this one seemed `ahead` eighths ahead of followed().

        The rest are that board's own figures.
        """
        age = now_ms - self.start_ms
        point = (now_ms, nearest(ahead + self.steered(now_ms) - steered, self._base[1]))
        best = self._best
        if not best or self._above_line(point) > self._above_line(best):
            self._best = best = point
        if now_ms - self._window_ms >= min(_FIRST_WINDOW_MS + (age >> 3), _WINDOW_MS) or not self._points:
            self._window_ms = now_ms
            self._best = None
            self._fit(best)
        early = self._above_line(point)  # mostly below 0
        ahead -= early + (early * rate + 0x10000 >> 17)
        if self._position:
            self._anchor = self.followed(now_ms) + ahead
            self._anchor_ms = now_ms
            self.rate = max(-_RATE_LIMIT, min(_RATE_LIMIT, rate + self._slope + (rate * self._slope >> 17)))
            self._lateness_share = (lap_error * self._position + self._size // 2) // self._size
        else:
            lap_error = max(0, min(255, -ahead))
            laps += laps < 3
        self.lap_error = lap_error
        if self._doubt > _STEADY_DOUBT or age < _SETTLE_MS + _SETTLE_HOP_MS * self._size:
            laps = 0
        self.laps = laps
        state = self.state
        if (lap_error > FAIR_HOP_EIGHTHS * self._size + FAIR_SPARE_EIGHTHS) == (state >= SLOW):
            self._slow_confirmed_ms = now_ms
        elif now_ms - self._slow_confirmed_ms >= _SLOW_MS:
            self._slow_confirmed_ms = now_ms
            state ^= SLOW
        if laps > 1:
            state = state & SLOW | IN_STEP
        elif age > _PATIENCE_MS and not state & IN_STEP:
            state |= GAVE_UP
        self.state = state

    def _above_line(self, point: tuple[int, int]) -> int:
        base = self._base
        return point[1] - base[1] - ((point[0] - base[0]) * self._slope + 0x2000 >> 14)

    def _fit(self, point: tuple[int, int]) -> None:
        error = self._above_line(point)
        doubt = self._doubt
        self._doubt = max(_LEAST_DOUBT, doubt >> 1, 2 * min(doubt, abs(error)))
        if self.state & IN_STEP and point[0] - self.start_ms > _YOUNG_MS:
            # One odd window moves the line little. A busy board reads late, so a lag is believed least.
            point = (point[0], point[1] - error + max(-doubt >> 2, min(doubt, error)))
        points = self._points
        points.append(point)
        del points[:-_POINTS]
        # The line goes through the best of the latest third, and rests on the older half.
        self._base = base_ms, base = max(points[-len(points) // 3 :], key=self._above_line)
        if len(points) > 2:
            slope = _RATE_LIMIT
            for local_ms, lead in points[: len(points) + 1 >> 1]:
                slope = min(slope, (base - lead << 14) // max(1, base_ms - local_ms))
            self._slope = max(-_RATE_LIMIT, slope)
