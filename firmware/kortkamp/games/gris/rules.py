"""Gris: pass cards until someone's hand is complete, then do not be the last to copy their sign.

It follows docs/gris.md. rules/signs.py has the race to copy and the letters, and events.py what is told.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.gris import events
from kortkamp.rules.bits import ANY_SEATS, all_below, count, has, only, seats_in
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.signs import FALSE, LAST, NO_HAND, PASS_LIMIT, STALLED, TIE, SignGame

if TYPE_CHECKING:
    from kortkamp.rules.bits import Seats

# The verbs, with their a and b.
PICK = const(0)  # card, game.ballot(direction): the direction counts only under `both-ways`
SIGN = const(1)  # suit, 1 if the shout key is held: the suit counts only if `game.suited`
TOUCH = const(2)  # a person pressed some other key

LEFT = const(0)  # to the next higher seat
RIGHT = const(1)
_DIRECTIONS = const(2)
_PASS_NUMBERS = const(128)  # that a ballot tells apart, as it must fit in a byte

# Why a sign was ignored.
NO_SHOUT = const(0)
NO_LONGER = const(1)  # the hand was complete until the tempo broke it, or the press woke the round

_GRACE_MS = const(1000)
_GAP_MS = const(1000)  # least time between passes; no shorter than the grace, which a pass would end
_SHOW_MS = const(1500)  # the same while a returned card is shown
LOCK_MS = 1000
_IDLE_MS = const(30000)
_STALL_MS = const(300000)
_MOST_PASSES = const(100)
# The pace at which a board picks for a seat that has signed, and how far it drifts at a pass.
_FASTEST_MS = const(500)
_SLOWEST_MS = const(3000)
_DRIFT_MS = const(200)


class Gris(SignGame):
    STATE = SignGame.STATE + (
        # The cards
        ("cards", 0, 51),
        ("stock_left", 0, 42),
        ("passed_by", 0, ANY_SEATS),
        # The pass
        ("passes", 0, NEVER),
        ("passed_at", 0, NEVER),
        ("direction", LEFT, RIGHT),
        ("picks", NONE, 51),
        ("votes", NONE, RIGHT),
        ("paces", 0, NEVER),
        ("newest", NONE, 51),
        ("returned", NONE, 51),
        # The sign
        ("broken", 0, ANY_SEATS),
        ("locked_until", 0, NEVER),
        # The idle pause
        ("touched_at", 0, NEVER),
        ("idle", 0, 1),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.size = rules["hand"]
        self.by_rank = rules["collect"]
        self.needed = 4 if self.by_rank else self.size
        self.suited = rules["signs"] and not self.by_rank  # whether each suit has its own sign
        self.tempo_ms = rules["tempo"] * 1000
        self.cards = list(range(52))  # the active seats' hands, those set aside, the stock from its top
        self.stock_left = 0
        self.passed_by = bytearray(52)  # per card, the set of seats that have passed it on
        self.passes = 0
        self.passed_at = 0  # the last pass, or the deal
        self.direction = LEFT
        self.picks = [NONE] * seats
        self.votes = [NONE] * seats  # NONE until a seat picks for itself
        self.paces = [_GAP_MS + _FASTEST_MS] * seats  # how long each took to pick
        self.newest = [NONE] * seats  # the card that each got last
        self.returned = [NONE] * seats  # what each set aside at the last pass
        self.broken: Seats = 0  # those whose complete hands the tempo broke at the last pass
        self.locked_until = [0] * seats  # 0 when free
        self.touched_at = 0  # a person's last press; while idle, the start of the pause
        self.idle = 0

    # The deal, and each seat's hand

    def deal(self) -> None:
        self._open_round()
        self.rng.shuffle(self.cards)
        self.stock_left = 52 - count(self.active) * self.size
        self.passed_by = bytearray(52)
        self.passes = self.broken = self.idle = 0
        self.direction = LEFT
        self.passed_at = self.touched_at = self.now
        for seat in range(self.seats):
            self.picks[seat] = self.votes[seat] = self.newest[seat] = self.returned[seat] = NONE
            self.locked_until[seat] = 0
        self._schedule()
        self.emit(events.DEAL, NONE, 0, 0)

    def hand(self, seat: int) -> list[int]:
        """The seat's cards, sorted so that each kind lies together. Empty if it was not dealt in."""
        cards = self._held(seat)
        cards.sort(key=_by_rank if self.by_rank else None)
        return cards

    def _held(self, seat: int) -> list[int]:
        if not has(self.active, seat):
            return []
        first = count(self.active & all_below(seat)) * self.size
        return self.cards[first : first + self.size]

    def kind(self, card: int) -> int:
        """The card's suit, or its rank if ranks are collected."""
        return card % 13 if self.by_rank else card // 13

    def complete(self, seat: int) -> int:
        """The kind of which the seat holds a complete hand, or NONE."""
        return self._enough_of(self._held(seat))

    def _enough_of(self, cards: list[int]) -> int:
        tally = bytearray(13)
        for card in cards:
            kind = self.kind(card)
            tally[kind] += 1
            if tally[kind] == self.needed:
                return kind
        return NONE

    # Presses and timers

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats or verb > TOUCH:
            return
        was_idle = self.idle
        # A bot wakes the round only once bots have taken over every seat in it.
        if not has(self.bots, seat) or not self._people():
            if was_idle:
                self._wake()
            self.touched_at = self.now
        elif was_idle:
            return
        if verb == PICK:
            self._pick(seat, a, b)
        elif verb == SIGN and (a < 4 or not self.suited):
            self._try_sign(seat, a if self.suited else 0, b, was_idle)
        self._schedule()

    def tick(self) -> None:
        if self.playing and not self.idle:
            if self.race_over():
                self._end_race()
            elif self.now >= self._idle_at():
                self._go_idle()
            elif self.now >= self._stall_at():
                self._end_round(0, STALLED)
            else:
                self._run_seat_timers()
                if self.now >= self._pass_at():
                    self._pass()
        self._schedule()

    def _run_seat_timers(self) -> None:
        for seat in range(self.seats):
            if 0 < self.locked_until[seat] <= self.now:
                self.locked_until[seat] = 0
                self.emit(events.UNLOCK, seat, 0, 0)
            if self.now >= self._pick_for_at(seat):
                self._pick_for(seat)

    def _schedule(self) -> None:
        if self.idle or not self.playing:
            self.due = NEVER
            return
        due = 0 if self.race_over() else min(self._idle_at(), self._stall_at(), self._pass_at())
        if self.signed:  # no seat has a timer of its own before that
            for seat in range(self.seats):
                due = min(due, self.locked_until[seat] or NEVER, self._pick_for_at(seat))
        self.due = max(due, self.now + 1)

    # Picking

    def ballot(self, direction: int = LEFT) -> int:
        """A PICK's b. It names the coming pass, so that a pick that arrives too late for it is dropped."""
        return self.passes % _PASS_NUMBERS * _DIRECTIONS + direction

    def _pick(self, seat: int, card: int, ballot: int) -> None:
        direction = direction_of(ballot)
        if ballot != self.ballot(direction) or has(self.signed, seat) or card not in self._held(seat):
            return
        vote = direction if self.rules["both-ways"] else LEFT
        if self.picks[seat] == NONE:
            self.paces[seat] = min(self.now - self.passed_at, _SLOWEST_MS)
        elif self.picks[seat] == card and self.votes[seat] == vote:
            return
        self.picks[seat] = card
        self.votes[seat] = vote
        self.emit(events.PICK, seat, card, vote)

    def _pick_for_at(self, seat: int) -> int:
        """One who has signed is picked for at about the pace that they had, so that nothing shows."""
        waiting = has(self.signed, seat) and self.picks[seat] == NONE
        return self.passed_at + self.paces[seat] if waiting else NEVER

    def _pick_for(self, seat: int) -> None:
        """The card that came last goes on, which leaves the player the hand that they had chosen."""
        card = self.newest[seat]
        self.picks[seat] = card = self._held(seat)[0] if card == NONE else card
        self.emit(events.PICK, seat, card, NONE)

    # The pass

    def tempo_at(self) -> int:
        """When the tempo runs out, or NEVER."""
        return self.passed_at + self.tempo_ms if self.tempo_ms else NEVER

    def _pass_at(self) -> int:
        for seat in range(self.seats):
            if self.picks[seat] == NONE and has(self.active, seat):
                return self.tempo_at()
        return min(self.tempo_at(), self.passed_at + (_GAP_MS if max(self.returned) == NONE else _SHOW_MS))

    def neighbour(self, seat: int) -> int:
        """Who gets the seat's card, in the present direction."""
        while True:
            seat = (seat + (1 if self.direction == LEFT else -1)) % self.seats
            if has(self.active, seat):
                return seat

    def _pass(self) -> None:
        seats = seats_in(self.active)
        picked_for = at_risk = self.broken = 0
        for seat in seats:
            if self.picks[seat] == NONE:
                if self.complete(seat) != NONE:
                    at_risk |= only(seat)
                self._pick_for(seat)
            if self.votes[seat] == NONE:
                picked_for |= only(seat)
        self._move_cards(seats)
        self.emit(events.PASS, NONE, picked_for, self.direction)
        for seat in seats:
            if self.stock_left and has(self.passed_by[self.newest[seat]], seat):
                self._swap_returned(seat)
            if has(at_risk, seat) and self.complete(seat) == NONE:
                self.broken |= only(seat)
        if self.starter == NONE:
            in_play = self.cards[: len(seats) * self.size] + self.cards[52 - self.stock_left :]
            if self._enough_of(in_play) == NONE:
                self._end_round(0, NO_HAND)
            elif self.passes >= _MOST_PASSES:
                self._end_round(0, PASS_LIMIT)

    def _move_cards(self, seats: list[int]) -> None:
        """All picks move at once, the way that most have voted for. A tie keeps the last direction."""
        lead = self.votes.count(RIGHT) - self.votes.count(LEFT)
        if lead:
            self.direction = RIGHT if lead > 0 else LEFT
        gaps = [NONE if card == NONE else self.cards.index(card) for card in self.picks]
        for seat in seats:
            card = self.picks[seat]
            receiver = self.neighbour(seat)
            self.passed_by[card] |= only(seat)
            self.cards[gaps[receiver]] = self.newest[receiver] = card
            self.picks[seat] = self.votes[seat] = self.returned[seat] = NONE
            if has(self.signed, seat):
                pace = self.paces[seat] + self.rng.below(2 * _DRIFT_MS + 1) - _DRIFT_MS
                self.paces[seat] = max(_FASTEST_MS, min(pace, _SLOWEST_MS))
        self.passes += 1
        self.passed_at = self.now

    def _swap_returned(self, seat: int) -> None:
        """A card that has come back is set aside for good, and the seat draws from the stock."""
        top = 52 - self.stock_left
        self.stock_left -= 1
        self.returned[seat] = card = self.newest[seat]
        self.cards[self.cards.index(card)] = self.newest[seat] = drawn = self.cards[top]
        self.cards[top] = card
        self.emit(events.SWAP, seat, card, drawn)

    # The sign

    def _try_sign(self, seat: int, suit: int, shouting: int, was_idle: int) -> None:
        if self.now < self.locked_until[seat] or not self._may_sign(seat):
            return
        if self.rules["shout"] and not shouting:
            self.emit(events.IGNORED, seat, NO_SHOUT, 0)
            return
        false = False
        if self.starter == NONE:
            kind = self.complete(seat)
            just_broken = has(self.broken, seat) and self.now - self.passed_at < _GRACE_MS
            if kind == NONE and (was_idle or just_broken):
                self.emit(events.IGNORED, seat, NO_LONGER, 0)
                return
            false = kind != suit if self.suited else kind == NONE
        elif suit != self.sign_suit:
            self.locked_until[seat] = self.now + LOCK_MS
            self.emit(events.MISS, seat, LOCK_MS, suit)
            return
        # A pick in the same instant as the sign would give it away.
        self.paces[seat] = max(self.paces[seat], self.now - self.passed_at + _FASTEST_MS)
        self._sign(seat, suit)
        if false:
            self._end_round(only(seat), FALSE)

    # When nobody plays

    def _people(self) -> Seats:
        return self.active & ~self.bots

    def _idle_at(self) -> int:
        return self.touched_at + _IDLE_MS if self._people() else NEVER

    def _go_idle(self) -> None:
        self.idle = 1
        self.touched_at = self.now
        self.emit(events.IDLE, NONE, 0, 0)

    def _wake(self) -> None:
        pause_ms = self.now - self.touched_at
        self.idle = 0
        self.passed_at += pause_ms
        if self.starter != NONE:
            self.sign_at += pause_ms
        for seat in range(self.seats):
            if self.locked_until[seat]:
                self.locked_until[seat] += pause_ms
        self.emit(events.WAKE, NONE, 0, 0)

    def _stall_at(self) -> int:
        return (self.passed_at if self.starter == NONE else self.sign_at) + _STALL_MS

    # For records, watchers and snapshots

    def record_ms(self, seat: int, record: str) -> int:
        """The time to copy a sign. One with a complete hand may have been starting rather than copying."""
        copied = self.reason in (LAST, TIE) and self.complete(seat) == NONE
        return max(0, self.reactions[seat]) if copied else 0

    def public(self) -> tuple[list[int], list[str]]:
        """Who has picked, as every player sees it."""
        return [], ["□" if pick == NONE else "■" for pick in self.picks]

    def consistent(self) -> bool:
        return super().consistent() and self._passes("kortkamp.games.gris.checks")


def direction_of(ballot: int) -> int:
    return ballot % _DIRECTIONS


def _by_rank(card: int) -> int:
    return card % 13 * 4 + card // 13


GAME = Gris
