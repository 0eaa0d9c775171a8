"""What must hold for the signs and letters in a snapshot, in both kinds of Gris."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules.bits import count, has
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import PIG

if TYPE_CHECKING:
    from kortkamp.rules.signs import SignGame


def consistent(game: SignGame) -> bool:
    for seat in range(game.seats):
        if has(game.pigs, seat) != (game.letters[seat] == PIG):
            return False
        if has(game.signed, seat) != (game.reactions[seat] != NONE):
            return False
    if (game.pigs | game.active | game.bots | game.winners) & ~game.everyone:
        return False
    if (game.signed | game.lettered) & ~game.active or count(game.active) < 2:
        return False
    still_in = game.everyone & ~game.pigs
    if game.playing and (game.finished or game.active != still_in):
        return False
    if not game.finished and count(still_in) < 2:
        return False
    if game.round and not game.playing and game.reason == NONE:
        return False
    if game.starter == NONE:
        return not game.signed
    return has(game.signed, game.starter) and game.decided_at() <= game.now
