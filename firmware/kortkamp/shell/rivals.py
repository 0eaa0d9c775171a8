"""What a board remembers of matches with people: the score against each, and who was the pig."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules import catalog

if TYPE_CHECKING:
    from kortkamp.saved import Saved
    from kortkamp.shell.seat import MatchSeat

_MOST_RIVALS = const(8)
# A score is the matches won times this, plus those lost.
_WIN = const(10000)
_LOSSES_BEFORE_HELP = const(3)


def remember(place: MatchSeat) -> bool:
    """A match that is over counts once. True if it is time to offer help to this board's player."""
    if catalog.ABOUT[place.contest.kind].real_cards:  # where a board is no one person's
        return False
    game, saved, players, seat = place.game, place.saved, place.players, place.numbers[0]
    won = game.winners >> seat & 1
    if saved.get("remembered") != place.match_id:
        saved.set("remembered", place.match_id)
        saved.set("losses", 0 if won else saved.get("losses") + 1)
        others = [at for at in range(game.seats) if players[at][0] and at != seat]
        for other in others:
            lost = game.winners >> other & 1
            _add(saved, players[other][0], 0 if won == lost else _WIN if won else 1)
        if others and game.out():
            saved.set("pig", players[game.places.index(max(game.places))][0])
    return saved.get("losses") >= _LOSSES_BEFORE_HELP and not (saved.get("offered") or saved.get("helper"))


def score_with(saved: Saved, board_id: int) -> tuple[int, int] | None:
    """The matches won and lost, if the two have played."""
    for at in range(_MOST_RIVALS):
        if saved.get("rival%d" % at) == board_id:
            return divmod(saved.get("score%d" % at), _WIN)
    return None


def _add(saved: Saved, board_id: int, points: int) -> None:
    """The latest comes first, so a ninth pushes out the one who has been away longest."""
    won, lost = score_with(saved, board_id) or (0, 0)
    rival, score = board_id, won * _WIN + lost + points
    for at in range(_MOST_RIVALS):
        pushed = saved.get("rival%d" % at), saved.get("score%d" % at)
        saved.set("rival%d" % at, rival)
        saved.set("score%d" % at, score)
        rival, score = pushed
        if rival in (0, board_id):
            return
