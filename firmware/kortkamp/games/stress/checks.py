"""What must hold in a snapshot of Stress."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.stress.rules import BY_PLAY, BY_SHOUT, FIRST_COUNT_MS, LONGEST_LOCK_MS, SHOUT_MS, SLOTS
from kortkamp.rules.game import NONE

if TYPE_CHECKING:
    from kortkamp.games.stress.rules import Stress


def consistent(game: Stress) -> bool:
    cards = [card for card in game.active + game.tops if card != NONE]
    for seat in range(game.seats):
        hand = game.hand(seat)
        left = game.left[seat]
        end = game.cuts[seat + 1]
        if left > end - game.cuts[seat] or SLOTS - hand.count(NONE) != min(left, SLOTS):
            return False
        for slot in (game.turned[seat], game.picks[seat]):
            if slot != NONE and hand[slot] == NONE:
                return False
        cards.extend(game.deck[end - max(0, left - SLOTS) : end])  # the draw pile
    if game.playing:
        if game.finished:
            return False
        # Only a countdown has empty piles, or cards picked for the flip.
        if not game.flip_at and (NONE in game.tops or max(game.picks) != NONE):
            return False
        if game.reason == BY_SHOUT:
            if game.flip_at or game.left.count(0) < 2 or game.due > game.now + SHOUT_MS:
                return False
        elif game.reason != BY_PLAY:
            return False
        elif (game.flip_at or 0 in game.left) and game.due > game.now + FIRST_COUNT_MS:
            return False
    return (
        len(set(cards)) == len(cards)
        and max(game.moved_at, max(game.covered_at)) <= game.now
        and max(game.locked_until) <= game.now + LONGEST_LOCK_MS
        and max(game.winner, game.caller, max(game.covered_by)) < game.seats
        and (game.finished == 1 or max(game.wins) < game.rules["wins"])
    )
