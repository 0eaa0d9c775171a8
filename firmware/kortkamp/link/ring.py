"""Finding the other boards, and keeping a session with them for as long as the ring is whole.

While searching, each board sends HELLO with its own tag and those of the boards before it. One
that finds its own tag in the list knows the ring; the lowest tag then sends START round it.
Any trouble ends the session on one board, whose HELLO ends it on the next.
"""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const
from kortkamp.link.frames import CONTROL, Framer
from kortkamp.link.stream import QUEUE_BYTES, Stream
from kortkamp.rules.checksum import RULES_CHECKSUM
from kortkamp.ticker import SENDING

if TYPE_CHECKING:
    from busio import UART

    from kortkamp.link.clock import SharedClock
    from kortkamp.link.stream import Deliver
    from kortkamp.rules.rng import Rng
    from kortkamp.ticker import Ticker

# Raise this whenever the frames or the link's own ways change.
_REVISION = const(8)
PROTOCOL = _REVISION | RULES_CHECKSUM << 8
MAX_BOARDS = const(8)
NO_LABEL = const(255)

# Why there is no session.
OPEN = const(0)
OTHER_VERSION = const(1)
TOO_MANY = const(2)

# Every protocol's HELLO starts with this byte and its revision, so that any two can tell.
_HELLO = const(0x80)
START = const(0x81)
_TAGS_AT = const(7)
_FRAMES_PER_CALL = const(8)
SILENCE_MS = const(300)
_HELLO_MS = const(40)
_START_MS = const(8)
# Shared time in eighths outgrows a small int after 37 hours.
LONGEST_SESSION_MS = const(30 * 3600 * 1000)


def hello_head(protocol: int, trouble: int = OPEN, gap: tuple[int, int] = (NO_LABEL, NO_LABEL)) -> bytes:
    """A HELLO as far as its tags."""
    return bytes((_HELLO, protocol & 255, protocol >> 8 & 255, protocol >> 16, trouble) + gap)


