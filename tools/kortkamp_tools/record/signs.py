"""The record's `sign` and `round` lines, in the games that end in a race to copy a sign."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules import sign_events
from kortkamp.rules.bits import seats_in

if TYPE_CHECKING:
    from kortkamp.rules.signs import SignGame
    from kortkamp_tools.record.writer import Line

# In the order of the reasons in kortkamp.rules.signs.
REASONS = ("last", "tie", "false", "given", "no-hand", "pass-limit", "stalled")


def fields(game: SignGame, event: str, seat: int, a: int, b: int) -> Line | None:
    if event == sign_events.SIGN:
        return {"seat": seat, "reaction_ms": game.reactions[seat]}
    if event == sign_events.ROUND:
        lettered, reason = a, b
        return {
            "letters": seats_in(lettered),
            "reason": REASONS[reason],
            "totals": list(game.letters),
            "pigs": seats_in(game.pigs),
            "places": [place or None for place in game.places],
            "finished": bool(game.finished),
        }
    return None
