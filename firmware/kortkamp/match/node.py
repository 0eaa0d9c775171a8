"""This board's place in the game: it joins the ring to the sequencer, which keeps the table.

A node plays alone, or is in a meeting at the start of a session, or shares the table that the meeting chose.
It stamps this board's actions, sends them, and promises the others how far it has come.
"""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.link.clock import GAVE_UP, IN_STEP
from kortkamp.link.ring import LONGEST_SESSION_MS, Ring
from kortkamp.match.sequencer import ACTION_BYTES, CHECK, MOST_PENDING, Sequencer, read_action
from kortkamp.match.setup import Setup
from kortkamp.match.table import AGREED, LINKED, READY, Table
from kortkamp.rules.game import NEVER, ignore
from kortkamp.ticker import POLLING, SUBMITTING

if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import UART

    from kortkamp.link.stream import Stream
    from kortkamp.match.meeting import Meeting
    from kortkamp.match.sequencer import Action
    from kortkamp.match.table import Player
    from kortkamp.rules.rng import Rng
    from kortkamp.ticker import Ticker

_MEETING_MS = const(5000)
# After the link drops, "ready" is still meant for the friends, and must not start a match without them.
# It lasts as long as it takes to see that they are gone, and longer if someone was already waiting.
_PARTING_MS = const(600)
_PARTING_READY_MS = const(3000)


