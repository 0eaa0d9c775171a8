"""One session's traffic: every message reaches every board, in order, with a time that is safe to act on.

Each hop repeats what its next board has not acknowledged. A frame's body is:

    flags, number of its first message, this board's promise (2 bytes)
    size - 2 ages: how far the promise of the last 2, 3... boards together lies behind it
    size - 1 counts: messages taken in by this board, by the one before it...
    in a heartbeat, the clock (2 bytes), how far it was steered (2 bytes), its rate and the lap error
    messages, each a byte of origin and length, then that many bytes

A promise T means "you have all my actions from before T ms".
"""

from __future__ import annotations

from struct import pack_into

from kortkamp import TYPE_CHECKING, const
from kortkamp.link.clock import SharedClock, nearest
from kortkamp.link.frames import MAX_BODY, OVERHEAD

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.link.frames import Framer
    from kortkamp.ticker import Ticker

    # Origin, and a buffer with the message's start and length.
    Deliver = Callable[[int, bytearray, int, int], None]

MAX_MESSAGE = const(17)
_SLOT = const(18)
_SLOTS = const(32)
QUEUE_BYTES = _SLOT * _SLOTS
# A board never fills its queue with its own messages, so the ring cannot lock up.
_OWN_SLOTS = const(24)

# A frame's flags.
HAS_MORE = const(0x40)  # messages were left out, so the promises do not count
HAS_CLOCK = const(0x20)
CLOCK_BYTES = const(6)
_LAPS_SHIFT = const(3)  # two bits, in a heartbeat
_NOISE_HOPS = const(0x07)
_NO_NEWS = const(255)

_HEARTBEAT_MS = const(48)
_NOISY_FOR_MS = const(3000)
_STUCK_MS = const(2500)
MOST_MS_AHEAD = const(2000)  # of the clock, for a promise to be believed


