"""Gris: pass cards until someone's hand is complete, then do not be the last to copy their sign.

Verbs, as (a, b):
    PICK    (card, game.ballot(direction)): the direction counts only under `both-ways`
    SIGN    (suit, 1 if the shout key is held): the suit counts only if `game.suited`
    TOUCH   (any, any): a person pressed some other key

Events, as (seat, a, b), besides `sign` and `round` (see signs.py):
    deal    (-1, 0, 0)
    pick    (seat, card, the direction voted for, or -1 if the board picked)
    pass    (-1, the seats that were picked for as a bit each, direction)
    swap    (seat, the returned card, the card drawn): straight after its pass
    miss    (seat, the lock-out in ms, the wrong suit)
    ignored (seat, NO_SHOUT or NO_LONGER, 0): a sign that neither counted nor cost anything
    unlock  (seat, 0, 0)
    idle, wake  (-1, 0, 0): the round's clocks stand still between the two
"""

from __future__ import annotations

from kortkamp import const
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.signs import FALSE, NO_HAND, PASS_LIMIT, STALLED, SignGame, count

PICK = const(0)
SIGN = const(1)
TOUCH = const(2)

LEFT = const(0)  # to the next higher seat
RIGHT = const(1)

NO_SHOUT = const(0)
NO_LONGER = const(1)  # the hand was complete until the tempo broke it, or the press woke the round

_GRACE_MS = const(1000)
_GAP_MS = const(1000)  # least time between passes; no shorter than the grace, which a pass would end
_SHOW_MS = const(1500)  # the same while a returned card is shown
_LOCK_MS = const(1000)
_IDLE_MS = const(30000)
_STALL_MS = const(300000)
_MOST_PASSES = const(100)
_FASTEST_MS = const(500)  # the pace at which a board picks for a seat that has signed
_SLOWEST_MS = const(3000)


