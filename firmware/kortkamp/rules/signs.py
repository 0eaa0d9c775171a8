"""What Gris with dealt and with real cards share: the sign, who was last, letters, pigs and places."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules import sign_events
from kortkamp.rules.bits import ANY_SEATS, count, has, only, seats_in
from kortkamp.rules.game import NEVER, NONE, Game

if TYPE_CHECKING:
    from kortkamp.rules.bits import Seats
    from kortkamp.rules.game import Scores

WORD = "GRIS"
PIG = const(4)  # letters

# Why a round ended.
LAST = const(0)
TIE = const(1)  # the last ones signed in the same millisecond
FALSE = const(2)
GIVEN = const(3)  # by hand, at a table with real cards
NO_HAND = const(4)  # no hand can be completed any more
PASS_LIMIT = const(5)
STALLED = const(6)  # people kept the round awake for minutes without moving it on


class SignGame(Game):
    """All but `letters`, `places` and `pigs` describes the current round, or the last until the next deal."""

    STATE = Game.STATE + (
        ("active", 0, ANY_SEATS),
        ("pigs", 0, ANY_SEATS),
        ("letters", 0, PIG),
        ("places", 0, 8),
        ("starter", NONE, 7),
        ("sign_at", 0, NEVER),
        ("sign_suit", 0, 3),
        ("signed", 0, ANY_SEATS),
        ("reactions", NONE, NEVER),
        ("lettered", 0, ANY_SEATS),
        ("reason", NONE, STALLED),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.active: Seats = self.everyone  # dealt into the round
        self.pigs: Seats = 0  # have spelt the word, and so are out
        self.letters = [0] * seats
        self.places = [0] * seats  # 1 is best; 0 until that seat is out or the match is over
        self.starter = NONE  # who made the first sign
        self.sign_at = 0  # and when
        self.sign_suit = 0
        self.signed: Seats = 0
        self.reactions = [NONE] * seats  # ms from the first sign to each seat's own
        self.lettered: Seats = 0  # got a letter in the last round
        self.reason = NONE

    # The race to copy a sign

    def _open_round(self) -> None:
        self.round += 1
        self.playing = 1
        self.active = self.everyone & ~self.pigs
        self.starter = self.reason = NONE
        self.sign_at = self.sign_suit = self.signed = self.lettered = 0
        for seat in range(self.seats):
            self.reactions[seat] = NONE

    def unsigned(self) -> Seats:
        """Those in the round who are not safe yet."""
        return self.active & ~self.signed

    def losers(self) -> int:
        """How many the race is to leave unsigned."""
        return 2 if self.rules["double"] and count(self.active) >= 4 else 1

    def spoons_left(self) -> int:
        """How many more can get safe, with or without the `spoons` rule."""
        return max(0, count(self.unsigned()) - self.losers())

    def race_over(self) -> bool:
        return self.starter != NONE and not self.spoons_left()

    def decided_at(self) -> int:
        """When the latest sign was made."""
        return self.sign_at + max(self.reactions)

    def signs_shown(self, seats: Seats) -> Seats:
        """Whose signs the board of these seats may show. `look-up` keeps a person's off the other boards."""
        return self.signed & self.bots if self.rules["look-up"] and not self.signed & seats else self.signed

    def _may_sign(self, seat: int) -> bool:
        if not has(self.unsigned(), seat):
            return False
        # The race stays open for the rest of the millisecond that decided it, so that seat order never does.
        return not self.race_over() or self.now == self.decided_at()

    def _sign(self, seat: int, suit: int) -> None:
        first = self.starter == NONE
        if first:
            self.starter = seat
            self.sign_at = self.now
            self.sign_suit = suit
        self.signed |= only(seat)
        self.reactions[seat] = self.now - self.sign_at
        self.emit(sign_events.SIGN, seat, int(first), suit)

    def _end_race(self) -> None:
        last = self.unsigned()
        self._end_round(last, LAST if last else TIE)

    # Letters, pigs and places

    def _end_round(self, lettered: Seats, reason: int) -> None:
        self.playing = 0
        self.due = NEVER
        self.lettered = lettered
        self.reason = reason
        for seat in seats_in(lettered):
            self.letters[seat] += 1
        self._find_pigs()
        still_in = self.active & ~self.pigs
        for seat in seats_in(self.active & self.pigs):
            self.places[seat] = count(still_in) + 1
        if self.pigs and (count(still_in) < 2 or not self.rules["play-on"]):
            self.finished = 1
            self.winners = still_in
            for seat in seats_in(still_in):
                self.places[seat] = 1
        self.emit(sign_events.ROUND, NONE, lettered, reason)

    def _find_pigs(self) -> None:
        for seat in range(self.seats):
            if self.letters[seat] == PIG:
                self.pigs |= only(seat)

    def out(self) -> Seats:
        return self.pigs

    # For a new seating, watchers and snapshots

    def scores_for(self, seats: list[int]) -> Scores:
        """A newcomer is level with the worst who is still in, so nobody gains by leaving and coming back."""
        worst = max([letters for letters in self.letters if letters < PIG] + [0])
        places = [0 if seat == NONE else self.places[seat] for seat in seats]
        return {
            "letters": [worst if seat == NONE else self.letters[seat] for seat in seats],
            "places": [place and 1 + sum([other < place for other in places]) for place in places],
        }

    def carry(self, scores: Scores) -> None:
        super().carry(scores)
        self._find_pigs()

    def score(self, seat: int) -> str:
        return WORD[: self.letters[seat]] or "-"

    def consistent(self) -> bool:
        return self._passes("kortkamp.rules.sign_checks")
