"""Helper mode's hints in Four Alike. They use only what the player can see: their own piles and the table."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE

if TYPE_CHECKING:
    from kortkamp.games.firelike.rules import Firelike


def good_swap(game: Firelike, seat: int, held: int) -> tuple[int, int, int]:
    """A pile, the slot to give from and the place on the table to take from; NONE if nothing helps.

    The held pile is preferred.
    """
    table = [card % 13 for card in game.table]
    piles = {}
    for step in range(game.piles):
        pile = (held + step) % game.piles
        if not has(game.down[seat], pile):
            piles[step] = [card % 13 for card in game.pile(seat, pile)]
    order = sorted(piles)
    # A table card that makes a pile's largest set larger.
    for step in order:
        ranks = piles[step]
        counts = [ranks.count(rank) for rank in ranks]
        for place, rank in enumerate(table):
            if ranks.count(rank) == max(counts):
                spare = min([(counts[slot], slot) for slot in range(4) if ranks[slot] != rank])
                return (held + step) % game.piles, spare[1], place
    # A single card that another pile collects: it gets there by way of the table.
    for step in order:
        ranks = piles[step]
        for slot, rank in enumerate(ranks):
            if ranks.count(rank) == 1 and max([piles[other].count(rank) for other in order]) > 1:
                return (held + step) % game.piles, slot, _most_held(table, list(piles.values()))
    # Two pairs of a rank in different piles: one of them has to be broken up.
    for step in order:
        ranks = piles[step]
        for slot, rank in enumerate(ranks):
            if [piles[other].count(rank) for other in order].count(2) == 2 and rank in ranks[slot + 1 :]:
                return (held + step) % game.piles, slot, _most_held(table, list(piles.values()))
    return NONE, NONE, NONE


def _most_held(table: list[int], piles: list[list[int]]) -> int:
    """The place of the table's rank that the player has most of."""
    return max([(sum([ranks.count(table[place]) for ranks in piles]), place) for place in range(4)])[1]
