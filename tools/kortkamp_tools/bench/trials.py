"""The kinds of press that a duel times, and what came of them."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from kortkamp_tools.bench.figure import Race


class Form(Enum):
    ALONE = auto()
    PAINTING = auto()  # 10 to 50 ms after the other player's card for another pile
    ANY_MOMENT = auto()  # the same, 0 to 400 ms after
    RACE = auto()  # both players go for one pile
    # The same while a card lands on another pile. The presses are read late, so only their stamps can decide.
    BUSY_RACE = auto()


class Trial(NamedTuple):
    form: Form
    leader: int = 0  # which of the two boards presses first
    gap_ms: float = 0
    bounce_ms: float = 0


class Outcome(NamedTuple):
    trial: Trial
    light_ms: list[float]  # for each timed press that has a light under its key
    drawn_ms: float  # from the press of the card that was laid
    race: Race | None


def alone(count: int) -> list[Trial]:
    return [Trial(Form.ALONE)] * count


def after_a_card(count: int, form: Form) -> list[Trial]:
    return [Trial(form, at % 2) for at in range(count)]


def races(
    count: int,
    gaps_ms: Sequence[float],
    forms: Sequence[Form] = (Form.RACE, Form.BUSY_RACE),
    bounce_ms: float = 0,
) -> list[Trial]:
    """`count` for each gap and form. The boards take turns to lead."""
    return [
        Trial(form, at % 2, gap_ms, bounce_ms) for at in range(count) for gap_ms in gaps_ms for form in forms
    ]


def having(outcomes: Iterable[Outcome], **wanted: object) -> list[Outcome]:
    """Those whose trial has these fields."""
    return [found for found in outcomes if wanted.items() <= found.trial._asdict().items()]


def lights(outcomes: Iterable[Outcome]) -> list[float]:
    return [light_ms for found in outcomes for light_ms in found.light_ms]


def drawings(outcomes: Iterable[Outcome]) -> list[float]:
    return [found.drawn_ms for found in outcomes]


def verdicts(outcomes: Iterable[Outcome]) -> list[Race]:
    return [found.race for found in outcomes if found.race]
