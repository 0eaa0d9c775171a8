"""Stress: everyone at once lays cards one rank above or below a centre pile's top.

Events, with their seat, a and b:
    deal                              the first countdown has begun
    countdown   caller or NONE        a later countdown has begun; it ends at `flip_at`
    pick        seat, card            the card that a seat with no draw pile will flip
    flip        caller or NONE        every pile has a new top
    play        seat, card, pile      from slot `laid_from`
    run         seat, card, pile      a further card of the run that a "play" began
    turn        seat, card
    miss        seat, card, lock-out in ms
    lost        seat, card, pile      by `lost_ms[seat]`, to `race_winner`
    hint                              5 s of standstill: see hint()
    stall                             10 s of standstill: see may_call()
    round       winner or NONE, reason, `leaders`
"""

from __future__ import annotations

from kortkamp import const
from kortkamp.rules.game import NEVER, NONE, Game

# Verbs. All but CALL name a card in a; PLAY and RUN name a pile in b.
PLAY = const(0)
RUN = const(1)
CALL = const(2)
PICK = const(3)
TURN = const(4)
# Added to b when the player saw no pile that fits, so that b is only their mark.
UNAIMED = const(4)

# Why a round ended.
BY_PLAY = const(0)
BY_FLIP = const(1)
BY_TIME = const(2)

_FIRST_COUNT_MS = const(3000)
_STUCK_COUNT_MS = const(2000)
_PICK_COUNT_MS = const(3000)
_GRACE_MS = const(800)
# Timers run before the presses of their millisecond, and a last card 2 ms behind still counts.
_VERDICT_MS = const(3)
_LOCK_MS = const(1000)
_HINT_MS = const(5000)
_CALL_MS = const(10000)
_MOST_RACES = const(255)


def fits(card: int, top: int) -> bool:
    return card >= 0 and top >= 0 and (card - top) % 13 in (1, 12)


