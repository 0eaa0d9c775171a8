"""This board's seat in the match that the table plays."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import Seat

if TYPE_CHECKING:
    from kortkamp.match.node import Node
    from kortkamp.match.table import Table
    from kortkamp.rules.game import Game
    from kortkamp.saved import Saved


class MatchSeat(Seat):
    def __init__(self, node: Node, game: Game, saved: Saved) -> None:
        super().__init__(game, [seat for seat, owner in enumerate(node.table.owners) if owner == node.board])
        self._node = node
        self._saved = saved

    def now(self) -> int:
        origin_ms = self._node.table.origin_ms
        return super().now() if origin_ms is None else self._node.time_ms() - origin_ms

    def act(self, at_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        return self._node.submit(at_ms, seat, verb, a, b)

    def name(self, seat: int) -> str | None:
        board_id, name = self._node.table.players[seat]
        return name if board_id else None

    def undecided(self) -> bool:
        return bool(self._node.pending)

    def is_ready(self) -> bool:
        return bool(self._node.table.ready >> self._node.board & 1)

    def table(self) -> Table:
        return self._node.table

    def beat(self, record: str, time_ms: int) -> bool:
        return self._saved.beat(record, time_ms)

    def count_win(self, record: str) -> None:
        saved = self._saved
        match_id = self._node.table.match_id
        if saved.get("counted_match") != match_id:
            saved.set("counted_match", match_id)
            saved.set(record, saved.get(record) + 1)
