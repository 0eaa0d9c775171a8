"""Reads what one board sends, and answers nothing. `kortkamp/link/stream.py` has the layout of a frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from kortkamp.link.clock import nearest
from kortkamp.link.frames import CONTROL, Framer
from kortkamp.link.ring import MAX_BOARDS, START
from kortkamp.link.stream import CLOCK_BYTES, HAS_CLOCK, HAS_MORE, MAX_MESSAGE, MOST_MS_AHEAD
from kortkamp_tools.party.port import Port


@dataclass(frozen=True)
class Frame:
    """What is new in it, of the sender's own. All that a board relays has been heard from its origin."""

    session: int
    size: int
    position: int
    messages: list[bytes]
    time_ms: int  # on the session's clock, roughly
    promise: int  # all its actions from before this time have now been heard


class Wiretap:
    def __init__(self) -> None:
        self._port = Port()
        self._framer = Framer(cast(Any, self._port))
        self._begin(0, 0, 0, 0)

    def _begin(self, now: int, session: int, size: int, position: int) -> None:
        self._session, self._size, self._position = session, size, position
        self._next_number = self._promise = 0
        self._started_at = now  # the laptop's time at which the session's clock would have read 0

    def read(self, now: int, data: bytes) -> Iterator[Frame]:
        """The frames of a session that these bytes complete."""
        self._port.buffer += data
        while self._framer.ready():
            length = self._framer.read(self._session << 3 | self._position)
            body = bytes(self._framer.received[:length])
            if length == 6 and body[0] == START:
                self._hear_start(now, body)
            elif length and body[0] < CONTROL and self._session and (frame := self._take(now, body)):
                yield frame

    def _hear_start(self, now: int, body: bytes) -> None:
        size, next_position, session = body[1], body[2], int.from_bytes(body[3:], "little")
        if session != self._session and 2 <= size <= MAX_BOARDS and 1 <= next_position <= size:
            self._begin(now, session, size, next_position - 1)

    def _take(self, now: int, body: bytes) -> Frame | None:
        """None if the body is impossible."""
        messages = self._messages(body)
        if messages is None:
            return None
        time_ms = now - self._started_at
        promise = nearest(int.from_bytes(body[2:4], "little"), time_ms)
        if promise > time_ms + MOST_MS_AHEAD:
            return None
        if promise:  # a board promises nothing until its meeting is over
            time_ms, self._started_at = promise, now - promise
        own = []
        number = body[1]
        for origin, message in messages:
            if number == self._next_number:  # and not a repeat, or one that follows a loss
                self._next_number = number + 1 & 255
                if origin == self._position:
                    own.append(message)
            number = number + 1 & 255
        if number == self._next_number and not body[0] & HAS_MORE:
            self._promise = max(self._promise, promise)
        return Frame(self._session, self._size, self._position, own, time_ms, self._promise)

    def _messages(self, body: bytes) -> list[tuple[int, bytes]] | None:
        """Each with its origin."""
        messages = []
        at = 2 * self._size + 1 + (CLOCK_BYTES if body[0] & HAS_CLOCK else 0)
        while at < len(body):
            origin, length = body[at] >> 5, body[at] & 31
            if origin >= self._size or not 0 < length <= MAX_MESSAGE:
                return None
            messages.append((origin, body[at + 1 : at + 1 + length]))
            at += 1 + length
        return messages if at == len(body) else None
