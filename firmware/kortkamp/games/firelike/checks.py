"""What must hold in a snapshot of Four Alike."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules.bits import all_below, has
from kortkamp.rules.game import NEVER

if TYPE_CHECKING:
    from kortkamp.games.firelike.rules import Firelike


def consistent(game: Firelike) -> bool:
    for seat in range(game.seats):
        down = game.down[seat]
        if game.held[seat] >= game.piles or down & ~all_below(game.piles):
            return False
        if game.playing:
            if has(down, game.held[seat]):
                return False
            for pile in range(game.piles):
                if has(down, pile) != game.complete(seat, pile):
                    return False
    return (
        len(set(game.cards + game.table)) == 52
        and not game.stuck & ~game.everyone
        and max(game.winner, max(game.takers)) < game.seats
        and game.due == (game.started_at if game.counting else NEVER)
        and (not game.playing if game.finished else max(game.wins) < game.rules["wins"])
    )
