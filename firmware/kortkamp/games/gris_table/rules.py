"""Gris with real cards: the boards judge who was last and keep the letters, and the table judges the hand.

It follows docs/gris-table.md. rules/signs.py has the race and the letters, and events.py what is told.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.gris_table import events
from kortkamp.rules.bits import ANY_SEATS, has, only
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.signs import FALSE, GIVEN, SignGame

if TYPE_CHECKING:
    from kortkamp.rules.bits import Seats
    from kortkamp.rules.game import Scores

# A person's verbs. They are two for the same key, so that a double tap on a claim is no sign.
CLAIM = const(0)
SIGN = const(1)
# The table's verbs, with their a and b. They may come from any seat, even one that is out.
CONFIRM = const(2)  # the starter's hand was complete
REJECT = const(3)  # it was not
GIVE = const(4)  # the seat that gets a letter by hand; 0, or where two may lose, a second seat plus one

# A round's phases, in order.
CLAIMING = const(0)  # only before the first round
PASSING = const(1)
RACING = const(2)
JUDGING = const(3)


class GrisTable(SignGame):
    STATE = SignGame.STATE + (("claimed", 0, ANY_SEATS), ("colours", 0, 7))

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.claimed: Seats = 0  # those who have claimed their keys
        self.colours = list(range(seats))  # people keep theirs when others come and go

    def phase(self) -> int:
        """Where the round stands, while `playing`."""
        if self.round == 1 and self.active & ~self.claimed:
            return CLAIMING
        if self.starter == NONE:
            return PASSING
        return JUDGING if self.race_over() else RACING

    def deal(self) -> None:
        self._open_round()
        self.emit(events.DEAL, NONE, 0, 0)

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats:
            return
        phase = self.phase()
        if verb == CLAIM and phase == CLAIMING and not has(self.claimed, seat):
            self.claimed |= only(seat)
            self.emit(events.CLAIM, seat, 0, 0)
        elif verb == SIGN and phase != CLAIMING and self._may_sign(seat):
            self._sign(seat, 0)
        elif verb == CONFIRM and phase == JUDGING:
            self._end_race()
        elif verb == REJECT and phase in (RACING, JUDGING):
            self._end_round(only(self.starter), FALSE)
        elif verb == GIVE:
            self._give(a, b - 1)

    def _give(self, first: int, second: int) -> None:
        """`second` may be NONE."""
        if max(first, second) >= self.seats or (second != NONE and self.losers() < 2):
            return
        given = only(first) if second == NONE else only(first) | only(second)
        if not given & ~self.active:
            self._end_round(given, GIVEN)

    def tick(self) -> None:
        self.due = NEVER  # people set the pace; only a damaged state has a timer

    def scores_for(self, seats: list[int]) -> Scores:
        kept = [self.colours[seat] for seat in seats if seat != NONE]
        free = [colour for colour in range(8) if colour not in kept]
        scores = super().scores_for(seats)
        scores["colours"] = [free.pop(0) if seat == NONE else self.colours[seat] for seat in seats]
        return scores

    def colour(self, seat: int) -> int:
        return self.colours[seat]


GAME = GrisTable
