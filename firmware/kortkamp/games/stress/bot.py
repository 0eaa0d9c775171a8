"""A Stress player. It looks, takes time to decide, and then reaches, too late to change its mind."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.stress import events
from kortkamp.games.stress.rules import CALL, PICK, PLAY, RUN, SHOUT, SLOTS, TURN, fits
from kortkamp.rules.bits import all_below, has, only
from kortkamp.rules.bot import Bot
from kortkamp.rules.game import NEVER, NONE

if TYPE_CHECKING:
    from kortkamp.games.stress.rules import Stress
    from kortkamp.rules.bits import Bits
    from kortkamp.rules.bot import Move
    from kortkamp.rules.game import Game

_EASY = const(0)
_HARD = const(2)
_BEGINNER = const(3)
_EXPERT = const(4)
_CASUAL = const(5)
_KEEN = const(6)
_SHARP = const(7)
_SIMPLE = (_EASY, _BEGINNER)  # lay no runs, and remember no hidden card
_PLANNERS = (_HARD, _EXPERT)

_LOOKING = const(0)
_DECIDING = const(1)
_REACHING = const(2)

# Per level, the shortest time for each step; it may take up to twice as long. A reach stays well
# inside the rules' 800 ms, so that a bot loses races without being locked out.
_DECIDE_MS = (1900, 330, 170, 1600, 150, 1900, 1750, 380)
_REACH_MS = (220, 200, 170, 220, 160, 220, 200, 190)
_GLANCE_MS = (300, 80, 40, 300, 40, 200, 120, 60)
# In place of _DECIDE_MS, while the level's habit has hold of it.
_HABIT_MS = (0, 0, 0, 4400, 60, 500, 200, 80)
# All shout before the lock-out of someone who mashes their keys is over.
_SHOUT_MS = (450, 300, 220, 490, 190, 400, 350, 260)
_DASH_LEFT = const(16)
_SPRINT_LEFT = const(10)
_IDLE_MS = const(1000)


class StressBot(Bot):
    STATE = Bot.STATE + (
        ("step", _LOOKING, _REACHING),
        ("verb", PLAY, SHOUT),
        ("card", 0, 103),
        ("pile", 0, 3),
        ("known", 0, all_below(SLOTS)),
    )
    LEVELS = 8

    def __init__(self, game: Game, seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.step = _LOOKING
        self.verb = PLAY
        self.card = 0
        self.pile = 0
        self.known: Bits = 0  # under `hidden`, the slots whose cards it has seen and remembers

    def notice(self, game: Stress, event: str, seat: int, a: int, b: int) -> None:  # type: ignore[override]
        if event == events.TURN:
            if seat == self.seat:
                self._remember(game.turned[seat])
        elif event == events.FLIP and game.must_shout(self.seat):
            self.step = _REACHING
            self.verb = SHOUT
            self._wait(game, _SHOUT_MS)
        elif event in (events.PLAY, events.FLIP, events.COUNTDOWN, events.DEAL):
            if event == events.DEAL:
                self.known = 0
                self.step = _LOOKING
            elif event == events.PLAY and seat == self.seat:
                self.known &= ~only(game.laid_from)
            if self.step == _LOOKING:
                self.due = min(self.due, game.now + _GLANCE_MS[self.level])

    def think(self, game: Stress) -> Move | None:  # type: ignore[override]
        step = self.step
        self.step = _LOOKING
        if not game.playing:
            self.due = NEVER
        elif step == _REACHING:
            self._wait(game, _GLANCE_MS)
            return self.verb, self.card, self.pile
        elif step == _DECIDING and self._still_good(game):
            self.step = _REACHING
            self._wait(game, _REACH_MS)
        elif game.now >= game.locked_until[self.seat] and self._choose(game):
            self.step = _DECIDING
            spans_ms = _HABIT_MS if self._in_habit(game) else _DECIDE_MS
            self._wait(game, spans_ms)
            if game.hidden:
                # There is just one card to think about.
                self.due -= spans_ms[self.level] * 2 // 3
        else:
            self.due = game.now + _IDLE_MS
        return None

    def _wait(self, game: Stress, shortest_ms: tuple[int, ...]) -> None:
        span_ms = shortest_ms[self.level]
        self.due = game.now + span_ms + self.rng.below(span_ms)

    def _in_habit(self, game: Stress) -> bool:
        level = self.level
        left = game.left[self.seat]
        rivals_left = min(game.left[: self.seat] + game.left[self.seat + 1 :])
        if level == _BEGINNER:  # dozes off unless it is behind
            return left <= rivals_left
        if level == _CASUAL:  # starts at a dash
            return left > _DASH_LEFT
        if level == _KEEN:  # hurries when it is behind
            return left > rivals_left
        if level == _SHARP:  # snaps at red cards
            return self.card // 13 % 4 in (1, 2)
        return level == _EXPERT and left <= _SPRINT_LEFT

    def _remember(self, slot: int) -> None:
        if self.level in _SIMPLE:
            self.known = 0
        elif self.level not in _PLANNERS:
            self.known &= ~only(self.rng.below(SLOTS))
        self.known |= only(slot)

    def _still_good(self, game: Stress) -> bool:
        if self.verb not in (PLAY, RUN):
            return True
        return not game.flip_at and fits(self.card, game.tops[self.pile % game.seats])

    def _choose(self, game: Stress) -> bool:
        """Set verb, card and pile to the next move, if there is one."""
        seat = self.seat
        if game.must_shout(seat):  # it has one card to flip, or has taken the seat over after the flip
            self.verb = SHOUT
            return not game.flip_at
        hand = game.hand(seat)
        turned = game.turned[seat]
        seen = [
            hand[slot] if not game.hidden or slot == turned or has(self.known, slot) else NONE
            for slot in range(SLOTS)
        ]
        if game.must_pick(seat) and game.picks[seat] < 0:
            # Its own pile will then take its neighbours.
            slots = [slot for slot in range(SLOTS) if hand[slot] >= 0]
            return self._aim(PICK, hand, self._best(slots, seen))
        if not game.flip_at:
            slots = [slot for slot in range(SLOTS) if game.first_fit(seen[slot], 0) >= 0]
            if slots:
                slot = turned if turned in slots else self._best(slots, seen)
                self.pile = self._pile_for(game, seen, slot)
                lay = PLAY if self.level in _SIMPLE else RUN
                return self._aim(TURN if game.hidden and slot != turned else lay, hand, slot)
            if game.may_call(seat) and not game.hint(seat):
                self.verb = CALL
                return True
        slots = [slot for slot in range(SLOTS) if hand[slot] != seen[slot]]
        return self._aim(TURN, hand, self._best(slots, seen))

    def _aim(self, verb: int, hand: list[int], slot: int) -> bool:
        if slot >= 0:
            self.verb = verb
            self.card = hand[slot]
        return slot >= 0

    def _best(self, slots: list[int], seen: list[int]) -> int:
        """A planner takes the card that most of its others can follow; the rest take any."""
        best = best_score = NONE
        for slot in slots:
            score = self.rng.below(8)
            if self.level in _PLANNERS:
                for second in seen:
                    if fits(second, seen[slot]):
                        score += 8
                        for third in seen:
                            if third != seen[slot] and fits(third, second):
                                score += 8
            if score > best_score:
                best, best_score = slot, score
        return best

    def _pile_for(self, game: Stress, seen: list[int], slot: int) -> int:
        """A planner spares a pile that another of its cards fits."""
        pile = game.first_fit(seen[slot], self.rng.below(game.seats))
        if self.level in _PLANNERS:
            for other in seen:
                if other != seen[slot] and fits(other, game.tops[pile]):
                    return game.first_fit(seen[slot], pile + 1)
        return pile


BOT = StressBot
