"""The start of a session: the boards say what they hold, and one sends its table to the rest.

1. Each board tells which matches it knows to be over, and claims the match or the menu that it holds.
2. When it has heard every claim, it answers with its name, look and how many of its match's boards are here.
3. From the same claims and answers, all choose the same source, which sends a snapshot of its table.
"""

from __future__ import annotations

from struct import pack, unpack

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.link.ring import MAX_BOARDS
from kortkamp.link.stream import MAX_MESSAGE
from kortkamp.match import snapshot
from kortkamp.match.past import EVERYONE, MOST_MATCHES
from kortkamp.match.table import ID_MASK, OWN_BITS, fresh_id
from kortkamp.rules.game import NONE

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.link.stream import Stream
    from kortkamp.match.table import Player, Table
    from kortkamp.rules.game import Listener

    # Board id, flags, the match's id, its parent's id, and how far it or the menu has come.
    Claim = tuple[int, int, int, int, int]

# The kinds of message.
_CLAIM = const(0x80)
_ANSWER = const(0x81)
_CHUNK = const(0x82)
_LAST_CHUNK = const(0x83)
_PAST = const(0x85)
# A claim's flags.
_LIVE = const(1)
_SEATED = const(2)
_OVER = const(4)  # never sent: each board works it out from what all remember
# The rest of a queue stays free for what the boards relay.
_SPARE_SLOTS = const(12)
_RESTORE = "kortkamp.match.restore"


def choose(claims: list[Claim], present: list[int]) -> tuple[int, list[int]]:
    """The position whose table counts, and the positions that keep another unfinished match apart.

    `present` is, per position, how many of its match's boards are in the ring; the fullest match wins.
    Within one match the board that has come furthest wins, so no verdict that was shown is undone.
    """

    def live(match_id: int) -> bool:
        return all(claim[1] & (_LIVE | _OVER) == _LIVE for claim in claims if claim[2] == match_id)

    def rank(position: int) -> tuple[int, ...]:
        board_id, flags, match_id, _, progress = claims[position]
        current = bool(match_id) and not flags & _OVER
        return (live(match_id), current, not match_id, present[position], match_id, progress, -board_id)

    source = max(range(len(claims)), key=rank)
    seated = [at for at, claim in enumerate(claims) if claim[1] & _SEATED]
    return source, [at for at in seated if claims[at][2] != claims[source][2] and live(claims[at][2])]


class Minutes:
    """What the boards have said, and what follows from it. It sends nothing, so a laptop can keep one too."""

    def __init__(self, session: int, size: int) -> None:
        self._session = session
        self._size = size
        self._claims: dict[int, Claim] = {}
        self._answers: dict[int, bytes] = {}  # boards of its match present, a look, and a name
        self._leavers: dict[int, int] = {}  # by match, the most that any board remembers
        self._snapshot = bytearray()
        self._snapshot_is_whole = False
        self.source = NONE  # the position whose table counts
        self.positions: list[int] = []  # of the boards at the table, in seat order
        self.boards: list[Player] = []
        self.failed = False  # the table that was sent cannot be played on

    def hear(self, origin: int, message: bytes) -> None:
        kind = message[0]
        if kind == _CLAIM and len(message) == 17:
            first, match_id, parent_id, progress = unpack("<IIII", message[1:])
            if first & ID_MASK:
                self._claims[origin] = (first & ID_MASK, first >> 24, match_id, parent_id, progress)
        elif kind == _PAST:
            for at in range(1, len(message) - 3, 4):
                entry = unpack("<I", message[at : at + 4])[0]
                self._remember(entry >> 4 & ID_MASK, entry & 15)
        elif kind == _ANSWER and len(message) > 2:
            self._answers[origin] = message[1:]
        elif kind in (_CHUNK, _LAST_CHUNK) and len(self._snapshot) < snapshot.MAX_BYTES:
            self._snapshot += message[1:]
            self._snapshot_is_whole = kind == _LAST_CHUNK

    def _remember(self, match_id: int, leavers: int) -> None:
        if match_id and len(self._leavers) < MAX_BOARDS * (MOST_MATCHES + 2):
            self._leavers[match_id] = max(leavers, self._leavers.get(match_id, 0))

    def decide(self) -> bool:
        """Whether every board has spoken. If so, `source`, `positions` and `boards` are known."""
        size = self._size
        if self.source == NONE and len(self._claims) == len(self._answers) == size:
            claims = self._mark_over([self._claims[position] for position in range(size)])
            self.source, apart = choose(claims, [self._answers[at][0] for at in range(size)])
            first = claims.index(min(claims))
            self.positions = [at % size for at in range(first, first + size) if at % size not in apart]
            self.boards = [
                (claims[at][0], snapshot.unpack_name(self._answers[at][2:])) for at in self.positions
            ]
        return self.source != NONE

    def looks(self) -> dict[int, int]:
        return {board[0]: self._answers[at][1] for board, at in zip(self.boards, self.positions)}

    def _mark_over(self, claims: list[Claim]) -> list[Claim]:
        """A match is over unless more of its boards have kept it than have left it."""
        for _, flags, _, parent_id, _ in claims:
            if not flags & _LIVE:
                self._remember(parent_id, EVERYONE)
        marked = []
        for board_id, flags, match_id, parent_id, progress in claims:
            keepers = sum(1 for claim in claims if claim[2] == match_id and claim[1] & _SEATED)
            over = self._leavers.get(match_id, 0) >= max(1, keepers)
            marked.append((board_id, flags | _OVER * over, match_id, parent_id, progress))
        return marked

    def sent_table(self, listener: Listener) -> Table | None:
        """The source's table, once all of it has arrived."""
        if not self._snapshot_is_whole:
            return None
        try:
            table: Table = memory.load(_RESTORE).load(self._snapshot, listener)
        except snapshot.BadSnapshot:
            self.failed = True
            return None
        finally:
            memory.forget(_RESTORE)
        self._part_twins(table)
        return table

    def _part_twins(self, table: Table) -> None:
        """Boards that come with one id all get new ones, which they save, but for one that has its seat."""
        ids = [board[0] for board in self.boards]
        seats = [player[0] for player in table.players]

        def right_to_seat(board: int) -> tuple[bool, bool]:
            _, flags, match_id, _, _ = self._claims[self.positions[board]]
            return match_id == table.match_id and bool(flags & _SEATED), self.boards[board] in table.players

        twins = [board for board, board_id in enumerate(ids) if ids.count(board_id) > 1]
        for board in sorted(twins, key=right_to_seat):
            board_id, name = self.boards[board]
            if board_id not in seats or ids.count(board_id) > 1:
                step = self._session + board
                while board_id in ids or board_id in seats or not board_id:
                    step += 1
                    board_id ^= fresh_id(step) & OWN_BITS
                ids[board] = board_id
                self.boards[board] = (board_id, name)