class Stream:
    def __init__(
        self, framer: Framer, ticker: Ticker, queue: bytearray, session: int, size: int, position: int
    ) -> None:
        now = ticker.now
        self._framer = framer
        self._ticker = ticker
        self.session = session
        # Checksums start from these, so a cable that is moved to another board carries only noise.
        self._key_out = session << 3 | position
        self.key_in = session << 3 | (position - 1) % size
        self.size = size
        self.position = position
        self.clock = SharedClock(now, size, position)
        self.promise = 0  # this board's; the owner raises it
        self.safe = 0  # every other board's actions from before this time are here
        self.awaited = 0  # promises that are short of this time travel at once; the owner raises it
        self._promises = [0] * (size - 1)  # of the last 1, 2... boards together
        self._told = [0] * (size - 1)  # those that the next board was last sent
        self._taken_in = bytearray(size)  # this board's, then those of the boards before it
        self._queue = queue
        self._queued = self._sent = self._acked = 0  # counts of messages
        self._has_news = True
        self._repeats_left = 0
        self._resend_at = self._wire_free_at = self._heartbeat_at = self._progress_at = now
        self._dither = position
        self._noise_hops = 0
        self._noisy_until = 0

    def room(self) -> int:
        return _OWN_SLOTS - (self._queued - self._acked)

    def post(self, message: bytes | bytearray) -> None:
        """Send to all other boards. There must be room()."""
        self._enqueue(self.position << 5 | len(message), message, 0)

    def _enqueue(self, header: int, source: bytes | bytearray, start: int) -> None:
        queue = self._queue
        slot = self._queued % _SLOTS * _SLOT
        queue[slot] = header
        for offset in range(header & 31):
            queue[slot + 1 + offset] = source[start + offset]
        self._queued += 1

    def heard_noise(self, hops: int) -> None:
        """Repeating costs time, so boards only do it early once told that a wire is noisy."""
        now = self._ticker.now
        if now >= self._noisy_until:
            self._noise_hops = 0
            self._has_news = True
        if hops >= self._noise_hops:
            self._noise_hops = hops
            self._noisy_until = now + _NOISY_FOR_MS

    def stuck(self) -> bool:
        """Whether frames arrive and yet nothing gets through, which a new session cures."""
        if self._acked == self._queued and self.safe >= self.awaited:
            self._progress_at = self._ticker.now
        return self._ticker.now - self._progress_at > _STUCK_MS

    def take(self, length: int, deliver: Deliver) -> bool:
        """Take in the received body, unless it is impossible."""
        body = self._framer.received
        size = self.size
        now = self._ticker.now
        flags = body[0]
        first = 2 * size + (CLOCK_BYTES + 1 if flags & HAS_CLOCK else 1)
        end = first
        while end < length:
            header = body[end]
            if not 0 < header & 31 <= MAX_MESSAGE or header >> 5 >= size or header >> 5 == self.position:
                return False
            end += (header & 31) + 1
        here = self.clock.followed(now)
        promise = nearest(body[2] | body[3] << 8, here >> 3)
        acked = self._acked + (body[2 * size] - self._acked & 255)
        if end != length or acked > self._queued or promise > (here >> 3) + MOST_MS_AHEAD:
            return False

        if flags & HAS_CLOCK:
            past = self._ticker.eighths_past()
            read_ms = now + (past >> 3)
            here = self.clock.followed(read_ms) + (past & 7)
            sent = nearest(body[first - 6] | body[first - 5] << 8, here)
            sent += (length + OVERHEAD) * self._framer.byte_time >> 7
            steered = body[first - 4] | body[first - 3] << 8
            rate = body[first - 2] - 128 << 6
            self.clock.sample(read_ms, sent - here, body[first - 1], steered, rate, flags >> _LAPS_SHIFT & 3)
        if flags & _NOISE_HOPS:
            self.heard_noise((flags & _NOISE_HOPS) - 1)
        if acked > self._acked:
            self._acked = acked
            self._resend_at = now + self._lap_ms()
            self._progress_at = now
        counts = self._taken_in
        for back in range(1, size - 1):
            if counts[back] != body[size + 1 + back]:
                counts[back] = body[size + 1 + back]
                self._has_news = True

        number = body[1]
        while first < length:
            header = body[first]
            if number == counts[0] and self._queued - acked < _SLOTS:
                counts[0] = number + 1 & 255
                self._has_news = True
                if header >> 5 != (self.position + 1) % size:
                    self._enqueue(header, body, first + 1)
                deliver(header >> 5, body, first + 1, header & 31)
            number = number + 1 & 255
            first += (header & 31) + 1
        if number == counts[0] and not flags & HAS_MORE:
            promises = self._promises
            for back in range(size - 1):
                age = body[3 + back] if back else 0
                if age != _NO_NEWS and promise - age > promises[back]:
                    promises[back] = promise - age
            if promises[-1] > self.safe:
                self.safe = promises[-1]
                self._progress_at = now
        return True

    def transmit(self) -> int:
        """Send a frame if one is called for. Returns the local time at which to look again."""
        now = self._ticker.now
        if now < self._wire_free_at:
            return self._wire_free_at
        news = self._has_news or self._sent < self._queued
        if not news and self._told[-1] < self.awaited:
            if self.promise < self.awaited:
                if self.promise and now < self._heartbeat_at:
                    return now + 1
            else:
                news = self._promise_moved()
        if not (news or now >= self._wake_at()):
            return self._wake_at()

        noisy = now < self._noisy_until
        backlog = self._queued - self._acked
        overdue = now >= self._resend_at or (self._repeats_left and self._sent == self._queued)
        if self._sent <= self._acked or overdue or (noisy and backlog < 4):
            self._sent = self._acked
            self._resend_at = now + self._lap_ms()
        if news:
            self._repeats_left = 3 if noisy else 0
        elif self._repeats_left:
            self._repeats_left -= 1
        # Reading the fine clock takes time, so news carries it only when it is long overdue.
        beat = now >= self._heartbeat_at + (_HEARTBEAT_MS if news else 0)
        if beat:
            quick = noisy or not self.clock.state
            # Uneven, or a board's own heartbeat could keep making it late for every one that it hears.
            self._dither = self._dither * 21 + 7 & 63
            self._heartbeat_at = now + (_HEARTBEAT_MS >> 1 if quick else _HEARTBEAT_MS) - (self._dither >> 3)
        self._has_news = False
        self._wire_free_at = now + self._framer.send(self._write_body(noisy, beat), self._key_out)
        return self._wire_free_at if news else self._wake_at()

    def _wake_at(self) -> int:
        if self._repeats_left:
            return self._wire_free_at
        return min(self._heartbeat_at, self._resend_at) if self._acked < self._queued else self._heartbeat_at

    def _lap_ms(self) -> int:
        """How long an acknowledgement is waited for."""
        return self.size * (3 if self._ticker.now < self._noisy_until else 8)

    def _promise_moved(self) -> bool:
        told = self._told
        if told[0] < self.awaited:
            return True
        for back in range(1, self.size - 1):
            if told[back] < self.awaited and self._promises[back - 1] > told[back]:
                return True
        return False

    def _write_body(self, noisy: bool, beat: bool) -> int:
        body = self._framer.body
        size = self.size
        told = self._told
        told[0] = promise = self.promise
        body[1] = self._sent & 255
        body[2] = promise & 255
        body[3] = promise >> 8 & 255
        body[size + 2] = self._taken_in[0]
        for back in range(1, size - 1):
            told[back] = together = min(promise, self._promises[back - 1])
            body[3 + back] = min(promise - together, _NO_NEWS)
            body[size + 2 + back] = self._taken_in[back]
        # A board that has promised nothing yet must not be read as promising a recent time.
        flags = (self._noise_hops if noisy else 0) | (0 if promise else HAS_MORE)
        end = 2 * size + (CLOCK_BYTES + 1 if beat else 1)
        queue = self._queue
        while self._sent < self._queued:
            slot = self._sent % _SLOTS * _SLOT
            length = (queue[slot] & 31) + 1
            if end + length > MAX_BODY:
                flags |= HAS_MORE
                break
            for offset in range(length):
                body[end + offset] = queue[slot + offset]
            end += length
            self._sent += 1
        if beat:
            clock = self.clock
            now = self._ticker.now
            flags |= HAS_CLOCK | clock.laps << _LAPS_SHIFT
            rate = (clock.rate + 32 >> 6) + 128
            steered = clock.steered(now)
            stamp = clock.followed(now) + self._ticker.eighths_past() & 0xFFFF
            pack_into("<HHBB", body, 2 * size + 1, stamp, steered, rate, clock.lap_error)
        body[0] = flags
        return end