class Ring:
    def __init__(self, uart: UART, ticker: Ticker, rng: Rng, deliver: Deliver) -> None:
        self.framer = Framer(uart)
        self._ticker = ticker
        # Each session uses this one, since in mid-round a full heap may have no gap of its size.
        self._queue = bytearray(QUEUE_BYTES)
        self._rng = rng
        self._deliver = deliver
        self._tag = bytes(rng.below(256) for _ in range(3))
        self.protocol = PROTOCOL
        self.stream: Stream | None = None  # set while a session is up
        # The owner's names for the wire into this board, and those of a wire that carries nothing.
        self.wire_in = self.gap = (NO_LABEL, NO_LABEL)
        self._heard_at = self._resync_at = ticker.now
        self._last_clock: SharedClock | None = None
        self._opening_length = 0  # of a frame that opened the session, and is still to be taken in
        self.restart()

    def restart(self) -> None:
        self.stream = None
        self._starting: Stream | None = None
        self._tags_before = b""  # of the boards before this one, nearest first
        self.trouble = OPEN
        self.gap = (NO_LABEL, NO_LABEL)
        self.looped = False  # wired to itself
        self._send_at = 0

    def hears(self) -> bool:
        """Whether the wire into this board carries frames."""
        return bool(self.stream or self._starting or self._tags_before or self.trouble or self.looped)

    def receive(self) -> None:
        framer = self.framer
        now = self._ticker.now
        running = self.stream
        if self._opening_length and running:
            running.take(self._opening_length, self._deliver)
        frames = self._opening_length = 0
        # The owner must learn of a new session, or of its end, before anything more is read.
        while frames < _FRAMES_PER_CALL and self.stream is running and framer.ready():
            frames += 1
            stream = running or self._starting
            length = framer.read(stream.key_in if stream else 0)
            kind = framer.received[0]
            if not length:
                continue
            if kind == _HELLO:
                self._hear_hello(bytes(framer.received[:length]))
            elif kind == START and length >= 6:
                self._hear_start(bytes(framer.received[:length]))
            elif kind < CONTROL and stream and not running:
                self.stream, self._starting = stream, None
                self._opening_length = length
                self._heard_at = now
            elif kind < CONTROL and running and running.take(length, self._deliver):
                self._heard_at = now
        if framer.damaged:
            framer.damaged = False
            if running:  # what came before a session's first frame says nothing of the wire
                self._hear_noise()
        if now - self._heard_at > SILENCE_MS and frames < _FRAMES_PER_CALL:
            if self.hears():
                self.restart()
            self.gap = self.wire_in
            if now >= self._resync_at:
                self._resync_at = now + SILENCE_MS
                framer.resync()
        elif self.stream and (self.stream.stuck() or now - self.stream.clock.start_ms > LONGEST_SESSION_MS):
            self.restart()

    def transmit(self) -> int:
        """Send what is due. Returns the local time by which both halves should run again."""
        if FROM_SOURCE:
            self._ticker.spend(SENDING)
        if self._opening_length:
            return self._ticker.now
        if self.stream:
            return self.stream.transmit()
        if self._ticker.now >= self._send_at:
            self._send_control(self._ticker.now)
        return self._send_at

    def _control_body(self) -> bytes:
        stream = self._starting
        if stream:
            return bytes((START, stream.size, stream.position + 1)) + stream.session.to_bytes(3, "little")
        return hello_head(self.protocol, self.trouble, self.gap) + self._tag + self._tags_before

    def _send_control(self, now: int) -> None:
        body = self._control_body()
        self.framer.body[: len(body)] = body
        self.framer.send(len(body), 0)
        self._send_at = now + (_START_MS if self._starting else _HELLO_MS)

    def _hear_noise(self) -> None:
        if self.stream:
            self.stream.heard_noise(self.stream.size - 1)

    def _hear_hello(self, body: bytes) -> None:
        if len(body) < 2:
            return
        tags = [body[at : at + 3] for at in range(_TAGS_AT, len(body), 3)]
        if body[:4] != hello_head(self.protocol)[:4]:
            tags = []
        elif not tags or len(tags[-1]) != 3 or body[4] > TOO_MANY:
            return
        if self._starting and not self._starting.position:
            return  # its START is still on the way round
        if self.stream or self._starting:
            self.restart()
        self._heard_at = self._ticker.now
        was = (self._tags_before, self.trouble, self.gap)
        closed = self._tag in tags
        if closed:
            tags = tags[: tags.index(self._tag)]
        self.looped = closed and not tags
        self._tags_before = b"".join(tags[:MAX_BOARDS])
        self.gap = (body[5], body[6]) if tags and not closed else (NO_LABEL, NO_LABEL)
        if len(tags) >= MAX_BOARDS:
            self.trouble = TOO_MANY
        elif closed:
            self.trouble = OPEN
            if tags and self._tag < min(tags):
                self._begin(1 + (self._rng.below(4096) << 11 | self._rng.below(2048)), len(tags) + 1, 0)
        else:
            self.trouble = OTHER_VERSION if not tags or body[4] == OTHER_VERSION else OPEN
        if was != (self._tags_before, self.trouble, self.gap):
            self._send_at = min(self._send_at, self._ticker.now + 2)

    def _hear_start(self, body: bytes) -> None:
        size, position = body[1], body[2]
        session = body[3] | body[4] << 8 | body[5] << 16
        if not (session and 2 <= size <= MAX_BOARDS and 1 <= position <= size):
            return
        own = self.stream or self._starting
        if own and own.session == session:
            if own.size == size and own.position == position % size:
                self._heard_at = self._ticker.now
                if not own.position:
                    self.stream, self._starting = own, None
        elif self.stream:
            self.restart()
        elif position < size and not (own and not own.position and own.session < session):
            self._begin(session, size, position)

    def _begin(self, session: int, size: int, position: int) -> None:
        self._starting = Stream(self.framer, self._ticker, self._queue, session, size, position)
        if self._last_clock:
            self._starting.clock.keep_pace(self._last_clock)
        self._last_clock = self._starting.clock
        self._heard_at = self._ticker.now
        self._send_at = 0
        self.trouble = OPEN
        self.gap = (NO_LABEL, NO_LABEL)
