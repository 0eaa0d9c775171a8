"""Judges a card that comes too late for a centre pile: whether it lost a race, to whom and by how much."""

from __future__ import annotations

from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.racing import RACE_MS, RacingGame


def _entry(pile: int, card: int) -> int:
    """Where `covered_at` and `covered_by` keep this card's rank on this pile."""
    return 13 * pile + card % 13


class PileRaces(RacingGame):
    """Remembers the tops that have been covered, since a late card was meant for one of them."""

    STATE = RacingGame.STATE + (
        ("covered_at", NONE, NEVER),
        ("covered_by", NONE, 3),
        ("lost_ms", 0, RACE_MS),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self._no_covers = [NONE] * (13 * seats)  # kept, so that a play never allocates
        self.covered_at = list(self._no_covers)  # when that rank was last covered there
        self.covered_by = list(self._no_covers)  # and by whom, until that card has won a race
        self.lost_ms = [0] * seats  # the margin of each seat's latest lost race

    def _note_cover(self, seat: int, pile: int, top: int) -> None:
        entry = _entry(pile, top)
        self.covered_at[entry] = self.now
        self.covered_by[entry] = seat

    def _forget_covers(self) -> None:
        """For when all are too old to matter. Forgotten times take less room in a snapshot."""
        self.covered_at[:] = self._no_covers

    def _last_fit(self, card: int, pile: int) -> int:
        """The entry of the top that `card` fitted last: the rank above it, or the rank below."""
        above = _entry(pile, card + 1)
        below = _entry(pile, card - 1)
        return above if self.covered_at[above] > self.covered_at[below] else below

    def _late_by(self, card: int, pile: int) -> int:
        """How many ms ago a top that `card` fitted was covered, or NONE if that is too long for a race."""
        covered_at = self.covered_at[self._last_fit(card, pile)]
        late_ms = self.now - covered_at
        return late_ms if covered_at != NONE and 0 <= late_ms <= RACE_MS else NONE

    def _lose(self, seat: int, card: int, pile: int, late_ms: int) -> None:
        """Score the race for whoever covered the top that `card` was meant for."""
        entry = self._last_fit(card, pile)
        winner = NONE if self.covered_at[entry] == NONE else self.covered_by[entry]
        if self._score_race(winner, seat, late_ms):
            self.covered_by[entry] = NONE  # a card wins one race, however many came too late
        self.lost_ms[seat] = late_ms
