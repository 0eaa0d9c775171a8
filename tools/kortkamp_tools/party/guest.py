"""A person with a phone, and what the phone may say."""

import math
from collections import deque
from typing import Any

from kortkamp.rules import catalog
from kortkamp.shell.pages.goal import Goal
from kortkamp.ui import keys
from kortkamp_tools.declaration import KEY, Declaration
from kortkamp_tools.party.names import name_key
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.timing import Dated, Timing
from kortkamp_tools.party.wifi import LatePresses

# A page's own actions, beside those of its screen.
LESSONS, TO_THE_TABLE = "lessons", "to_the_table"
_SILENT_MS = 2000
_HOLD_MS = 1000  # the longest that a tap waits for its ring to form


def _time(value: Any) -> float:  # noqa: ANN401
    if type(value) not in (int, float) or not abs(value) < 1e15:
        raise Refused("junk")
    return float(value)


class Guest:
    def __init__(self, name: str, token: str, hue: int, board: PhoneBoard) -> None:
        self.name = name
        self.key = name_key(name)  # who they are, at this party and the next
        self.token = token  # their page's secret, by which it gets the seat back
        self.hue = hue
        self.board = board
        self.timing = Timing()
        self.late_presses = LatePresses(board)
        self.heard_at = self.seen_at = -math.inf  # the second outlasts a page that has closed
        self.aside = False  # in a match with bots, away from the others' table
        self.may_act = False  # not while they wait to be let in, or their ring is forming
        self._held_tap: tuple[float, str, object] | None = None
        self._pings: deque[tuple[int, float]] = deque(maxlen=64)  # unanswered
        self._pinged = 0
        self._down: set[int] = set()

    def arrive(self, now: float) -> None:
        """On a new page, whose clock starts afresh."""
        self.leave(now)
        self.lose_the_time()
        self.board.tunes.clear()
        self.heard_at = self.seen_at = now

    def lose_the_time(self) -> None:
        self.timing = Timing()
        self._pings.clear()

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
        self.late_presses.check(now)
        if self._held_tap and self.may_act:
            time, action, value = self._held_tap
            self._held_tap = None
            if now - time < _HOLD_MS:
                self._tap(now, action, value)

    def ping(self, now: float) -> int:
        self._pinged += 1
        self._pings.append((self._pinged, now))
        return self._pinged

    def hear(self, message: dict[str, Any], now: float) -> None:
        """`at` is when the page sent it, and `touched` when the finger came, both by the phone's clock."""
        sent = _time(message.get("at"))
        if "pong" in message:
            self._hear_pong(message["pong"], sent, now)
            return
        dated = self.timing.date(_time(message.get("touched", sent)), sent, now)
        if "do" in message:
            self._hear_tap(message["do"], message.get("value"), dated)
        else:
            self._hear_key(message.get("key"), message.get("down"), dated)

    def _hear_pong(self, number: object, phone_time: float, now: float) -> None:
        if type(number) is not int:
            raise Refused("junk")
        while self._pings and self._pings[0][0] <= number:
            pinged, sent = self._pings.popleft()
            # An answer from before a silence says nothing of the Wi-Fi now.
            if pinged == number and now - sent < _SILENT_MS:
                self.timing.note(sent, phone_time, now)
                self.heard_at = self.seen_at = now

    def _hear_key(self, key: object, down: object, dated: Dated) -> None:
        if type(key) is not int or not 0 <= key <= keys.KNOB or type(down) is not bool:
            raise Refused("junk")
        if not down:
            self._down.discard(key)
        elif self.may_act and self.board.attended:
            self._down.add(key)
            self.late_presses.note(dated)
        else:
            return
        self.board.set_key(dated.time, key, down)

    def _hear_tap(self, action: object, value: object, dated: Dated) -> None:
        if type(action) is not str or type(value) not in (str, int, type(None)):
            raise Refused("junk")
        if self.may_act:
            self.late_presses.note(dated)
            self._tap(dated.time, action, value)
        else:
            self._held_tap = (dated.time, action, value)

    def _tap(self, time: float, action: str, value: object) -> None:
        """What the screen no longer offers is dropped."""
        board = self.board
        if not board.attended:
            return
        if action == TO_THE_TABLE:
            if self.aside:
                board.pause()  # or its bots would play on while it waits to be let in
            self.aside = False
        elif action == LESSONS:
            if self.is_offered_lessons() and not board.deaf_ms(time, -1):
                board.open_lessons()
        elif not Declaration(board.front).allows(action, value):
            pass
        elif action == KEY and isinstance(value, int):  # from a screen reader, which cannot hold a button
            board.set_key(time, value, True)
            board.set_key(time, value, False)
        else:
            board.touch(time, action, value)

    def is_offered_lessons(self) -> bool:
        table = self.board.table
        at_the_goal = isinstance(self.board.front.screen, Goal)
        return at_the_goal and not table.contest and catalog.ABOUT[table.setup.kind].lessons
