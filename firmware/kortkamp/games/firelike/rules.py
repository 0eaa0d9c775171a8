"""Four Alike: everyone at once swaps cards with the table, until each of their piles is four of a kind.

It follows docs/firelike.md. races.py judges a press that comes too late, and events.py lists what is told.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.firelike import events
from kortkamp.games.firelike.races import TableRaces
from kortkamp.rules.bits import all_below, count, has, only
from kortkamp.rules.game import NEVER, NONE

if TYPE_CHECKING:
    from kortkamp.rules.bits import Bits, Seats

# The verbs, with their a and b.
SWAP = const(0)  # a card in any of the seat's unfinished piles, which it then holds; a table card
HOLD = const(1)  # pile
STUCK = const(2)  # 1 to agree to a redeal, or 0 to take that back

_PILES = const(12)  # of four cards, shared equally
_COUNT_MS = const(3000)


class Firelike(TableRaces):
    STATE = TableRaces.STATE + (
        ("cards", 0, 51),
        ("table", 0, 51),
        ("held", 0, 5),
        ("down", 0, all_below(6)),
        ("stuck", 0, all_below(4)),
        ("counting", 0, 1),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.piles = _PILES // seats  # per seat
        self.cards = list(range(48))  # pile after pile: see pile()
        self.table = [48, 49, 50, 51]
        self.held = [0] * seats  # the pile that each seat holds
        self.down: list[Bits] = [0] * seats  # the piles that each seat has laid down
        self.stuck: Seats = 0  # those who agree to a redeal
        self.counting = 0  # 1 during the countdown

    # The deal, and each seat's piles

    def deal(self) -> None:
        cards = self.cards = list(range(52))
        self.rng.shuffle(cards)
        while any(self.complete(seat, pile) for seat in range(self.seats) for pile in range(self.piles)):
            self.rng.shuffle(cards)
        self.table = cards[48:]
        self.cards = cards[:48]
        self.held = [0] * self.seats
        self.down = [0] * self.seats
        self.stuck = 0
        self._forget_takes()
        self.round += 1
        self.playing = self.counting = 1
        self.due = self.started_at = self.now + _COUNT_MS
        self.emit(events.DEAL, NONE, 0, 0)

    def pile(self, seat: int, pile: int) -> list[int]:
        first = 4 * (self.piles * seat + pile)
        return self.cards[first : first + 4]

    def _pile_of(self, seat: int, card: int) -> int:
        """Which of the seat's piles has `card`, or NONE."""
        pile = self.cards.index(card) // 4 - self.piles * seat if card in self.cards else NONE
        return pile if 0 <= pile < self.piles else NONE

    def complete(self, seat: int, pile: int) -> bool:
        """Whether the pile is four of a kind."""
        one, two, three, four = self.pile(seat, pile)
        return one % 13 == two % 13 == three % 13 == four % 13

    def piles_left(self, seat: int) -> int:
        return self.piles - count(self.down[seat])

    def next_pile(self, seat: int, pile: int, step: int) -> int:
        """The first unfinished pile after `pile` (step 1) or before it (step -1), going round."""
        for _ in range(self.piles):
            pile = (pile + step) % self.piles
            if not has(self.down[seat], pile):
                break
        return pile

    # Presses and timers

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats:
            return
        if verb == HOLD:
            self._hold(seat, a)
        elif self.counting:
            return
        elif verb == SWAP:
            self._swap(seat, a, b)
        elif verb == STUCK:
            self._say_stuck(seat, a)

    def tick(self) -> None:
        self.due = NEVER
        if self.counting:
            self.counting = 0
            self.emit(events.GO, NONE, 0, 0)

    def _hold(self, seat: int, pile: int) -> None:
        if pile < self.piles and pile != self.held[seat] and not has(self.down[seat], pile):
            self.held[seat] = pile
            self.emit(events.HOLD, seat, pile, 0)

    def _swap(self, seat: int, gave: int, took: int) -> None:
        pile = self._pile_of(seat, gave)
        if pile == NONE or has(self.down[seat], pile) or took > 51:
            return
        if took not in self.table:
            # Asking again for a card that one has just got is no race.
            if self._pile_of(seat, took) == NONE:
                self.emit(events.LOST, seat, took, self._lose(seat, took))
            return
        place = self.table.index(took)
        self.table[place] = gave
        self.cards[self.cards.index(gave)] = took
        self._note_take(seat, place, took)
        self.held[seat] = pile
        self.emit(events.SWAP, seat, gave, took)
        if self.complete(seat, pile):
            self.down[seat] |= only(pile)
            self.held[seat] = self.next_pile(seat, pile, 1)
            self.stuck = 0  # all votes lapse
            self.emit(events.DOWN, seat, pile, took % 13)
            if not self.piles_left(seat):
                self._finish(seat)

    def _say_stuck(self, seat: int, agrees: int) -> None:
        if agrees != (0 if has(self.stuck, seat) else 1):
            return
        self.stuck ^= only(seat)
        self.emit(events.STUCK, seat, agrees, 0)
        if self.stuck == self.everyone:
            self._finish(NONE)

    def _finish(self, winner: int) -> None:
        self._score_round(winner, self.now)
        self.emit(events.ROUND, winner, 0, 0)

    # For watchers and snapshots

    def public(self) -> tuple[list[int], list[str]]:
        cards = [NONE] * 4 if self.counting else list(self.table)
        return cards, [str(self.piles_left(seat)) for seat in range(self.seats)]

    def consistent(self) -> bool:
        return self._passes("kortkamp.games.firelike.checks")


GAME = Firelike
