"""Stress: everyone at once lays cards one rank above or below a centre pile's top.

It follows docs/stress.md. races.py judges a card that comes too late, and events.py lists what is told.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.stress import events
from kortkamp.games.stress.races import PileRaces
from kortkamp.rules.bits import has, only
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.racing import RACE_MS

if TYPE_CHECKING:
    from kortkamp.rules.bits import Bits, Seats

# The verbs, with their a and b.
PLAY = const(0)  # card, aim
RUN = const(1)  # card, aim: the first card of a run
CALL = const(2)  # calls a flip
PICK = const(3)  # card: the one to flip, with no draw pile
TURN = const(4)  # card: turns a hidden one up
SHOUT = const(5)  # when several go out on one flip
# An aim is the pile that the player saw the card fit. If they saw none, it is UNAIMED plus the marked pile.
UNAIMED = const(4)

# Why a round ended.
BY_PLAY = const(0)
BY_FLIP = const(1)
BY_TIME = const(2)
BY_SHOUT = const(3)

SLOTS = const(4)  # a seat's active cards
FIRST_COUNT_MS = 3000
_STUCK_COUNT_MS = const(2000)
_PICK_COUNT_MS = const(3000)
# Timers run before the presses of their millisecond, and a last card or a shout 2 ms behind still counts.
_VERDICT_MS = const(3)
_LOCK_MS = const(1000)
_MOST_DOUBLINGS = const(2)
LONGEST_LOCK_MS = 4000  # after those
_HINT_MS = const(5000)
_CALL_MS = const(10000)
_EARLY_MS = const(1000)  # before the flip
SHOUT_MS = const(5000)  # after it


def fits(card: int, top: int) -> bool:
    """One rank above or below, in a circle where the ace is next to the king."""
    return card != NONE and top != NONE and (card - top) % 13 in (1, 12)


class Stress(PileRaces):
    STATE = PileRaces.STATE + (
        # The cards
        ("deck", 0, 103),
        ("active", NONE, 103),
        ("left", 0, 36),
        ("turned", NONE, 3),
        ("tops", NONE, 103),
        ("laid_from", 0, 3),
        ("moved_at", 0, NEVER),
        # Misses
        ("misses", 0, _MOST_DOUBLINGS),
        ("locked_until", 0, NEVER),
        # The flip
        ("flip_at", 0, NEVER),
        ("caller", NONE, 3),
        ("picks", NONE, 3),
        # The round's end
        ("limit_at", 0, NEVER),
        ("reason", BY_PLAY, BY_SHOUT),
        ("shouts", 0, 15),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.hidden = rules["hidden"]
        self.runs = rules["runs"] and not self.hidden
        self.deck = bytearray(52 if seats == 2 else 104)
        # Seat s is dealt deck[cuts[s]:cuts[s + 1]]: its active cards, then its draw pile from the top.
        self.cuts = [len(self.deck) // seats * seat for seat in range(seats + 1)]
        if seats == 2:
            self.cuts[1] += rules["handicap"]
        self.active = [NONE] * (SLOTS * seats)  # seat after seat: see hand()
        self.left = [0] * seats  # cards, active ones included
        self.turned = [NONE] * seats  # the face-up slot, under `hidden`
        self.tops = [NONE] * seats  # of the centre piles
        self.laid_from = 0  # the slot that the latest card left
        self.moved_at = 0  # the latest play or flip
        self.misses = [0] * seats  # in a row
        self.locked_until = [0] * seats
        self.flip_at = 0  # when the countdown ends, or 0 if there is none
        self.caller = NONE  # who called the coming or latest flip
        self.picks = [NONE] * seats  # the slot picked for the coming flip
        self.limit_at = NEVER  # under `time-limit`
        self.reason = BY_PLAY  # while the round is on, what it will end by if a seat is out
        self.shouts: Seats = 0  # in a countdown, those who were too early

    # The deal, and each seat's cards

    def deal(self) -> None:
        cards = list(range(len(self.deck)))
        self.rng.shuffle(cards)
        self.deck = bytearray(cards)
        self.active = []
        for seat in range(self.seats):
            first = self.cuts[seat]
            self.active += cards[first : first + SLOTS]
            self.left[seat] = self.cuts[seat + 1] - first
            self.tops[seat] = self.turned[seat] = self.picks[seat] = NONE
            self.misses[seat] = self.locked_until[seat] = 0
        self._forget_covers()
        self.round += 1
        self.playing = 1
        self.caller = NONE
        self.reason = BY_PLAY
        self.shouts = 0
        self.moved_at = self.now
        self.due = self.flip_at = self.started_at = self.now + FIRST_COUNT_MS
        limit_s = self.rules["time-limit"]
        self.limit_at = self.started_at + 1000 * limit_s if limit_s else NEVER
        self.emit(events.DEAL, NONE, 0, 0)

    def hand(self, seat: int) -> list[int]:
        """The seat's active cards by slot, with NONE for an empty slot."""
        return self.active[SLOTS * seat : SLOTS * (seat + 1)]

    def card(self, seat: int, slot: int) -> int:
        return self.active[SLOTS * seat + slot]

    def _slot_of(self, seat: int, card: int) -> int:
        """Which of the seat's slots has `card`, or NONE."""
        slot = self.active.index(card) - SLOTS * seat if card in self.active else NONE
        return slot if 0 <= slot < SLOTS else NONE

    def _next_draw(self, seat: int) -> int:
        """The top of the seat's draw pile, or NONE."""
        size = self.left[seat] - SLOTS
        return self.deck[self.cuts[seat + 1] - size] if size > 0 else NONE

    def _take(self, seat: int, slot: int) -> int:
        """Remove an active card, and fill the gap from the draw pile."""
        card = self.card(seat, slot)
        self.active[SLOTS * seat + slot] = self._next_draw(seat)
        self.left[seat] -= 1
        self.laid_from = slot
        if self.turned[seat] == slot:
            self.turned[seat] = NONE
        return card

    # Presses and timers

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats:
            return
        if verb == SHOUT or self.reason == BY_SHOUT:
            if verb == SHOUT and self.must_shout(seat):
                self._shout(seat)
            return
        if verb == CALL:
            if self.may_call(seat):
                self._count_down(seat)
            return
        card = a
        slot = self._slot_of(seat, card)
        if slot == NONE:
            return
        if verb == PICK:
            if self.must_pick(seat) and self.picks[seat] != slot:
                self.picks[seat] = slot
                self.emit(events.PICK, seat, card, 0)
        elif self.now < self.locked_until[seat]:
            return
        elif self.hidden and self.turned[seat] != slot:
            if verb == TURN:
                self.turned[seat] = slot
                self.emit(events.TURN, seat, card, 0)
        elif verb in (PLAY, RUN):
            pile = self._judge(seat, card, b)
            if pile != NONE:
                self._play(seat, slot, pile, verb == RUN)

    def tick(self) -> None:
        if not self.playing:
            self.due = NEVER
        elif 0 in self.left:
            self._finish(self.reason, self.moved_at)
        elif self.now >= self.limit_at:
            self._finish(BY_TIME, self.now)
        elif self.flip_at:
            self._flip()
        elif self._still_for(_CALL_MS):
            self.due = self.limit_at
            self.emit(events.STALL, NONE, 0, 0)
        else:
            self.due = min(self.limit_at, self.moved_at + _CALL_MS)
            self.emit(events.HINT, NONE, 0, 0)

    # Laying a card

    def first_fit(self, card: int, mark: int) -> int:
        """The first pile that `card` fits, counting from pile `mark`, or NONE."""
        for step in range(self.seats):
            pile = (mark + step) % self.seats
            if fits(card, self.tops[pile]):
                return pile
        return NONE

    def _judge(self, seat: int, card: int, aim: int) -> int:
        """The pile that a card goes on, or NONE after any lost race or miss has been dealt with."""
        mark = aim if aim < UNAIMED else aim - UNAIMED
        if mark >= self.seats:
            return NONE
        if aim < UNAIMED and fits(card, self.tops[mark]):
            return NONE if self.flip_at else mark
        # A card that has lost a race costs nothing, and is not sent to another pile.
        for step in range(self.seats):
            pile = (mark + step) % self.seats
            late_ms = self._late_by(card, pile)
            if late_ms != NONE and not fits(card, self.tops[pile]):
                self._lose(seat, card, pile, late_ms)
                self.emit(events.LOST, seat, card, pile)
                return NONE
        if self.flip_at:
            return NONE  # a press during a countdown is never a miss
        pile = self.first_fit(card, mark)
        if pile == NONE:
            self.emit(events.MISS, seat, card, self._lock_out(seat))
        return pile

    def _lock_out(self, seat: int) -> int:
        """Returns for how many ms, which doubles with each miss in a row."""
        lock_ms = _LOCK_MS * 2 ** self.misses[seat]
        self.misses[seat] = min(_MOST_DOUBLINGS, self.misses[seat] + 1)
        self.locked_until[seat] = self.now + lock_ms
        return lock_ms

    def _play(self, seat: int, slot: int, pile: int, run: bool) -> None:
        if self.now - self.moved_at > RACE_MS:
            self._forget_covers()
        under = self.tops[pile]
        self._note_cover(seat, pile, under)
        self.misses[seat] = 0
        if 0 not in self.left:  # or the round's time has stopped already
            self.moved_at = self.now
        card = self.tops[pile] = self._take(seat, slot)
        self.emit(events.PLAY, seat, card, pile)
        if run and self.runs:
            self._run_on(seat, only(slot), pile, card - under)
        if 0 in self.left:
            self.due = self.moved_at + _VERDICT_MS
        elif self.stuck():
            self._count_down(NONE)
        else:
            self.due = min(self.limit_at, self.now + _HINT_MS)

    def _run_on(self, seat: int, refilled: Bits, pile: int, step: int) -> None:
        """Lay each card that is one more `step` in rank. The refilled slots are not part of the run."""
        slot = 0
        while slot < SLOTS:
            card = self.card(seat, slot)
            if card != NONE and not has(refilled, slot) and card % 13 == (self.tops[pile] + step) % 13:
                refilled |= only(slot)
                self.tops[pile] = self._take(seat, slot)
                self.emit(events.RUN, seat, card, pile)
                slot = 0
            else:
                slot += 1

    # When someone overlooks a card

    def _still_for(self, span_ms: int) -> bool:
        return self.playing == 1 and not self.flip_at and self.now - self.moved_at >= span_ms

    def hint(self, seat: int) -> Bits:
        """The slots that are hinted to this seat."""
        return self.playable(seat) if self._still_for(_HINT_MS) else 0

    def playable(self, seat: int) -> Bits:
        """The slots whose cards fit. Under `hidden` it is all of the seat's cards or none."""
        fitting = held = 0
        if self.playing and not self.flip_at and self.reason != BY_SHOUT:
            for slot in range(SLOTS):
                card = self.card(seat, slot)
                if card != NONE:
                    held |= only(slot)
                    if self.first_fit(card, 0) != NONE:
                        fitting |= only(slot)
        return held if fitting and self.hidden else fitting

    def may_call(self, seat: int) -> bool:
        return self._still_for(_CALL_MS) and self.now >= self.locked_until[seat]

    # The flip

    def stuck(self) -> bool:
        """Whether nobody can play. It is asked after every card, so it does not try each on each pile."""
        wanted_ranks = 0
        for top in self.tops:
            wanted_ranks |= only((top + 1) % 13) | only((top - 1) % 13)
        for card in self.active:
            if card != NONE and has(wanted_ranks, card % 13):
                return False
        return True

    def must_pick(self, seat: int) -> bool:
        """Whether the coming flip takes one of this seat's active cards."""
        return self.flip_at > 0 and self.left[seat] <= SLOTS

    def _count_down(self, caller: int) -> None:
        span_ms = _STUCK_COUNT_MS
        for seat in range(self.seats):
            if 1 < self.left[seat] <= SLOTS and not has(self.bots, seat):
                span_ms = _PICK_COUNT_MS  # a person has cards to pick from
        self.caller = caller
        self.flip_at = self.now + span_ms
        self.due = min(self.limit_at, self.flip_at)
        self.emit(events.COUNTDOWN, caller, 0, 0)

    def _flip(self) -> None:
        together = self.left.count(1) > 1
        for seat in range(self.seats):
            if self.left[seat] > SLOTS:
                self.tops[seat] = self._next_draw(seat)
                self.left[seat] -= 1
            else:
                slot = max(0, self.picks[seat])  # with no pick, the first remaining card goes
                while self.card(seat, slot) == NONE:
                    slot += 1
                self.tops[seat] = self._take(seat, slot)
            self.picks[seat] = NONE
            self.misses[seat] = 0
            self.locked_until[seat] = self.now + _LOCK_MS if has(self.shouts, seat) else 0
        self.flip_at = self.shouts = 0
        self.moved_at = self.now
        self.due = self.now + SHOUT_MS if together else min(self.limit_at, self.now + _HINT_MS)
        if together:
            self.reason = BY_SHOUT
        self.emit(events.FLIP, self.caller, 0, 0)
        if together:
            return
        if 0 in self.left:
            self._finish(BY_FLIP, self.now)
        elif self.stuck():
            self._count_down(NONE)

    # The round's end

    def must_shout(self, seat: int) -> bool:
        """Whether this seat and another go out on the coming flip, or have just done so."""
        last = 1 if self.flip_at else 0 if self.reason == BY_SHOUT else NONE
        return self.playing == 1 and self.left[seat] == last and self.left.count(last) > 1

    def _shout(self, seat: int) -> None:
        if has(self.shouts, seat):
            return
        if self.flip_at:
            if self.now >= self.flip_at - _EARLY_MS:
                self.shouts |= only(seat)
                self.emit(events.EARLY, seat, 0, 0)
        elif self.now >= self.locked_until[seat]:
            if not self.shouts:
                self.moved_at = self.now
                self.due = self.now + _VERDICT_MS
            self.shouts |= only(seat)
            self.emit(events.SHOUT, seat, 0, 0)

    def _finish(self, reason: int, ended_at: int) -> None:
        """The seat with the fewest cards left wins, or the one that shouted. With several, it is a draw."""
        fewest = min(self.left)
        leaders = [seat for seat in range(self.seats) if self.left[seat] == fewest]
        first = [seat for seat in leaders if reason != BY_SHOUT or has(self.shouts, seat)]
        self._score_round(first[0] if len(first) == 1 else NONE, ended_at)
        self.reason = reason
        self.flip_at = 0
        self.emit(events.ROUND, self.winner, reason, sum(map(only, leaders)))

    # For records, watchers and snapshots

    def record_ms(self, seat: int, record: str) -> int:
        """Only a whole round on equal terms counts."""
        return 0 if self.reason == BY_TIME or self.rules["handicap"] else super().record_ms(seat, record)

    def public(self) -> tuple[list[int], list[str]]:
        return list(self.tops), [str(left) for left in self.left]

    def consistent(self) -> bool:
        return self._passes("kortkamp.games.stress.checks")


GAME = Stress
