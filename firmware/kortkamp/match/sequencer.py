"""Puts everyone's actions in time order, and applies them to a table. It has no input, output or clock.

Actions arrive in any order, and wait. Once every board has promised that it has sent all its actions from
before some time, that time is safe: nothing earlier can still come, so all before it is applied.
A board's Node drives one, and so does the laptop that follows a party's match.
"""

from __future__ import annotations

from struct import pack

from kortkamp import TYPE_CHECKING, const
from kortkamp.link.clock import nearest
from kortkamp.match.table import Table
from kortkamp.rules.game import NEVER

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.match.table import Player

    # Time in eighths of a millisecond, ring position, seat, epoch, verb, a, b.
    Action = tuple[int, int, int, int, int, int, int]

# A message starts with an action's verb, with CHECK, or with one of a meeting's kinds.
CHECK = const(0x84)
ACTION_BYTES = const(6)  # the verb, the time's low 16 bits, epoch and seat, a, b
MOST_PENDING = const(192)
_MOST_EIGHTHS_AHEAD = const(16000)


def read_action(
    position: int, data: bytes | bytearray, at: int, safe_ms: int, now_eighths: int
) -> Action | None:
    """None for one that lies behind its board's promise, or far ahead of the clock."""
    time = nearest(data[at + 1] | data[at + 2] << 8, now_eighths)
    if not safe_ms << 3 <= time <= now_eighths + _MOST_EIGHTHS_AHEAD:
        return None
    return (time, position, data[at + 3] & 7, data[at + 3] >> 3, data[at], data[at + 4], data[at + 5])


class Sequencer:
    """It takes actions from the start, but must be given a table before it can apply them."""

    def __init__(self) -> None:
        self.pending: list[Action] = []  # in time order
        self.apply: Callable[..., None] = Table.apply  # the fault simulation puts a check round it

    def begin(self, table: Table, boards: list[Player], positions: list[int]) -> None:
        """Begin a session at this table. `positions` has each board's place in the ring."""
        self._table = table
        self._positions = positions
        self.due = NEVER  # when the table next has something to do with no action
        self._own_check = self.heard_check = b""  # the owner sets the latter, from a CHECK
        table.agreed = len(boards) < 2
        table.seat_boards(boards)

    def add(self, action: Action) -> None:
        pending = self.pending
        at = len(pending)
        while at and pending[at - 1][0] >= action[0] and pending[at - 1][:3] > action[:3]:
            at -= 1
        pending.insert(at, action)

    def run(self, safe_ms: int) -> None:
        """Apply the actions from before this time, and the timers up to it."""
        table = self._table
        pending = self.pending
        while pending and pending[0][0] >> 3 < safe_ms:
            tied = len(pending) > 1 and pending[1][0] == pending[0][0]
            time, position, seat, epoch, verb, a, b = pending.pop(self._first_of_tie() if tied else 0)
            if position in self._positions:
                self.apply(table, time >> 3, self._positions.index(position), seat, epoch, verb, a, b)
        self.due = table.due()
        if self.due <= safe_ms:
            table.advance(safe_ms)
            self.due = table.due()

    def _first_of_tie(self) -> int:
        """The match's generator draws one of the tied seats. Each seat's own presses keep their order."""
        pending = self.pending
        table = self._table
        time = pending[0][0]
        if not table.contest:
            return 0
        # Timers draw from the same generator, so those before this time must have run on every board.
        table.advance(time >> 3)
        starts = [at for at, tied in enumerate(pending) if tied[0] == time]
        starts = [at for at in starts if not at or pending[at][:3] != pending[at - 1][:3]]
        return starts[table.contest.game.rng.below(len(starts))]

    def take_checkpoint(self) -> bytes:
        """The CHECK for the table's latest checkpoint. The first board sends its own to the rest."""
        table = self._table
        self._own_check = pack(">BHI", CHECK, table.match_id & 0xFFFF, table.checkpoint)
        table.checkpoint = 0
        return self._own_check

    def disagrees(self) -> bool:
        """Whether the two checks are of one match and one count of events, and yet differ."""
        return self._own_check != self.heard_check and self._own_check[:5] == self.heard_check[:5]
