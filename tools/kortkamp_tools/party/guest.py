"""A person with a phone, and what the phone may say."""

import math
import secrets
import unicodedata
from collections import deque
from typing import Any

from kortkamp.config import NAME_LENGTH
from kortkamp.ui import keys
from kortkamp_tools.declaration import Declaration
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.timing import Timing

_SILENT_MS = 2000


class Refused(Exception):
    """Its argument is the name of one of the page's words, which says why."""


def clean_name(typed: object) -> str:
    """The link has a byte for each letter."""
    if not isinstance(typed, str):
        raise Refused("junk")
    name = " ".join(unicodedata.normalize("NFC", typed).replace("’", "'").split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused("name_length")
    if not name.isprintable() or max(name) > "\xff":
        raise Refused("name_letters")
    return name


def _time(value: Any) -> float:  # noqa: ANN401
    if type(value) not in (int, float) or not abs(value) < 1e15:
        raise Refused("junk")
    return float(value)


class Guest:
    def __init__(self, name: str, board: PhoneBoard) -> None:
        self.name = name
        self.board = board
        self.token = secrets.token_urlsafe(16)  # by which its page gets the seat back
        self.timing = Timing()
        self.heard_at = -math.inf
        self._pings: deque[tuple[int, float]] = deque(maxlen=64)  # unanswered
        self._pinged = 0
        self._down: set[int] = set()

    def arrive(self, now: float) -> None:
        """On a new page, whose clock starts afresh."""
        self.leave(now)
        self.timing = Timing()
        self._pings.clear()
        self.board.tunes.clear()
        self.heard_at = now

    def leave(self, now: float) -> None:
        self.heard_at = -math.inf
        while self._down:
            self.board.set_key(now, self._down.pop(), False)

    def check(self, now: float) -> None:
        """A phone that locks or goes out of range often closes nothing."""
        here = self.board.attended = now - self.heard_at < _SILENT_MS
        self.board.node.lag_ms = self.timing.lag_ms if here else 0
        if not here:
            self.leave(now)

    def ping(self, now: float) -> int:
        self._pinged += 1
        self._pings.append((self._pinged, now))
        return self._pinged

    def hear(self, message: dict[str, Any], now: float, in_ring: bool = True) -> None:
        phone_time = _time(message.get("at"))
        if "pong" in message:
            self._hear_pong(message["pong"], phone_time, now)
        elif "do" in message:
            self._hear_tap(message["do"], message.get("value"), self.timing.date(phone_time, now), in_ring)
        else:
            self._hear_key(message, self.timing.date(phone_time, now), in_ring)

    def _hear_pong(self, number: object, phone_time: float, now: float) -> None:
        if type(number) is not int:
            raise Refused("junk")
        while self._pings and self._pings[0][0] <= number:
            pinged, sent = self._pings.popleft()
            # An answer from before a silence says nothing of the Wi-Fi now.
            if pinged == number and now - sent < _SILENT_MS:
                self.timing.note(sent, phone_time, now)
                self.heard_at = now

    def _hear_key(self, message: dict[str, Any], time: float, in_ring: bool) -> None:
        key, down = message.get("key"), message.get("down")
        if type(key) is not int or not 0 <= key <= keys.KNOB or type(down) is not bool:
            raise Refused("junk")
        if down and not (in_ring and self.board.attended):
            return
        (self._down.add if down else self._down.discard)(key)
        self.board.set_key(time, key, down)

    def _hear_tap(self, action: object, value: object, time: float, in_ring: bool) -> None:
        """What the screen no longer offers is dropped."""
        if type(action) is not str or type(value) not in (str, int, type(None)):
            raise Refused("junk")
        if in_ring and self.board.attended and Declaration(self.board.front).allows(action, value):
            self.board.touch(time, action, value)
