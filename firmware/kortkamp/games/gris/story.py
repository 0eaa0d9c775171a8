"""What a result of Gris says of this board's own player, worked out once."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import FALSE

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult

_RECORD_MS = const(2000)
_BEST = const(-2)  # in the seat's notes


def tell(screen: SignResult) -> None:
    """Adds to the screen's remark and facts."""
    place = screen.place
    words = screen.words
    copy_ms = screen.game.record_ms(screen.seat, "reaction")
    if copy_ms > 0:
        place.notes[_BEST] = min(copy_ms, place.notes.get(_BEST, copy_ms))
        if place.fastest:
            screen.announce(words["fastest"], _RECORD_MS)
    screen.remark = screen.remark or _why(screen, copy_ms)
    if _BEST in place.notes and not screen.front.helper:
        screen.facts.insert(0, words["best"] % screen.seconds(place.notes[_BEST]))
    if place.tally():
        screen.facts.insert(0, words["won"] % place.tally()[screen.seat])


def _why(screen: SignResult, copy_ms: int) -> str:
    """One who was last and never pressed is told how to."""
    game = screen.game
    words = screen.words
    if copy_ms > 0 and not screen.front.helper:
        return words["took"] % screen.seconds(copy_ms)
    if game.reason == FALSE:
        complete = game.complete(screen.seat) != NONE
        return words["waited" if screen.escaped else "wrong" if complete else "early"]
    if screen.escaped:
        return words["started" if game.starter == screen.seat else "spotted"]
    return words["copy_suit" if game.suited else "copy"]