class Node:
    def __init__(self, uart: UART, ticker: Ticker, me: Player, rng: Rng, seed: int, fast: bool) -> None:
        """`fast` is whether the UART may go above 115200 baud."""
        self._ticker = ticker
        self.me = me
        self.look = 0  # its player's face, and whether its lights are hidden: see games/common/seat.py
        self.looks: dict[int, int] = {}  # the same by id, of the boards at the last meeting
        self.ring: Ring = (
            memory.load("kortkamp.link.fast_ring").FastRing(uart, ticker, rng, self._deliver, self._at_rest)
            if fast
            else Ring(uart, ticker, rng, self._deliver)
        )
        self.table = Table(Setup(), seed, ignore)
        self.sequencer = Sequencer()
        self.pending = self.sequencer.pending  # the actions that await their verdict
        self.meeting: Meeting | None = None
        # Is called with False before a meeting, and with True before the table that it brings is loaded.
        self.make_room: Callable[[bool], None] = lambda _: None
        self.linked_boards: list[Player] = []  # of the last session; ring.gap counts in these
        self.lag_ms = 0  # how late a press may come in and still keep its time, as a phone's does
        self.nudge = 0  # eighths to add to the time of the press that is being handled
        if FROM_SOURCE:
            self.listener: Callable[[Action], None] = lambda _: None  # a simulator hears this board's actions
        self._message = bytearray(ACTION_BYTES)
        self._stream: Stream | None = None  # of the ring's session, whether or not the table is shared
        self._must_restart = False
        self._promise = 0  # this board has no more actions from before this time
        self._past_own_press = 0  # the promise that its latest action needs from everyone
        self._parting_until = self._clock_state = 0
        self._play_alone()

    def strangers(self) -> bool:
        """Whether the ring holds a board with another match."""
        return bool(self._stream and not self.meeting and len(self.table.boards) < self._stream.size)

    def _at_rest(self) -> bool:
        table = self.table
        return not (table.ready or table.contest and table.contest.game.playing)

    def slow_link(self) -> bool:
        """Whether the ring is too slow or uneven for fair races. `table.changes` moves when this does."""
        return self._clock_state > IN_STEP

    def time_ms(self) -> int:
        """Table time at this moment. The table itself lags it by the link's delay."""
        return self._eighths_at(self._ticker.now) >> 3

    def submit(self, local_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        """Act, as of a key's timestamp. False if the link cannot take it now."""
        if FROM_SOURCE:
            self._ticker.spend(SUBMITTING)
        stream = self._shared
        if self.meeting or (stream and stream.room() <= 0):
            return False
        if verb == READY and self._ticker.now < self._parting_until and not (stream or self.table.live()):
            return False
        time = max(self._eighths_at(local_ms) + self.nudge, self._promise << 3)
        epoch = self.table.epoch
        if stream:
            message = self._message  # for `read_action` on the other boards
            message[0] = verb
            message[1] = time & 255
            message[2] = time >> 8 & 255
            message[3] = epoch << 3 | seat
            message[4] = a
            message[5] = b
            stream.post(message)
        action = (time, self._position, seat, epoch, verb, a, b)
        self.sequencer.add(action)
        if FROM_SOURCE:
            self.listener(action)
        self._past_own_press = max(self._past_own_press, (time >> 3) + 1)
        return True

    def poll(self) -> int:
        """Serve the link and the table, after all keys pressed so far have been submitted.

        Returns the local time by which to call again.
        """
        if FROM_SOURCE:
            self._ticker.spend(POLLING)
        now = self._ticker.now
        ring = self.ring
        stream = self._shared
        if stream and self._past_own_press > stream.promise:
            # A press of this board's own does not wait for what there is to read.
            stream.promise = self._promise = max(self._promise, self._past_own_press)
            stream.awaited = max(stream.awaited, self._past_own_press)
            ring.transmit()
        ring.receive()
        if ring.stream is not self._stream:
            self._change_session()
        if self.meeting:
            self._try_to_sit(self.meeting)
            if self.meeting:
                return ring.transmit()
        time_ms = self._eighths_at(now - self.lag_ms) >> 3
        safe = self._promise = max(self._promise, time_ms, self._past_own_press)
        due = self.sequencer.due
        stream = self._shared
        if stream:
            stream.promise = safe
            state = stream.clock.state
            if state != self._clock_state:
                # The first board says it for all, so the wait ends at the same place among their presses.
                if self.board or not state & (IN_STEP | GAVE_UP) or self.submit(now, 0, AGREED):
                    self._clock_state = state
                    self.table.changes += 1
            awaited = due if self._past_own_press < due <= safe else self._past_own_press
            if awaited > stream.awaited:
                stream.awaited = awaited
            if stream.safe < safe:
                safe = stream.safe
        elif self._stream:
            self._stream.promise = self._stream.clock.at(now) >> 3
            self._must_restart = self._must_restart or not self.table.live()
        elif time_ms > LONGEST_SESSION_MS:
            self._play_alone()
            return now
        # The others are waiting for this frame, so it leaves before this board's own verdict.
        again = ring.transmit()
        self._safe = safe
        if due <= safe or (self.pending and self.pending[0][0] >> 3 < safe):
            self.sequencer.run(safe)
            if self.table.checkpoint:
                self._share_check()
            return now
        if self._must_restart:
            ring.restart()
            self._must_restart = False
            return now
        return min(again, now + due - time_ms) if time_ms < due < NEVER else again

    def _eighths_alone(self, local_ms: int) -> int:
        return local_ms - self._alone_since_ms + 1000 << 3

    def _deliver(self, origin: int, data: bytearray, at: int, length: int) -> None:
        stream = self._stream
        verb = data[at]
        if verb == CHECK and self._shared:
            self.sequencer.heard_check = bytes(data[at : at + length])
            self._compare_checks()
        elif verb > AGREED and self.meeting:
            self.meeting.hear(origin, bytes(data[at : at + length]))
        elif verb <= AGREED and length == ACTION_BYTES and stream:
            action = read_action(origin, data, at, stream.safe, stream.clock.at(self._ticker.now))
            if not action:
                return
            if action[0] >> 3 >= stream.awaited:
                stream.awaited = (action[0] >> 3) + 1
            if len(self.pending) >= MOST_PENDING:
                self._must_restart = True
            elif (self._shared or self.meeting) and not self._must_restart:
                self.sequencer.add(action)

    def _share_check(self) -> None:
        check = self.sequencer.take_checkpoint()
        if self.board:
            self._compare_checks()
        elif self._shared and self._shared.room() > 0:
            self._shared.post(check)

    def _compare_checks(self) -> None:
        if self.sequencer.disagrees():
            self._must_restart = True

    def _change_session(self) -> None:
        if not self.meeting:
            self.table.advance(self._safe)
        if self._stream:
            until = self._ticker.now + (_PARTING_READY_MS if self.table.ready else _PARTING_MS)
            self._parting_until = max(self._parting_until, until)
        stream = self._stream = self.ring.stream
        self._must_restart = False
        self._play_alone()
        if stream:
            self.pending.clear()
            self.make_room(False)
            self.meeting = memory.load("kortkamp.match.meeting").Meeting(
                stream, self.me, self.look, self.table
            )

    def _try_to_sit(self, meeting: Meeting) -> None:
        stream = meeting.stream
        table = meeting.conclude(self.make_room)
        if meeting.failed or self._ticker.now - stream.clock.start_ms > _MEETING_MS:
            self.ring.restart()
        elif table and stream.position not in meeting.positions:
            self._play_alone()
        elif table:
            self.linked_boards = meeting.boards
            self.looks = meeting.looks()
            self._sit(table, meeting.boards, stream, meeting.positions)
            self.me = (meeting.boards[self.board][0], self.me[1])
            self.ring.wire_in = ((self.board - 1) % len(meeting.boards), self.board)
            if meeting.source == stream.position:
                self.submit(self._ticker.now, 0, LINKED)

    def _play_alone(self) -> None:
        self.pending.clear()
        self._alone_since_ms = self._ticker.now
        self._sit(self.table, [self.me], None, [0])
        self.submit(self._ticker.now, 0, LINKED)

    def _sit(self, table: Table, boards: list[Player], shared: Stream | None, positions: list[int]) -> None:
        table.make_room = self.table.make_room
        self.table = table
        if self.meeting:
            self.meeting = None
            memory.forget("kortkamp.match.meeting")
            memory.forget("kortkamp.match.snapshot")
        self._shared = shared  # None while this board's table is its own affair
        self._position = shared.position if shared else 0
        self.board = positions.index(self._position)  # an index into table.boards
        # Turns a local time into table time. Chosen here, to spare every step a call.
        self._eighths_at = shared.clock.at if shared else self._eighths_alone
        self._promise = self._past_own_press = self._safe = self._clock_state = 0
        self.sequencer.begin(table, boards, positions)