class Meeting(Minutes):
    """One board's part in it."""

    def __init__(self, stream: Stream, me: Player, look: int, table: Table) -> None:
        super().__init__(stream.session, stream.size)
        self.stream = stream
        self._table = table
        self._posted = 0  # bytes of the snapshot
        self._about_me = bytes((look,)) + snapshot.pack_name(me[1])
        past = table.past.entries
        for at in range(0, len(past), 4):
            self._say(bytes((_PAST,)) + b"".join(pack("<I", entry) for entry in past[at : at + 4]))
        flags = _LIVE * table.live() | _SEATED * (me[0] in self._seated_ids())
        progress = table.events if table.contest else table.edits
        self._say(pack("<BIIII", _CLAIM, me[0] | flags << 24, table.match_id, table.parent_id, progress))

    def _seated_ids(self) -> list[int]:
        table = self._table
        return [player[0] for seat, player in enumerate(table.players) if not table.leaving >> seat & 1]

    def _say(self, message: bytes) -> None:
        self.stream.post(message)
        self.hear(self.stream.position, message)

    def conclude(self, make_room: Callable[[bool], None]) -> Table | None:
        """The table to play at, once it is known."""
        if self._snapshot_is_whole:
            make_room(True)
        table = self._agree_on_table()
        if table:  # no sooner, or a meeting that breaks off would end the match that this board still holds
            self._pool_pasts()
        return table

    def _agree_on_table(self) -> Table | None:
        position = self.stream.position
        if len(self._claims) == self._size and position not in self._answers:
            ids = self._seated_ids()
            present = len({claim[0] for claim in self._claims.values() if claim[0] in ids})
            self._say(bytes((_ANSWER, present)) + self._about_me)
        if not self.decide():
            return None
        if position not in self.positions:
            return self._table
        if position == self.source:
            return self._send_table()
        table = self.sent_table(self._table.listener)
        if table:
            table.past = self._table.past
        return table

    def _send_table(self) -> Table | None:
        """As much as there is room for. Returns the table once all of it is on its way."""
        if not self._posted:
            self._snapshot = snapshot.save(self._table)
        while self.stream.room() > _SPARE_SLOTS:
            start = self._posted
            self._posted += MAX_MESSAGE - 1
            last = self._posted >= len(self._snapshot)
            self.stream.post(bytes((_LAST_CHUNK if last else _CHUNK,)) + self._snapshot[start : self._posted])
            if last:
                self._part_twins(self._table)
                return self._table
        return None

    def _pool_pasts(self) -> None:
        """So a restart loses nothing. What only others remember never pushes out this board's own."""
        past = self._table.past
        claims = [self._claims[at] for at in range(self._size)]
        going_on = [
            claim[2] for at, claim in enumerate(claims) if at == self.source or at not in self.positions
        ]
        for match_id, leavers in self._leavers.items():
            if len(past.entries) < MOST_MATCHES and not past.leavers(match_id):
                past.entries.insert(0, match_id << 4 | leavers)
        for _, flags, match_id, parent_id, _ in claims:
            if match_id in going_on:
                past.forget(match_id)
            elif not flags & _LIVE:
                past.note(parent_id, EVERYONE)
                past.note(match_id, EVERYONE)
