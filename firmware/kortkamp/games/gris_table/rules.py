"""Gris with real cards: the boards judge who was last and keep the letters, and the table judges the hand.

Verbs, as (a, b). The last three are the table's, and may come from any seat, even one that is out:
    CLAIM    (any, any): the seat's own key, while the phase is CLAIMING
    SIGN     (any, any): the same key afterwards. Two verbs, so that a double tap on a claim is no sign
    CONFIRM  (any, any): the starter's hand was complete; only while JUDGING
    REJECT   (any, any): it was not; as soon as a sign is out
    GIVE     (seat, 0): a letter by hand, in any phase. Where two may lose, b can be a second seat plus one

Events, as (seat, a, b), besides `sign` and `round` (see signs.py):
    deal    (-1, 0, 0)
    claim   (seat, 0, 0)
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.signs import FALSE, GIVEN, SignGame

if TYPE_CHECKING:
    from kortkamp.rules.game import Scores

CLAIM = const(0)
SIGN = const(1)
CONFIRM = const(2)
REJECT = const(3)
GIVE = const(4)

CLAIMING = const(0)
PASSING = const(1)
RACING = const(2)
JUDGING = const(3)


class GrisTable(SignGame):
    STATE = SignGame.STATE + (("claimed", 0, 255), ("colours", 0, 7))

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.claimed = 0  # a bit per seat
        self.colours = list(range(seats))  # people keep theirs when others come and go

    def scores_for(self, seats: list[int]) -> Scores:
        kept = [self.colours[seat] for seat in seats if seat != NONE]
        free = [colour for colour in range(8) if colour not in kept]
        scores = super().scores_for(seats)
        scores["colours"] = [free.pop(0) if seat == NONE else self.colours[seat] for seat in seats]
        return scores

    def colour(self, seat: int) -> int:
        return self.colours[seat]

    def phase(self) -> int:
        """Where the round stands, while `playing`."""
        if self.round == 1 and self.active & ~self.claimed:
            return CLAIMING
        if self.starter == NONE:
            return PASSING
        return JUDGING if self.race_over() else RACING

    def deal(self) -> None:
        self._open_round()
        self.emit("deal", NONE, 0, 0)

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats:
            return
        phase = self.phase()
        if verb == CLAIM and phase == CLAIMING and not self.claimed >> seat & 1:
            self.claimed |= 1 << seat
            self.emit("claim", seat, 0, 0)
        elif verb == SIGN and phase != CLAIMING and self._may_sign(seat):
            self._sign(seat, 0)
        elif verb == CONFIRM and phase == JUDGING:
            self._end_race()
        elif verb == REJECT and phase >= RACING:
            self._end_round(1 << self.starter, FALSE)
        elif verb == GIVE and a < 8 and b <= (8 if self.losers() == 2 else 0):
            given = 1 << a | 1 << b >> 1
            if not given & ~self.active:
                self._end_round(given, GIVEN)

    def tick(self) -> None:
        self.due = NEVER  # people set the pace; only a damaged state has a timer


GAME = GrisTable
