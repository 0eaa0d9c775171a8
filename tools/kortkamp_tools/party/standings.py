"""What each person has won and done this evening, and the awards that follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kortkamp.rules.bits import has
from kortkamp.rules.game import Game
from kortkamp.rules.signs import FALSE, SignGame

MOST_AWARDS = 4


class Person(NamedTuple):
    key: str
    name: str


@dataclass(frozen=True)
class Score:
    """A time of 0 is none."""

    name: str
    played: int = 0  # matches
    won: int = 0
    pigs: int = 0
    first_signs: int = 0
    false_signs: int = 0
    races: int = 0  # won
    reaction_ms: int = 0  # the quickest
    margin_ms: int = 0  # of the closest race won
    round_ms: int = 0  # the fastest won


Standings = dict[str, Score]  # by a person's key. It is never changed, so an earlier one can be put back.


def _changed(standings: Standings, person: Person, **more: int) -> Standings:
    """Counts are added, and times are kept if they are the shortest yet."""
    score = standings.get(person.key, Score(person.name))
    values: dict[str, Any] = {}
    for name, value in more.items():
        old = getattr(score, name)
        values[name] = min(filter(None, (old, value)), default=0) if name.endswith("_ms") else old + value
    return standings | {person.key: replace(score, name=person.name, **values)}


def after_race(standings: Standings, winner: Person, margin_ms: int) -> Standings:
    return _changed(standings, winner, races=1, margin_ms=max(1, margin_ms))


def after_round(standings: Standings, people: Sequence[Person | None], game: Game) -> Standings:
    """`people` has None for a bot, and for the seats of a shared board."""
    for seat, person in enumerate(people):
        if person and isinstance(game, SignGame):
            started, false = game.starter == seat, game.reason == FALSE
            standings = _changed(
                standings,
                person,
                first_signs=started and not false,
                false_signs=started and false,
                reaction_ms=game.record_ms(seat, "reaction"),
            )
        elif person:
            standings = _changed(standings, person, round_ms=game.record_ms(seat, "round_"))
    return standings


def after_match(standings: Standings, people: Sequence[Person | None], game: Game) -> Standings:
    for seat, person in enumerate(people):
        if person:
            won, pig = has(game.winners, seat), has(game.out(), seat)
            standings = _changed(standings, person, played=1, won=bool(won), pigs=bool(pig))
    return standings


def ranked(standings: Standings) -> list[tuple[str, Score]]:
    played = [(key, score) for key, score in standings.items() if score.played]
    return sorted(played, key=lambda entry: (-entry[1].won, entry[1].played))


class Award(NamedTuple):
    kind: str  # a field of Score
    keys: list[str]  # several in a tie
    value: int


_BEST: dict[str, Callable[..., int]] = {
    "reaction_ms": min,
    "margin_ms": min,
    "pigs": max,
    "first_signs": max,
    "round_ms": min,
    "races": max,
    "false_signs": max,
}


def awards(standings: Standings) -> list[Award]:
    """A few. Those that go to someone who has none yet come first."""
    earned = []
    for kind, best in _BEST.items():
        values = {key: getattr(score, kind) for key, score in standings.items() if getattr(score, kind)}
        top = best(values.values(), default=0)
        keys = [key for key, value in values.items() if value == top]
        if 1 <= len(keys) <= 2:
            earned.append(Award(kind, keys, top))
    honoured: set[str] = set()
    first: list[Award] = []
    again: list[Award] = []
    for award in earned:
        (again if honoured.issuperset(award.keys) else first).append(award)
        honoured.update(award.keys)
    return (first + again)[:MOST_AWARDS]