class Gris(SignGame):
    STATE = SignGame.STATE + (
        ("cards", 0, 51),
        ("stock_left", 0, 42),
        ("passed_by", 0, 255),
        ("passes", 0, NEVER),
        ("passed_at", 0, NEVER),
        ("direction", LEFT, RIGHT),
        ("picks", NONE, 51),
        ("votes", NONE, RIGHT),
        ("paces", 0, NEVER),
        ("newest", NONE, 51),
        ("returned", NONE, 51),
        ("broken", 0, 255),
        ("locked_until", 0, NEVER),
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
        self.passed_by = bytearray(52)  # per card, a bit per seat
        self.passes = 0
        self.passed_at = 0  # the last pass, or the deal
        self.direction = LEFT
        self.picks = [NONE] * seats
        self.votes = [NONE] * seats  # NONE until a seat picks for itself
        self.paces = [_GAP_MS + _FASTEST_MS] * seats  # how long each took to pick
        self.newest = [NONE] * seats
        self.returned = [NONE] * seats  # what each set aside at the last pass
        self.broken = 0  # complete hands that the tempo broke at the last pass
        self.locked_until = [0] * seats  # 0 when free
        self.touched_at = 0  # a person's last press; while idle, the start of the pause
        self.idle = 0

    def kind(self, card: int) -> int:
        """The card's suit, or its rank if ranks are collected."""
        return card % 13 if self.by_rank else card // 13

    def hand(self, seat: int) -> list[int]:
        """The seat's cards, sorted so that each kind lies together. Empty if it was not dealt in."""
        cards = self._held(seat)
        cards.sort(key=_by_rank if self.by_rank else None)
        return cards

    def complete(self, seat: int) -> int:
        """The kind of which the seat holds a complete hand, or NONE."""
        return self._enough_of(self._held(seat))

    def neighbour(self, seat: int) -> int:
        """Who gets the seat's card, in the present direction."""
        while True:
            seat = (seat + (1 if self.direction == LEFT else -1)) % self.seats
            if self.active >> seat & 1:
                return seat

    def tempo_at(self) -> int:
        """When the tempo runs out, or NEVER."""
        return self.passed_at + self.tempo_ms if self.tempo_ms else NEVER

    def ballot(self, direction: int = LEFT) -> int:
        """A PICK's b. It names the coming pass, so that a pick that arrives too late for it is dropped."""
        return (self.passes & 127) << 1 | direction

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
        self.emit("deal", NONE, 0, 0)

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats or verb > TOUCH:
            return
        was_idle = self.idle
        # A bot wakes the round only once bots have taken over every seat in it.
        if not self.bots >> seat & 1 or not self.active & ~self.bots:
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
                self.idle = 1
                self.touched_at = self.now
                self.emit("idle", NONE, 0, 0)
            elif self.now >= self._stall_at():
                self._end_round(0, STALLED)
            else:
                self._run_timers()
        self._schedule()

    def record_ms(self, seat: int, record: str) -> int:
        """The time to copy a sign. One with a complete hand may have been starting rather than copying."""
        return max(0, self.reactions[seat]) if self.reason < FALSE and self.complete(seat) == NONE else 0

    def public(self) -> tuple[list[int], list[str]]:
        """Who has picked, as every player sees it."""
        return [], ["□" if pick == NONE else "■" for pick in self.picks]

    def consistent(self) -> bool:
        if not super().consistent() or len(set(self.cards)) != 52:
            return False
        if self.stock_left > 52 - count(self.active) * self.size:
            return False
        latest = max(self.passed_at, self.decided_at(), max(self.locked_until) - _LOCK_MS)
        if self.touched_at > self.now or latest > (self.touched_at if self.idle else self.now):
            return False
        for seat in range(self.seats):
            for card in (self.picks[seat], self.newest[seat]):
                if card != NONE and card not in self._held(seat):
                    return False
        return True

    def _first(self, seat: int) -> int:
        """Where in `cards` an active seat's hand begins."""
        return count(self.active & (1 << seat) - 1) * self.size

    def _held(self, seat: int) -> list[int]:
        first = self._first(seat)
        return self.cards[first : first + self.size * (self.active >> seat & 1)]

    def _enough_of(self, cards: list[int]) -> int:
        tally = bytearray(13)
        for card in cards:
            kind = self.kind(card)
            tally[kind] += 1
            if tally[kind] == self.needed:
                return kind
        return NONE

    def _pick(self, seat: int, card: int, ballot: int) -> None:
        if ballot >> 1 != self.passes & 127 or self.signed >> seat & 1 or card not in self._held(seat):
            return
        vote = ballot & 1 if self.rules["both-ways"] else LEFT
        if self.picks[seat] == NONE:
            self.paces[seat] = min(self.now - self.passed_at, _SLOWEST_MS)
        elif self.picks[seat] == card and self.votes[seat] == vote:
            return
        self.picks[seat] = card
        self.votes[seat] = vote
        self.emit("pick", seat, card, vote)

    def _pick_for(self, seat: int) -> None:
        """The card that came last goes on, which leaves the player the hand that they had chosen."""
        card = self.newest[seat]
        self.picks[seat] = card = self.cards[self._first(seat)] if card == NONE else card
        self.emit("pick", seat, card, NONE)

    def _try_sign(self, seat: int, suit: int, shouting: int, was_idle: int) -> None:
        if self.now < self.locked_until[seat] or not self._may_sign(seat):
            return
        if self.rules["shout"] and not shouting:
            self.emit("ignored", seat, NO_SHOUT, 0)
            return
        true = True
        if self.starter == NONE:
            kind = self.complete(seat)
            if kind == NONE and (
                was_idle or self.broken >> seat & 1 and self.now - self.passed_at < _GRACE_MS
            ):
                self.emit("ignored", seat, NO_LONGER, 0)
                return
            true = kind == suit if self.suited else kind != NONE
        elif suit != self.sign_suit:
            self.locked_until[seat] = self.now + _LOCK_MS
            self.emit("miss", seat, _LOCK_MS, suit)
            return
        # A pick in the same instant as the sign would give it away.
        self.paces[seat] = max(self.paces[seat], self.now - self.passed_at + _FASTEST_MS)
        self._sign(seat, suit)
        if not true:
            self._end_round(1 << seat, FALSE)

    def _wake(self) -> None:
        pause_ms = self.now - self.touched_at
        self.idle = 0
        self.passed_at += pause_ms
        if self.starter != NONE:
            self.sign_at += pause_ms
        for seat in range(self.seats):
            if self.locked_until[seat]:
                self.locked_until[seat] += pause_ms
        self.emit("wake", NONE, 0, 0)

    def _idle_at(self) -> int:
        return self.touched_at + _IDLE_MS if self.active & ~self.bots else NEVER

    def _stall_at(self) -> int:
        return (self.passed_at if self.starter == NONE else self.sign_at) + _STALL_MS

    def _pass_at(self) -> int:
        for seat in range(self.seats):
            if self.picks[seat] == NONE and self.active >> seat & 1:
                return self.tempo_at()
        return min(self.tempo_at(), self.passed_at + (_GAP_MS if max(self.returned) == NONE else _SHOW_MS))

    def _schedule(self) -> None:
        if self.idle or not self.playing:
            self.due = NEVER
            return
        due = 0 if self.race_over() else min(self._idle_at(), self._stall_at(), self._pass_at())
        for seat in range(self.seats if self.signed else 0):
            if self.locked_until[seat]:
                due = min(due, self.locked_until[seat])
            if self.signed >> seat & 1 and self.picks[seat] == NONE:
                due = min(due, self.passed_at + self.paces[seat])
        self.due = max(due, self.now + 1)

    def _run_timers(self) -> None:
        for seat in range(self.seats):
            if 0 < self.locked_until[seat] <= self.now:
                self.locked_until[seat] = 0
                self.emit("unlock", seat, 0, 0)
            waiting = self.signed >> seat & 1 and self.picks[seat] == NONE
            if waiting and self.now >= self.passed_at + self.paces[seat]:
                self._pick_for(seat)
        if self.now >= self._pass_at():
            self._pass()

    def _pass(self) -> None:
        seats = [seat for seat in range(self.seats) if self.active >> seat & 1]
        picked_for = at_risk = self.broken = 0
        for seat in seats:
            if self.picks[seat] == NONE:
                at_risk |= (self.complete(seat) != NONE) << seat
                self._pick_for(seat)
            picked_for |= (self.votes[seat] == NONE) << seat
        lead = self.votes.count(RIGHT) - self.votes.count(LEFT)
        if lead:
            self.direction = RIGHT if lead > 0 else LEFT
        slots = [self.cards.index(card) if card != NONE else NONE for card in self.picks]
        for seat in seats:
            card = self.picks[seat]
            receiver = self.neighbour(seat)
            self.passed_by[card] |= 1 << seat
            self.cards[slots[receiver]] = self.newest[receiver] = card
            self.picks[seat] = self.votes[seat] = self.returned[seat] = NONE
            if self.signed >> seat & 1:
                pace = self.paces[seat] + self.rng.below(401) - 200
                self.paces[seat] = max(_FASTEST_MS, min(pace, _SLOWEST_MS))
        self.passes += 1
        self.passed_at = self.now
        self.emit("pass", NONE, picked_for, self.direction)
        for seat in seats:
            if self.stock_left and self.passed_by[self.newest[seat]] >> seat & 1:
                self._swap(seat, slots[seat])
            if at_risk >> seat & 1 and self.complete(seat) == NONE:
                self.broken |= 1 << seat
        if self.starter == NONE:
            in_play = self.cards[: len(seats) * self.size] + self.cards[52 - self.stock_left :]
            if self._enough_of(in_play) == NONE:
                self._end_round(0, NO_HAND)
            elif self.passes >= _MOST_PASSES:
                self._end_round(0, PASS_LIMIT)

    def _swap(self, seat: int, slot: int) -> None:
        top = 52 - self.stock_left
        self.stock_left -= 1
        self.returned[seat] = card = self.cards[slot]
        self.cards[slot] = self.newest[seat] = drawn = self.cards[top]
        self.cards[top] = card
        self.emit("swap", seat, card, drawn)


def _by_rank(card: int) -> int:
    return card % 13 * 4 + card // 13


GAME = Gris
