"""A ring that raises its baud rate by a step or two if every board can, and falls back by itself.

START gets one more byte. First it is an offer, which each board may lower or leave out. If one comes back
to position 0, the order to change goes round. The session opens once the last board is heard at the new rate.
A board that cannot step up does not load this module.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.link.frames import BYTE_TIME
from kortkamp.link.ring import Ring

if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import UART

    from kortkamp.link.stream import Deliver
    from kortkamp.rules.rng import Rng
    from kortkamp.ticker import Ticker

_BAUD_RATES = (115_200, 256_000, 460_800)  # by step
_TOP_STEP = const(2)
# A row of more boards has too long a way back for the top step: see hardware/cables.md.
_MOST_BOARDS_AT_TOP = const(4)

_CHANGE = const(0x10)  # with the step
_CHANGED = const(0x20)
# A UART's 32 waiting bytes take 2.9 ms at the slowest rate, and the clock can be 1 ms out.
_DRAIN_MS = const(4)

# Trouble adds to a debt, which time pays off. Too much of it closes the step for a while.
_DAMAGE_DEBT_MS = const(1000)
_DAMAGE_EVERY_MS = const(100)
_FAILURE_DEBT_MS = const(4000)  # of a step up that did not last
_LASTED_MS = const(1000)
_MOST_DEBT_MS = const(10_000)
_DEBT_LEFT_MS = const(7000)
_CLOSED_FOR_MS = const(300_000)


class FastRing(Ring):
    def __init__(
        self, uart: UART, ticker: Ticker, rng: Rng, deliver: Deliver, at_rest: Callable[[], bool]
    ) -> None:
        """`at_rest` says whether a new session would interrupt nobody."""
        self.top_step = _TOP_STEP
        self._cable = uart
        self._at_rest = at_rest
        self._step = self._wanted_step = self._rate_byte = 0
        self._changed_at = self._damaged_at = self._debt_paid_at = 0
        self._highest_open_step = self._closed_until = 0
        super().__init__(uart, ticker, rng, deliver)

    def restart(self) -> None:
        if self._step and self._wanted_step and self._ticker.now - self._changed_at < _LASTED_MS:
            self._add_debt(_FAILURE_DEBT_MS)
        super().restart()
        self._change_to(0)

    def _change_to(self, step: int) -> None:
        self._wanted_step = step
        self._drained_at = self._send_at = 0

    def _best_step(self, size: int) -> int:
        if self.framer.uart is not self._cable:  # a laptop relays
            return 0
        step = min(self.top_step, _TOP_STEP - (size > _MOST_BOARDS_AT_TOP))
        return min(step, self._highest_open_step) if self._ticker.now < self._closed_until else step

    def _begin(self, session: int, size: int, position: int) -> None:
        super()._begin(session, size, position)
        self._rate_byte = self._best_step(size)

    def _control_body(self) -> bytes:
        body = super()._control_body()
        return body + bytes((self._rate_byte,)) if self._starting and self._rate_byte else body

    def _send_control(self, now: int) -> None:
        if self._step == self._wanted_step:
            super()._send_control(now)
        elif not self._drained_at:
            # The next board's only chance to hear of it, before all from here is noise to it.
            super()._send_control(now)
            super()._send_control(now)
            self._send_at = self._drained_at = now + self._ticker.ms_past() + _DRAIN_MS
        elif now >= self._drained_at:
            self._step = step = self._wanted_step
            self._cable.baudrate = _BAUD_RATES[step]
            self._cable.reset_input_buffer()
            self.framer.resync()
            self.framer.byte_time = BYTE_TIME * _BAUD_RATES[0] // _BAUD_RATES[step]
            self._changed_at = now
            if step:
                self._rate_byte = _CHANGED
                self._heard_at = now
            super()._send_control(now)

    def _hear_start(self, body: bytes) -> None:
        rate_byte = body[6] if len(body) > 6 else 0
        if self._step != self._wanted_step or (rate_byte == _CHANGED) != bool(self._step):
            return
        own = self._starting
        if own and not self._step and own.session == body[3] | body[4] << 8 | body[5] << 16:
            step = rate_byte - _CHANGE if own.position else rate_byte
            if 0 < step <= self._rate_byte:
                self._rate_byte = _CHANGE + step
                self._heard_at = self._ticker.now
                self._change_to(step)
                return
        super()._hear_start(body)
        if self._starting is not own:
            self._rate_byte = min(self._rate_byte, rate_byte)

    def _hear_noise(self) -> None:
        super()._hear_noise()
        now = self._ticker.now
        if self._step and self.stream and now - self._damaged_at >= _DAMAGE_EVERY_MS:
            self._damaged_at = now
            if self._step <= self._best_step(self.stream.size):
                self._add_debt(_DAMAGE_DEBT_MS)
            elif self._at_rest():
                self.restart()

    def _add_debt(self, debt_ms: int) -> None:
        now = self._ticker.now
        self._debt_paid_at = max(self._debt_paid_at, now) + debt_ms
        if self._debt_paid_at - now > _MOST_DEBT_MS:
            # A cable that has failed at one step gets a single try at the next, since each costs 300 ms.
            self._debt_paid_at = now + (_DEBT_LEFT_MS if debt_ms == _FAILURE_DEBT_MS else 0)
            self._highest_open_step = self._step - 1
            self._closed_until = now + _CLOSED_FOR_MS
