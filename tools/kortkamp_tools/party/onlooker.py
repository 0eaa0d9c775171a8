"""Follows the table from what the boards send, without a place in the ring.

It is a Node that never speaks, so the laptop knows the match even when only real boards play.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

from kortkamp.link.frames import CONTROL, Framer
from kortkamp.link.ring import _START, MAX_BOARDS
from kortkamp.link.stream import Stream
from kortkamp.match.meeting import Meeting
from kortkamp.match.node import Node
from kortkamp.match.table import Table
from kortkamp.rules.game import NONE
from kortkamp.rules.rng import Rng
from kortkamp_tools.party.port import Port

_SILENCE_MS = 300


class _Overheard(Stream):
    """What one board sends in a session, as a board behind the last would take it in."""

    def __init__(self, framer: Framer, ticker: Any, session: int, size: int, sender: int) -> None:  # noqa: ANN401
        super().__init__(framer, ticker, session, size, size)
        self.key_in = session << 3 | sender
        self.sender = sender

    def take(self, length: int, deliver: Callable[[int, bytearray, int, int], None]) -> bool:
        self._framer.received[2 * self.size] = 0  # its acknowledgement is meant for another
        return super().take(length, deliver)

    def _enqueue(self, header: int, source: bytes | bytearray, start: int) -> None:
        pass

    def promised(self) -> int:
        return self._promises[0]


class _Tap:
    def __init__(self) -> None:
        self.port = Port()
        self.framer = Framer(cast(Any, self.port))
        self.stream: _Overheard | None = None


class _Session:
    """Every board's part of one session, in the shape of the Stream that a Node expects."""

    position = NONE
    promise = safe = awaited = 0

    def __init__(self, first: _Overheard) -> None:
        self.number, self.size, self.clock = first.session, first.size, first.clock
        self.senders: dict[object, int] = {}
        self.promises = [0] * self.size

    def room(self) -> int:
        return 0

    def post(self, message: bytes) -> None:
        pass


class _HeardRing:
    """In place of a Node's ring. If the table goes wrong, it is not followed until the next session."""

    stream: _Session | None = None

    def restart(self) -> None:
        self.stream = None

    def receive(self) -> None:
        pass

    def transmit(self) -> int:
        return 0


class _SilentMeeting(Meeting):
    def _say(self, message: bytes) -> None:
        pass

    def _decide(self) -> None:
        super()._decide()
        # From here on it is one of the boards that are sent the table.
        self.stream.position = next((at for at in self.positions if at != self.source), NONE)


class Onlooker(Node):
    def __init__(self, listener: Callable[[Table, str, int, int, int], None]) -> None:
        self._time: Any = SimpleNamespace(now=0, eighths_past=lambda: 0)
        super().__init__(cast(Any, Port()), cast(Any, self._time), (0, ""), Rng(0), 0)
        self._heard = _HeardRing()
        self.ring = cast(Any, self._heard)
        self.table.listener = lambda *event: listener(self.table, *event)
        self._taps: dict[object, _Tap] = {}
        self._session: _Session | None = None
        self._heard_at = 0

    def submit(self, local_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        return False

    def _change_session(self) -> None:
        super()._change_session()
        if self._stream:
            self.meeting = _SilentMeeting(self._stream, self.me, self.table)

    def follows(self) -> bool:
        """Whether `table` is that of a session that is still up."""
        return bool(self._shared) and self._time.now - self._heard_at < _SILENCE_MS

    def player_of(self, member: object) -> tuple[int, str] | None:
        position = self._session.senders.get(member) if self._session and self._shared else None
        return self.table.boards[self._positions.index(position)] if position in self._positions else None

    def forget(self, member: object) -> None:
        self._taps.pop(member, None)

    def overhear(self, now: float, member: object, data: bytes) -> None:
        self._time.now = int(now)
        tap = self._taps.get(member) or self._taps.setdefault(member, _Tap())
        tap.port.buffer += data
        framer = tap.framer
        while framer.ready():
            length = framer.read(tap.stream.key_in if tap.stream else 0)
            body = framer.received
            if length == 6 and body[0] == _START and 1 <= body[2] <= body[1] <= MAX_BOARDS and body[1] > 1:
                session = int.from_bytes(body[3:6], "little")
                if not tap.stream or tap.stream.session != session:
                    tap.stream = _Overheard(framer, self._time, session, body[1], body[2] - 1)
            elif length and body[0] < CONTROL and tap.stream:
                self._take(member, tap.stream, length)

    def _take(self, member: object, stream: _Overheard, length: int) -> None:
        session = self._session
        if not session or session.number != stream.session:
            if stream.sender:  # position 0 speaks first, so this is left over from an earlier session
                return
            self.catch_up(self._time.now)
            session = self._session = self._heard.stream = _Session(stream)
            self.poll()

        def deliver(origin: int, data: bytearray, at: int, size: int) -> None:
            if origin == stream.sender:
                self._deliver(origin, data, at, size)

        if stream.take(length, deliver):
            self._heard_at = self._time.now
            session.senders[member] = stream.sender
            session.promises[stream.sender] = stream.promised()
            session.safe = min(session.promises)

    def catch_up(self, now: float) -> None:
        self._time.now = int(now)
        if self._stream:
            self.poll()
