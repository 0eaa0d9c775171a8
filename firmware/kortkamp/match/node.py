"""This board's place in the game: it puts everyone's presses in time order and applies them to its table."""

from __future__ import annotations

from struct import pack

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.link.clock import GAVE_UP, IN_STEP, nearest
from kortkamp.link.ring import LONGEST_SESSION_MS, Ring
from kortkamp.match.setup import Setup
from kortkamp.match.table import AGREED, LINKED, READY, Table
from kortkamp.rules.game import NEVER, ignore

if TYPE_CHECKING:
    from busio import UART

    from kortkamp.link.stream import Stream
    from kortkamp.match.meeting import Meeting
    from kortkamp.match.table import Player
    from kortkamp.rules.rng import Rng
    from kortkamp.ticker import Ticker

    # Time in eighths of a millisecond, ring position, seat, epoch, verb, a, b.
    Action = tuple[int, int, int, int, int, int, int]

_CHECK = const(0x84)
_MAX_PENDING = const(192)
_MEETING_MS = const(5000)
# After the link drops, "ready" is still meant for the friends, and must not start a match without them.
# It lasts as long as it takes to see that they are gone, and longer if someone was already waiting.
_PARTING_MS = const(600)
_PARTING_READY_MS = const(3000)


class Node:
    def __init__(
        self, uart: UART, ticker: Ticker, me: Player, rng: Rng, seed: int, fast: bool = False
    ) -> None:
        """`fast` is whether the UART may go above 115200 baud."""
        self._ticker = ticker
        self.me = me
        self.ring: Ring = (
            memory.load("kortkamp.link.fast_ring").FastRing(uart, ticker, rng, self._deliver, self._at_rest)
            if fast
            else Ring(uart, ticker, rng, self._deliver)
        )
        self.table = Table(Setup(), seed, ignore)
        self.pending: list[Action] = []  # in time order, until every board has passed their time
        self.meeting: Meeting | None = None
        self.linked_boards: list[Player] = []  # of the last session; ring.gap counts in these
        self.lag_ms = 0  # how late a press may come in and still keep its time, as a phone's does
        self.nudge = 0  # eighths to add to the time of the press that is being handled
        self._message = bytearray(6)
        self._stream: Stream | None = None
        self._restart = False
        self._promise = self._pressed_until = self._parting_until = self._clock_state = 0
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
        stream = self._shared
        if self.meeting or (stream and stream.room() <= 0):
            return False
        if verb == READY and self._ticker.now < self._parting_until and not (stream or self.table.live()):
            return False
        time = max(self._eighths_at(local_ms) + self.nudge, self._promise << 3)
        epoch = self.table.epoch
        if stream:
            message = self._message
            message[0] = verb
            message[1] = time & 255
            message[2] = time >> 8 & 255
            message[3] = epoch << 3 | seat
            message[4] = a
            message[5] = b
            stream.post(message)
        self._insert((time, self._positions[self.board], seat, epoch, verb, a, b))
        self._pressed_until = max(self._pressed_until, (time >> 3) + 1)
        return True

    def poll(self) -> int:
        """Serve the link and the table, after all keys pressed so far have been submitted.

        Returns the local time by which to call again.
        """
        now = self._ticker.now
        ring = self.ring
        stream = self._shared
        if stream and self._pressed_until > stream.promise:
            # A press of this board's own does not wait for what there is to read.
            stream.promise = self._promise = max(self._promise, self._pressed_until)
            stream.awaited = max(stream.awaited, self._pressed_until)
            ring.transmit()
        ring.receive()
        if ring.stream is not self._stream:
            self._change_session()
        if self.meeting:
            self._try_to_sit(self.meeting)
            if self.meeting:
                return ring.transmit()
        time_ms = self._eighths_at(now - self.lag_ms) >> 3
        safe = self._promise = max(self._promise, time_ms, self._pressed_until)
        due = self._due
        stream = self._shared
        if stream:
            stream.promise = safe
            state = stream.clock.state
            if state != self._clock_state:
                # The first board says it for all, so the wait ends at the same place among their presses.
                if self.board or not state & (IN_STEP | GAVE_UP) or self.submit(now, 0, AGREED):
                    self._clock_state = state
                    self.table.changes += 1
            awaited = due if self._pressed_until < due <= safe else self._pressed_until
            if awaited > stream.awaited:
                stream.awaited = awaited
            if stream.safe < safe:
                safe = stream.safe
        elif self._stream:
            self._stream.promise = self._stream.clock.at(now) >> 3
            self._restart = self._restart or not self.table.live()
        elif time_ms > LONGEST_SESSION_MS:
            self._play_alone()
            return now
        # The others are waiting for this frame, so it leaves before this board's own verdict.
        again = ring.transmit()
        self._safe = safe
        if due <= safe or (self.pending and self.pending[0][0] >> 3 < safe):
            self._apply(safe)
            if self.table.checkpoint:
                self._share_check()
            return now
        if self._restart:
            ring.restart()
            self._restart = False
            return now
        return min(again, now + due - time_ms) if time_ms < due < NEVER else again

    def _apply(self, safe: int) -> None:
        table = self.table
        pending = self.pending
        while pending and pending[0][0] >> 3 < safe:
            tied = len(pending) > 1 and pending[1][0] == pending[0][0]
            time, position, seat, epoch, verb, a, b = pending.pop(self._first_of_tie() if tied else 0)
            if position in self._positions:
                table.apply(time >> 3, self._positions.index(position), seat, epoch, verb, a, b)
        self._due = table.due()
        if self._due <= safe:
            table.advance(safe)
            self._due = table.due()

    def _first_of_tie(self) -> int:
        pending = self.pending
        table = self.table
        time = pending[0][0]
        if not table.contest:
            return 0
        # Timers draw from the same generator, so those before this time must have run on every board.
        table.advance(time >> 3)
        starts = [at for at, tied in enumerate(pending) if tied[0] == time]
        starts = [at for at in starts if not at or pending[at][:3] != pending[at - 1][:3]]
        return starts[table.contest.game.rng.below(len(starts))]

    def _eighths_at(self, local_ms: int) -> int:
        if self._shared:
            return self._shared.clock.at(local_ms)
        return local_ms - self._alone_since_ms + 1000 << 3

    def _insert(self, action: Action) -> None:
        pending = self.pending
        at = len(pending)
        while at and pending[at - 1][0] >= action[0] and pending[at - 1][:3] > action[:3]:
            at -= 1
        pending.insert(at, action)

    def _deliver(self, origin: int, data: bytearray, at: int, length: int) -> None:
        stream = self._stream
        verb = data[at]
        if verb == _CHECK and self._shared:
            self._their_check = bytes(data[at : at + length])
            self._compare_checks()
        elif verb > AGREED and self.meeting:
            self.meeting.hear(origin, bytes(data[at : at + length]))
        elif verb <= AGREED and length == 6 and stream:
            now = stream.clock.at(self._ticker.now)
            time = nearest(data[at + 1] | data[at + 2] << 8, now)
            # An action can lie neither behind its board's promise nor far ahead of the clock.
            if not stream.safe << 3 <= time <= now + 16000:
                return
            if time >> 3 >= stream.awaited:
                stream.awaited = (time >> 3) + 1
            if len(self.pending) >= _MAX_PENDING:
                self._restart = True
            elif (self._shared or self.meeting) and not self._restart:
                self._insert(
                    (time, origin, data[at + 3] & 7, data[at + 3] >> 3, verb, data[at + 4], data[at + 5])
                )

    def _share_check(self) -> None:
        table = self.table
        self._own_check = pack(">BHI", _CHECK, table.match_id & 0xFFFF, table.checkpoint)
        table.checkpoint = 0
        if self.board:
            self._compare_checks()
        elif self._shared and self._shared.room() > 0:
            self._shared.post(self._own_check)

    def _compare_checks(self) -> None:
        if self._own_check != self._their_check and self._own_check[:5] == self._their_check[:5]:
            self._restart = True

    def _change_session(self) -> None:
        if not self.meeting:
            self.table.advance(self._safe)
        if self._stream:
            until = self._ticker.now + (_PARTING_READY_MS if self.table.ready else _PARTING_MS)
            self._parting_until = max(self._parting_until, until)
        stream = self._stream = self.ring.stream
        self._restart = False
        self._play_alone()
        if stream:
            self.pending.clear()
            self.meeting = memory.load("kortkamp.match.meeting").Meeting(stream, self.me, self.table)

    def _try_to_sit(self, meeting: Meeting) -> None:
        stream = meeting.stream
        table = meeting.conclude()
        if meeting.failed or self._ticker.now - stream.clock.start_ms > _MEETING_MS:
            self.ring.restart()
        elif table and stream.position not in meeting.positions:
            self._play_alone()
        elif table:
            self.linked_boards = meeting.boards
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
        self.table = table
        if self.meeting:
            self.meeting = None
            memory.forget("kortkamp.match.meeting")
            memory.forget("kortkamp.match.snapshot")
        self._shared = shared  # None while this board's table is its own affair
        self._positions = positions
        self.board = positions.index(shared.position) if shared else 0  # an index into table.boards
        self._promise = self._pressed_until = self._safe = self._clock_state = 0
        self._due = NEVER
        self._own_check = self._their_check = b""
        table.agreed = len(boards) < 2
        table.seat_boards(boards)
