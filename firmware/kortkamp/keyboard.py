"""Reads the keys and the knob: takes the bounce out, and dates each press as finely as it can."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const
from kortkamp.rules.game import NEVER
from kortkamp.ticker import PRESSING, RELEASING

if TYPE_CHECKING:
    from kortkamp.boards.parts import Parts
    from kortkamp.match.node import Node
    from kortkamp.shell.navigator import Navigator
    from kortkamp.ui.front import Front

# A press counts at once, and a release once the key has stayed open this long.
# Contacts bounce for up to 5 ms, and each of the two stamps can be 1 ms out.
SETTLED_MS = const(8)
# The key number of an event from a finger or a mouse. Its `tap` has an action and a value.
TAP = const(-1)
_USUAL_EIGHTHS = const(9)  # from a stamp to its reading, on an idle RP2040


class Keyboard:
    def __init__(self, parts: Parts, front: Front, navigator: Navigator, node: Node) -> None:
        board = parts.board
        self.events = parts.keys
        self._event = parts.event
        self._knob = parts.knob
        self._front = front
        self._navigator = navigator
        self._node = node
        self._roles = bytes([board.roles.index(key.role) for key in board.keys])
        self._position = parts.knob.position if parts.knob else 0
        self._eight_nudges = 0
        self._opened_at = [NEVER] * len(board.roles)  # by role, while a release may yet be a bounce
        self.due = NEVER  # when the next release counts

    def read(self, now: int, was_idle: bool) -> bool:
        """Hand on all that has happened. False if nothing has."""
        pressed = self.events.get_into(self._event)
        if pressed:
            self._read_keys(was_idle)
        if now >= self.due:
            self._release_keys(now)
            pressed = True
        knob = self._knob
        if knob and knob.position != self._position:
            position = knob.position
            self._navigator.turn(self._position - position)
            self._position = position
            return True
        return pressed

    def _read_keys(self, was_idle: bool) -> None:
        events = self.events
        event = self._event
        ticker = self._front.ticker
        opened_at = self._opened_at
        nudged_ms = nudge = NEVER
        while True:
            role = self._roles[event.key_number]
            at_ms = ticker.when(event.timestamp)
            if at_ms >= self.due:
                self._release_keys(at_ms)
            if event.key_number == TAP:
                if FROM_SOURCE:
                    action, value = event.tap  # type: ignore[attr-defined]
                    self._navigator.tap(action, value, at_ms)
            elif not event.pressed:
                opened_at[role] = at_ms
                self.due = min(self.due, at_ms + SETTLED_MS)
            elif opened_at[role] == NEVER:
                if at_ms != nudged_ms:  # the presses of one scan share their time
                    nudged_ms, nudge = at_ms, self._nudge(at_ms, was_idle)
                self._node.nudge = nudge
                if FROM_SOURCE:
                    ticker.spend(PRESSING)
                self._navigator.key(role, True, at_ms)
                self._node.nudge = 0
            else:
                opened_at[role] = NEVER
            if not events.get_into(event):
                break
            was_idle = False
        if events.overflowed:
            # A release may be among the lost events.
            events.clear()
            self._front.held = 0

    def _nudge(self, at_ms: int, was_idle: bool) -> int:
        """A stamp is rounded down by up to 2 ms. An idle board has just scanned the key, and knows better.

        In eighths, and centred on 0. A busy board goes by its own average, so that it is not favoured.
        """
        if was_idle:
            ticker = self._front.ticker
            nudge = (ticker.now - at_ms << 3) + ticker.eighths_past() - _USUAL_EIGHTHS
            if -_USUAL_EIGHTHS <= nudge <= _USUAL_EIGHTHS:
                self._eight_nudges += nudge - (self._eight_nudges >> 3)
                return nudge
        return self._eight_nudges >> 3

    def _release_keys(self, now: int) -> None:
        ticker = self._front.ticker
        opened_at = self._opened_at
        self.due = NEVER
        for role in range(len(opened_at)):
            at_ms = opened_at[role]
            if at_ms <= now - SETTLED_MS:
                opened_at[role] = NEVER
                if FROM_SOURCE:
                    ticker.spend(RELEASING)
                self._navigator.key(role, False, at_ms)
            elif at_ms != NEVER:
                self.due = min(self.due, at_ms + SETTLED_MS)