class Stress(Game):
    STATE = Game.STATE + (
        ("deck", 0, 103),
        ("active", NONE, 103),
        ("tops", NONE, 103),
        ("left", 0, 36),
        ("turned", NONE, 3),
        ("picks", NONE, 3),
        ("laid_from", 0, 3),
        ("misses", 0, 2),
        ("locked_until", 0, NEVER),
        ("lost_ms", 0, _GRACE_MS),
        ("covered", 0, NEVER),
        ("coverers", 0, 4),
        ("race_winner", NONE, 3),
        ("races", 0, _MOST_RACES),
        ("closest_ms", NONE, _GRACE_MS),
        ("epoch", 0, NEVER),
        ("moved_at", 0, NEVER),
        ("flip_at", 0, NEVER),
        ("caller", NONE, 3),
        ("started_at", 0, NEVER),
        ("limit_at", 0, NEVER),
        ("length_ms", 0, NEVER),
        ("wins", 0, 99),
        ("winner", NONE, 3),
        ("leaders", 0, 15),
        ("reason", 0, 2),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.hidden = rules["hidden"]
        self.runs = rules["runs"] and not self.hidden
        self.deck = bytearray(52 if seats == 2 else 104)
        # Seat s is dealt deck[cuts[s]:cuts[s + 1]]: four active cards, then the draw pile from its top.
        self.cuts = [len(self.deck) // seats * seat for seat in range(seats + 1)]
        if seats == 2:
            self.cuts[1] += rules["handicap"]
        self.active = [NONE] * (4 * seats)  # the card in each slot, at 4 * seat + slot
        self.tops = [NONE] * seats
        self.left = [0] * seats  # active cards included, so above 4 there is a draw pile
        self.turned = [NONE] * seats  # the face-up slot, under `hidden`
        self.picks = [NONE] * seats  # the slot picked for the coming flip
        self.laid_from = 0  # the slot that the latest card left
        self.misses = [0] * seats  # in a row
        self.locked_until = [0] * seats
        self.lost_ms = [0] * seats  # the margin of each seat's latest lost race
        # At 13 * pile + rank: when that rank was last covered, or 0. Counted from `epoch`, which
        # moves up at every lull, to keep snapshots small.
        self.covered = [0] * (13 * seats)
        self._uncovered = [0] * (13 * seats)
        self.coverers = bytearray(13 * seats)  # likewise: 1 + who covered it, until that has won a race
        self.race_winner = NONE  # of the latest lost race, unless it was already counted or against oneself
        self.races = [0] * seats  # won in this match
        self.closest_ms = NONE  # the smallest margin of those
        self.epoch = 0
        self.moved_at = 0  # the latest play or flip
        self.flip_at = 0  # when the countdown ends, or 0 if there is none
        self.caller = NONE  # who called the coming or latest flip
        self.started_at = 0  # the round's first flip
        self.limit_at = NEVER
        self.wins: list[int] = [0] * seats
        # The latest result. With several leaders there is no winner, and the round is replayed.
        self.length_ms = 0
        self.winner = NONE
        self.leaders = 0  # a bit per seat with the fewest cards left
        self.reason = BY_PLAY

    def first_fit(self, card: int, mark: int) -> int:
        """The first pile that `card` fits, counting from pile `mark`, or NONE."""
        for step in range(self.seats):
            pile = (mark + step) % self.seats
            if fits(card, self.tops[pile]):
                return pile
        return NONE

    def may_call(self, seat: int) -> bool:
        return self._still_for(_CALL_MS) and self.now >= self.locked_until[seat]

    def must_pick(self, seat: int) -> bool:
        """Whether the coming flip takes one of this seat's active cards."""
        return self.flip_at > 0 and self.left[seat] <= 4

    def hint(self, seat: int) -> int:
        """A bit per hinted slot. Under `hidden` it is all of the seat's cards or none."""
        return self.playable(seat) if self._still_for(_HINT_MS) else 0

    def playable(self, seat: int) -> int:
        """What hint() would give, without its wait."""
        fitting = held = 0
        if self.playing and not self.flip_at:
            for slot in range(4):
                card = self.active[4 * seat + slot]
                held |= (card >= 0) << slot
                fitting |= (self.first_fit(card, 0) >= 0) << slot
        return held if fitting and self.hidden else fitting

    def stuck(self) -> bool:
        wanted = 0
        for top in self.tops:
            wanted |= 1 << (top + 1) % 13 | 1 << (top + 12) % 13
        for card in self.active:
            if card >= 0 and wanted >> card % 13 & 1:
                return False
        return True

    def deal(self) -> None:
        cards = list(range(len(self.deck)))
        self.rng.shuffle(cards)
        self.deck = bytearray(cards)
        for seat in range(self.seats):
            first = self.cuts[seat]
            self.active[4 * seat : 4 * seat + 4] = cards[first : first + 4]
            self.left[seat] = self.cuts[seat + 1] - first
            self.tops[seat] = self.turned[seat] = self.picks[seat] = NONE
            self.misses[seat] = self.locked_until[seat] = 0
        self._forget()
        self.round += 1
        self.playing = 1
        self.caller = NONE
        self.moved_at = self.now
        self.due = self.flip_at = self.started_at = self.now + _FIRST_COUNT_MS
        limit_s = self.rules["time-limit"]
        self.limit_at = self.started_at + 1000 * limit_s if limit_s else NEVER
        self.emit("deal", NONE, 0, 0)

    def act(self, seat: int, verb: int, a: int, b: int) -> None:
        if not self.playing or not 0 <= seat < self.seats:
            return
        if verb == CALL:
            if self.may_call(seat):
                self._count_down(seat)
            return
        slot = self.active.index(a) - 4 * seat if a in self.active else NONE
        if not 0 <= slot < 4:
            return
        if verb == PICK:
            if self.must_pick(seat) and self.picks[seat] != slot:
                self.picks[seat] = slot
                self.emit("pick", seat, a, 0)
        elif self.now < self.locked_until[seat]:
            return
        elif self.hidden and self.turned[seat] != slot:
            if verb == TURN:
                self.turned[seat] = slot
                self.emit("turn", seat, a, 0)
        elif verb <= RUN and b < 2 * UNAIMED and b & 3 < self.seats:
            pile = self._judge(seat, a, b)
            if pile >= 0:
                self._play(seat, slot, pile, verb == RUN)

    def tick(self) -> None:
        if not self.playing:
            self.due = NEVER
        elif 0 in self.left:
            self._finish(BY_PLAY, self.moved_at)
        elif self.now >= self.limit_at:
            self._finish(BY_TIME, self.now)
        elif self.flip_at:
            self._flip()
        else:
            stalled = self._still_for(_CALL_MS)
            self.due = min(self.limit_at, NEVER if stalled else self.moved_at + _CALL_MS)
            self.emit("stall" if stalled else "hint", NONE, 0, 0)

    def record_ms(self, seat: int, record: str) -> int:
        """Only a whole round on equal terms counts."""
        return 0 if self.reason == BY_TIME or self.rules["handicap"] else super().record_ms(seat, record)

    def public(self) -> tuple[list[int], list[str]]:
        return list(self.tops), [str(left) for left in self.left]

    def consistent(self) -> bool:
        cards = [card for card in self.active + self.tops if card >= 0]
        for seat in range(self.seats):
            left = self.left[seat]
            end = self.cuts[seat + 1]
            empty = self.active[4 * seat : 4 * seat + 4].count(NONE)
            if left > end - self.cuts[seat] or 4 - empty != min(left, 4):
                return False
            for slot in (self.turned[seat], self.picks[seat]):
                if slot >= 0 and self.active[4 * seat + slot] < 0:
                    return False
            cards.extend(self.deck[end - max(0, left - 4) : end])
        if self.playing and (self.finished or (NONE in self.tops and not self.flip_at)):
            return False
        if self.playing and (self.flip_at or 0 in self.left) and self.due > self.now + _FIRST_COUNT_MS:
            return False
        return (
            len(set(cards)) == len(cards)
            and self.epoch <= self.moved_at <= self.now
            and max(self.locked_until) <= self.now + 4 * _LOCK_MS
            and max(self.winner, self.caller, max(self.coverers) - 1) < self.seats
            and (self.finished == 1 or max(self.wins) < self.rules["wins"])
        )

    def _still_for(self, span_ms: int) -> bool:
        return self.playing == 1 and not self.flip_at and self.now - self.moved_at >= span_ms

    def _forget(self) -> None:
        self.epoch = self.now
        self.covered[:] = self._uncovered

    def _lose(self, seat: int, card: int, pile: int, late_ms: int) -> None:
        """Note a lost race, and who won it."""
        above = 13 * pile + (card + 1) % 13
        below = 13 * pile + (card + 12) % 13
        wanted = above if self.covered[above] > self.covered[below] else below
        winner = self.coverers[wanted] - 1
        self.race_winner = NONE
        if self.covered[wanted] and winner not in (NONE, seat):
            self.coverers[wanted] = 0
            self.race_winner = winner
            self.races[winner] = min(_MOST_RACES, self.races[winner] + 1)
            if not 0 <= self.closest_ms <= late_ms:
                self.closest_ms = late_ms
        self.lost_ms[seat] = late_ms

    def _judge(self, seat: int, card: int, aim: int) -> int:
        """The pile that a play goes on, or NONE after any lost race or miss has been dealt with."""
        mark = aim & 3
        if aim < UNAIMED and fits(card, self.tops[mark]):
            return NONE if self.flip_at else mark
        for step in range(self.seats):
            pile = (mark + step) % self.seats
            row = 13 * pile
            covered = max(self.covered[row + (card + 1) % 13], self.covered[row + (card + 12) % 13])
            late_ms = self.now - self.epoch + 1 - covered
            if covered and 0 <= late_ms <= _GRACE_MS and not fits(card, self.tops[pile]):
                self._lose(seat, card, pile, late_ms)
                self.emit("lost", seat, card, pile)
                return NONE
        if self.flip_at:
            return NONE
        pile = self.first_fit(card, mark)
        if pile < 0:
            lock_ms = _LOCK_MS << self.misses[seat]
            self.misses[seat] = min(2, self.misses[seat] + 1)
            self.locked_until[seat] = self.now + lock_ms
            self.emit("miss", seat, card, lock_ms)
        return pile

    def _take(self, seat: int, slot: int) -> int:
        """Remove an active card, and refill its slot."""
        card = self.active[4 * seat + slot]
        drawable = self.left[seat] - 4
        self.active[4 * seat + slot] = self.deck[self.cuts[seat + 1] - drawable] if drawable > 0 else NONE
        self.left[seat] -= 1
        self.laid_from = slot
        if self.turned[seat] == slot:
            self.turned[seat] = NONE
        return card

    def _play(self, seat: int, slot: int, pile: int, run: bool) -> None:
        now = self.now
        if now - self.moved_at > _GRACE_MS:
            self._forget()
        under = self.tops[pile]
        self.covered[13 * pile + under % 13] = now - self.epoch + 1
        self.coverers[13 * pile + under % 13] = seat + 1
        self.misses[seat] = 0
        if 0 not in self.left:
            self.moved_at = now
        card = self.tops[pile] = self._take(seat, slot)
        self.emit("play", seat, card, pile)
        if run and self.runs:
            self._run_on(seat, 1 << slot, pile, card - under)
        if 0 in self.left:
            self.due = self.moved_at + _VERDICT_MS
        elif self.stuck():
            self._count_down(NONE)
        else:
            self.due = min(self.limit_at, now + _HINT_MS)

    def _run_on(self, seat: int, refilled: int, pile: int, step: int) -> None:
        slot = 0
        while slot < 4:
            card = self.active[4 * seat + slot]
            if card >= 0 and not refilled >> slot & 1 and (card - self.tops[pile] - step) % 13 == 0:
                refilled |= 1 << slot
                self.tops[pile] = self._take(seat, slot)
                self.emit("run", seat, card, pile)
                slot = 0
            else:
                slot += 1

    def _count_down(self, caller: int) -> None:
        span_ms = _STUCK_COUNT_MS
        for seat in range(self.seats):
            if 1 < self.left[seat] <= 4 and not self.bots >> seat & 1:
                span_ms = _PICK_COUNT_MS
        self.caller = caller
        self.flip_at = self.now + span_ms
        self.due = min(self.limit_at, self.flip_at)
        self.emit("countdown", caller, 0, 0)

    def _flip(self) -> None:
        for seat in range(self.seats):
            drawable = self.left[seat] - 4
            if drawable > 0:
                self.tops[seat] = self.deck[self.cuts[seat + 1] - drawable]
                self.left[seat] -= 1
            else:
                slot = max(0, self.picks[seat])
                while self.active[4 * seat + slot] < 0:
                    slot += 1
                self.tops[seat] = self._take(seat, slot)
            self.picks[seat] = NONE
            self.misses[seat] = self.locked_until[seat] = 0
        self.flip_at = 0
        self.moved_at = self.now
        self.due = min(self.limit_at, self.now + _HINT_MS)
        self.emit("flip", self.caller, 0, 0)
        if 0 in self.left:
            self._finish(BY_FLIP, self.now)
        elif self.stuck():
            self._count_down(NONE)

    def _finish(self, reason: int, at: int) -> None:
        fewest = min(self.left)
        self.leaders = sum(1 << seat for seat in range(self.seats) if self.left[seat] == fewest)
        self.winner = self.left.index(fewest) if self.left.count(fewest) == 1 else NONE
        if self.winner >= 0:
            self.wins[self.winner] += 1
            if self.wins[self.winner] >= self.rules["wins"]:
                self.finished = 1
                self.winners = self.leaders
        self.reason = reason
        self.length_ms = max(0, at - self.started_at)
        self.playing = self.flip_at = 0
        self.due = NEVER
        self.emit("round", self.winner, reason, self.leaders)


GAME = Stress
