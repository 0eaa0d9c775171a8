"""What a result of Gris says, worked out once."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.names import short_names
from kortkamp.rules.bits import count, seats_in
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import FALSE, LAST, WORD

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult

_CLOSEST = const(-1)  # in the seat's notes


def own_letter(screen: SignResult) -> tuple[int, str]:
    """Whose letter to show, this board's own if it got one, and by how much they were too late."""
    game = screen.game
    notes = screen.place.notes
    lettered = game.lettered & screen.own_seats or game.lettered
    loser = count((lettered & -lettered) - 1) if lettered else NONE
    late_ms = notes.get(loser, 0) - game.decided_at() if game.reason == LAST else 0
    if late_ms <= 0 or screen.front.helper:
        return loser, ""
    notes[_CLOSEST] = min(late_ms, notes.get(_CLOSEST, late_ms))
    return loser, screen.words["late"] % screen.seconds(late_ms)


def verdict(screen: SignResult) -> str:
    game = screen.game
    words = screen.words
    if count(game.lettered) == 1:
        letter = WORD[game.letters[screen.loser] - 1]
        return words["pig" if screen.pigs else "gets"] % {"name": screen.name(screen.loser), "letter": letter}
    if not game.lettered:
        return words["no_letter"]
    form = words["two_get"]
    names = short_names(screen, screen.boxes["verdict"].split_right(form % ("", ""))[0].columns(2)[0])
    return form % tuple([names[seat] for seat in seats_in(game.lettered)][:2])


def cause(screen: SignResult) -> str:
    game = screen.game
    form = screen.words["reason.%d" % game.reason]
    if game.reason > FALSE:
        return form
    return str(form % short_names(screen, screen.boxes["cause"], form % "")[game.starter])


def facts(screen: SignResult) -> list[str]:
    """About the whole match, and the rematches before it."""
    found = []
    tally = list(screen.place.tally())[: screen.game.seats]
    most = max(tally + [0])
    if most > 1:
        form = screen.words["leads"]
        level = " +%d" % (tally.count(most) - 1) if tally.count(most) > 1 else ""
        name = screen.boxes["cause"].fit(screen.name(tally.index(most)), form % (level, most))
        found.append(form % (name + level, most))
    if _CLOSEST in screen.place.notes:
        found.append(screen.words["closest_call"] % screen.seconds(screen.place.notes[_CLOSEST]))
    return found
