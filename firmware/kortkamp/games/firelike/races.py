"""Judges a press for a table card that has gone: whether it lost a race, to whom and by how much."""

from __future__ import annotations

from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.racing import RACE_MS, RacingGame


class TableRaces(RacingGame):
    """Remembers the card that was last taken from each of the table's four places."""

    STATE = RacingGame.STATE + (
        ("taken", NONE, 51),
        ("taken_at", 0, NEVER),
        ("takers", NONE, 3),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.taken = [NONE] * 4
        self.taken_at = [0] * 4
        self.takers = [NONE] * 4  # who took it, until that has won a race

    def _note_take(self, seat: int, place: int, card: int) -> None:
        self.taken[place] = card
        self.taken_at[place] = self.now
        self.takers[place] = seat

    def _forget_takes(self) -> None:
        self.taken = [NONE] * 4

    def _last_place(self, card: int) -> int:
        """The place that `card` was last taken from, or NONE."""
        last = NONE
        for place in range(4):
            if self.taken[place] == card and (last == NONE or self.taken_at[place] > self.taken_at[last]):
                last = place
        return last

    def _lose(self, seat: int, card: int) -> int:
        """Score the race for `card`. Returns its margin, or NONE if the card went too long ago for one."""
        place = self._last_place(card)
        margin_ms = NONE if place == NONE else self.now - self.taken_at[place]
        if not 0 <= margin_ms <= RACE_MS:
            self.race_winner = NONE
            return NONE
        if self._score_race(self.takers[place], seat, margin_ms):
            self.takers[place] = NONE  # a swap wins one race, however many came too late
        return margin_ms
