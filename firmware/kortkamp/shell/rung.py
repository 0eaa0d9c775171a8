"""What a won match does for this board's count of wins and its place on the ladder. Loaded only then."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import bot_name
from kortkamp.rules import catalog
from kortkamp.shell.climbing import beaten, follow_ladder

if TYPE_CHECKING:
    from kortkamp.match.contest import Contest
    from kortkamp.match.node import Node
    from kortkamp.saved import Saved
    from kortkamp.shell.seat import MatchSeat


def count_win(place: MatchSeat, record: str) -> tuple[str, str] | None:
    """Once, however often the board is sent the result. Returns Seat.next_up()."""
    saved = place.saved
    if saved.get("counted_match") == place.match_id:
        return None
    saved.set("counted_match", place.match_id)
    saved.set(record, saved.get(record) + 1)
    if place.parent_id or place.game.carried:
        return None
    return _climb(place.node, saved, place.contest, place.numbers[0])


def _climb(node: Node, saved: Saved, contest: Contest, seat: int) -> tuple[str, str] | None:
    """Only a match alone against bots counts, and then for the rungs below too."""
    game = contest.game
    level = contest.level
    about = catalog.ABOUT[contest.kind]
    if game.bots | 1 << seat != (1 << game.seats) - 1 or level not in about.ladder:
        return None
    above = about.ladder.index(level) + 1
    if above <= beaten(saved, about.game_id):
        return None
    saved.set("ladder_" + about.name, level + 1)
    follow_ladder(node, saved)
    return (
        (bot_name(about.ladder[above]), str(about.ladder[above])) if above < len(about.ladder) else ("", "")
    )
