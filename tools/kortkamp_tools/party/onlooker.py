"""Follows the table from what the boards send, without a place in the ring.

So the laptop knows the match even when only real boards play. It keeps the minutes of their meeting, takes
the table that one of them sends, and runs their actions through a sequencer, as each of them does.
"""

from collections import deque
from collections.abc import Callable

from kortkamp.link.ring import SILENCE_MS
from kortkamp.match.meeting import Minutes
from kortkamp.match.sequencer import ACTION_BYTES, CHECK, MOST_PENDING, Sequencer, read_action
from kortkamp.match.table import AGREED, Table
from kortkamp_tools.party.wiretap import Frame, Wiretap

Listener = Callable[[Table, str, int, int, int], None]
Taking = Callable[[Table], None]
_REMEMBERED_SESSIONS = 16


class _Session:
    """If its table goes wrong, there is none until the next session."""

    def __init__(self, number: int, size: int, listener: Listener, on_table: Taking) -> None:
        self.number = number
        self._on_table = on_table
        self.minutes = Minutes(number, size)
        self.table: Table | None = None
        self._listener = listener
        self._sequencer = Sequencer()
        self._promises = [0] * size
        self._given_up = False

    def hear(self, frame: Frame) -> None:
        for message in frame.messages:
            if not self._given_up:
                self._hear_message(frame, message)
        self._promises[frame.position] = frame.promise

    def _hear_message(self, frame: Frame, message: bytes) -> None:
        sequencer = self._sequencer
        if message[0] <= AGREED and len(message) == ACTION_BYTES:
            if len(sequencer.pending) >= MOST_PENDING:
                self._give_up()
            elif action := read_action(frame.position, message, 0, min(self._promises), frame.time_ms << 3):
                sequencer.add(action)
        elif not self.table:
            self.minutes.hear(frame.position, message)
        elif message[0] == CHECK:
            sequencer.heard_check = message
            self._compare_checks()

    def catch_up(self) -> None:
        if not (self.table or self._given_up):
            self._take_the_table()
        if self.table:
            self._sequencer.run(min(self._promises))
            if self.table.checkpoint:
                self._sequencer.take_checkpoint()
                self._compare_checks()

    def close(self) -> None:
        """A board knows its own promise before it is sent, and so can be that far ahead."""
        self.catch_up()
        if self.table:
            self._sequencer.run(sorted(self._promises)[1])
        self._give_up()

    def _compare_checks(self) -> None:
        if self._sequencer.disagrees():
            self._give_up()

    def _take_the_table(self) -> None:
        minutes = self.minutes
        # A table that one board has to itself is not the party's.
        if minutes.decide() and len(minutes.boards) > 1:
            self.table = minutes.sent_table(self._pass_on)
            self._given_up = minutes.failed
        if self.table:
            self._sequencer.begin(self.table, minutes.boards, minutes.positions)
            self._on_table(self.table)

    def _pass_on(self, event: str, seat: int, a: int, b: int) -> None:
        assert self.table
        self._listener(self.table, event, seat, a, b)

    def _give_up(self) -> None:
        self.table = None
        self._given_up = True


class Onlooker:
    def __init__(self, listener: Listener, on_table: Taking = lambda table: None) -> None:
        """`on_table` is given each session's table, before `listener` hears any event of it."""
        self._listener = listener
        self._on_table = on_table
        self._over: deque[int] = deque(maxlen=_REMEMBERED_SESSIONS)
        self._taps: dict[object, Wiretap] = {}
        self._session: _Session | None = None
        self._positions: dict[object, int] = {}  # of the members that have been heard in that session
        self._now = self._heard_at = 0

    def table(self) -> Table | None:
        """None unless its session is still up."""
        return self._session.table if self._session and self._is_up() else None

    def is_lost(self) -> bool:
        """Whether it has no table to follow, though the boards may share one."""
        minutes = self._session.minutes if self._session and self._is_up() else None
        return not (self.table() or minutes and len(minutes.boards) == 1)

    def _is_up(self) -> bool:
        return self._now - self._heard_at < SILENCE_MS

    def close(self) -> None:
        """Hear the last of a session that has ended."""
        if self._session:
            self._session.close()
            self._over.append(self._session.number)
            self._session = None

    def player_of(self, member: object) -> tuple[int, str] | None:
        if not (self._session and self._session.table):
            return None
        minutes = self._session.minutes
        return dict(zip(minutes.positions, minutes.boards, strict=True)).get(self._positions.get(member, -1))

    def forget(self, member: object) -> None:
        self._taps.pop(member, None)

    def overhear(self, now: float, member: object, data: bytes) -> None:
        self._now = int(now)
        if member not in self._taps:
            self._taps[member] = Wiretap()
        for frame in self._taps[member].read(self._now, data):
            if not self._session or self._session.number != frame.session:
                # Position 0 speaks first. A board may not know yet that its session has ended.
                if frame.position or frame.session in self._over:
                    continue
                self.close()
                self._session = _Session(frame.session, frame.size, self._listener, self._on_table)
                self._positions = {}
            self._session.hear(frame)
            self._positions[member] = frame.position
            self._heard_at = self._now

    def catch_up(self, now: float) -> None:
        self._now = int(now)
        if self._session:
            self._session.catch_up()
