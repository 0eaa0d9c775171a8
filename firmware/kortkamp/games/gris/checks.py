"""What must hold for the cards and clocks in a snapshot of Gris."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.gris.rules import LOCK_MS
from kortkamp.rules.bits import count
from kortkamp.rules.game import NONE

if TYPE_CHECKING:
    from kortkamp.games.gris.rules import Gris


def consistent(game: Gris) -> bool:
    if len(set(game.cards)) != 52 or game.stock_left > 52 - count(game.active) * game.size:
        return False
    latest = max(game.passed_at, game.decided_at(), max(game.locked_until) - LOCK_MS)
    if game.touched_at > game.now or latest > (game.touched_at if game.idle else game.now):
        return False
    for seat in range(game.seats):
        for card in (game.picks[seat], game.newest[seat]):
            if card != NONE and card not in game.hand(seat):
                return False
    return True
