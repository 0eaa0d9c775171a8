"""A clock that a ring shares, in eighths of a millisecond since its session began.

Position 0 keeps the time and every other board follows the one before it. A stamp can only be
read late, so the best of each window is the truest. What lateness remains adds up round the
ring; position 0 measures the total, and each board adds back its share.
"""

from __future__ import annotations

from kortkamp import const

# No time is negative, even that of a press from just before the session.
_START = const(8000)
SETTLE_MS = const(600)
_WINDOW_MS = const(400)
_GENTLEST = const(90)
_NO_SAMPLE = const(-0x10000)
# Rate is eighths per ms, shifted left by 14. The limit is 5%: a board with no crystal can be 2% out.
_RATE_LIMIT = const(6553)
# A lap may take this long, beside its bytes' time on the wires: 2.5 ms a board and 4 ms more.
# No clock can see which wire the excess is on, so one board may gain that much in every race.
FAIR_HOP_EIGHTHS = const(20)
FAIR_SPARE_EIGHTHS = const(32)
_SLOW_WINDOWS = const(5)


def nearest(low_bits: int, reference: int) -> int:
    """The number nearest `reference` that ends in these 16 bits."""
    return reference + ((low_bits - reference + 0x8000) & 0xFFFF) - 0x8000


class SharedClock:
    def __init__(self, now_ms: int, size: int, position: int) -> None:
        self.start_ms = now_ms
        self._size = size
        self._position = position
        self._anchor_ms = now_ms
        self._anchor = _START
        self._rate = 0
        self._best = _NO_SAMPLE
        self._step_limit = 256
        self._windows = 0
        self.lap_error = 0
        self._share = 0
        self.slow = False  # laps have taken too long for fair races, for some seconds
        self._doubts = 0  # windows in a row that disagree with `slow`

    def keep_pace(self, earlier: SharedClock) -> None:
        """Start from the rate that the last session on this ring had found."""
        if (earlier._size, earlier._position) == (self._size, self._position):
            self._rate = earlier._rate

    def followed(self, local_ms: int) -> int:
        """The time as passed down the ring, before this board's share of the lateness."""
        elapsed = local_ms - self._anchor_ms
        return self._anchor + (elapsed << 3) + (elapsed * self._rate + 0x2000 >> 14)

    def at(self, local_ms: int) -> int:
        return self.followed(local_ms) + self._share

    def sample(self, now_ms: int, ahead: int, lap_error: int) -> None:
        """Take in that the board before this one seemed `ahead` eighths ahead of followed()."""
        if self._position:
            self.lap_error = lap_error
            self._share = (lap_error * self._position + self._size // 2) // self._size
        if now_ms - self.start_ms < SETTLE_MS:
            if self._position and ahead > 0:
                self._anchor += ahead
            elif not self._position:
                self.lap_error = max(0, min(255, -ahead))
            self._move_anchor(now_ms, 0)
            return
        if ahead > self._best:
            self._best = ahead
        elapsed = now_ms - self._anchor_ms
        if elapsed < _WINDOW_MS:
            return
        error = self._best
        self._best = _NO_SAMPLE
        self._windows = min(self._windows + 1, _GENTLEST)
        slow = self.lap_error > FAIR_HOP_EIGHTHS * self._size + FAIR_SPARE_EIGHTHS
        self._doubts = 0 if slow == self.slow else self._doubts + 1
        if self._doubts == _SLOW_WINDOWS:
            self.slow, self._doubts = slow, 0
        if not self._position:
            self.lap_error = max(0, min(255, self.lap_error - self._trusted(error + self.lap_error)))
            self._move_anchor(now_ms, 0)
            return
        error = self._trusted(error)
        self._move_anchor(now_ms, error)
        # Steering gets gentler with time, or one late window would whip down the ring.
        # A board that paints all through a window errs by up to 3 ms; only more than that must be its rate.
        gentleness = max((self._windows + 2) // 3, 12 if abs(error) < 12 else 4 if abs(error) < 28 else 1)
        rate = self._rate + ((error << 15) // (elapsed * gentleness) + 1 >> 1)
        self._rate = max(-_RATE_LIMIT, min(_RATE_LIMIT, rate))

    def _trusted(self, error: int) -> int:
        """One odd window moves the clock little; an error that persists is believed more each time.

        A board can only seem later than it is, so a lead is believed sooner than a lag.
        """
        limit = self._step_limit
        trusted = min(3 * limit, error) if error >= -limit else -(limit >> 1)
        if trusted != error:
            self._step_limit = min(4096, 2 * limit)
        elif self._windows > self._size and (2 * abs(error) <= limit or error > 0 and limit < 16):
            self._step_limit = max(1, limit >> 1)
        return trusted

    def _move_anchor(self, now_ms: int, correction: int) -> None:
        self._anchor = self.followed(now_ms) + correction
        self._anchor_ms = now_ms
