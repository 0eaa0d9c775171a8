"""This board's seat in the match that the table plays, and what it earns there. Loaded only for a match."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.seat import Seat, bot_at, bot_name, face_of
from kortkamp.match.table import LEAVE, PAUSE, READY
from kortkamp.rules import catalog
from kortkamp.rules.about import COUNT

if TYPE_CHECKING:
    from kortkamp.match.contest import Contest
    from kortkamp.match.node import Node
    from kortkamp.match.table import Table
    from kortkamp.saved import Saved

# From a round's end, long enough for every page of its result.
_ROUND_RESULT_MS = const(4500)
_MATCH_RESULT_MS = const(11000)


class MatchSeat(Seat):
    """It can outlast its match: a result stays for its owner even if the others have gone on."""

    def __init__(self, node: Node, contest: Contest, saved: Saved) -> None:
        table = node.table
        super().__init__(
            contest.game, [seat for seat, owner in enumerate(table.owners) if owner == node.board]
        )
        self.node = node
        self.saved = saved
        self.contest = contest
        self.players = table.players
        self._tally = table.tally
        self._edits = table.edits
        self._next: tuple[str, str] | None = None
        self.unscored = False  # whether a round has ended since keep_score()
        self.match_id = self.parent_id = 0  # as it ended
        self._result_until = 0
        if contest.game.round and not contest.game.playing:  # it ended while this board was away
            self.note_result()

    def now(self) -> int:
        origin_ms = self.node.table.origin_ms
        return super().now() if origin_ms is None else self.node.time_ms() - origin_ms

    def act(self, at_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        table = self.node.table
        if verb == READY or verb == (LEAVE if self.game.finished else PAUSE):
            self._result_until = 0
        # After the others have left, a rematch is still meant, unless they have changed the menu since.
        if self.table() or verb == READY and not table.contest and table.edits == self._edits:
            return self.node.submit(at_ms, seat, verb, a, b)
        return False

    def name(self, seat: int) -> str | None:
        board_id, name = self.players[seat]
        return name if board_id else bot_name(int(self.face(seat)))

    def face(self, seat: int) -> str:
        board_id = self.players[seat][0]
        node = self.node
        if not board_id:
            return str(bot_at(self.contest.level, self.game.bots, seat))
        return face_of(node.look if board_id == node.me[0] else node.looks.get(board_id, 0))

    def remember(self) -> bool:
        return bool(memory.borrow("kortkamp.shell.rivals").remember(self))

    def tally(self) -> list[int]:
        return self._tally[: self.game.seats]

    def next_up(self) -> tuple[str, str] | None:
        return self._next

    def undecided(self) -> bool:
        return bool(self.node.pending)

    def is_ready(self) -> bool:
        return bool(self.node.table.ready >> self.node.board & 1)

    def table(self) -> Table | None:
        table = self.node.table
        return table if table.contest is self.contest else None

    def note_result(self) -> None:
        """As the round ends, since the very next action can take the match off the table."""
        table = self.node.table
        self.unscored = True
        self.match_id = table.match_id
        self.parent_id = table.parent_id
        self._tally = table.tally

    def result_until(self) -> int:
        """The local time until which only this board's owner can end its result."""
        return 0 if self.game.playing else self._result_until

    def keep_score(self, now: int) -> None:
        """Save what the round has earned."""
        self.unscored = False
        game = self.game
        saved = self.saved
        seat = self.numbers[0]
        self._result_until = now + (_MATCH_RESULT_MS if game.finished else _ROUND_RESULT_MS)
        self.fastest = False
        for name, unit in catalog.ABOUT[self.contest.kind].records:
            if unit != COUNT:
                self.fastest = saved.beat(name, game.record_ms(seat, name)) or self.fastest
            elif name.startswith("wins_") and game.winners >> seat & 1:
                self._next = self._next or memory.load("kortkamp.shell.rung").count_win(self, name)
