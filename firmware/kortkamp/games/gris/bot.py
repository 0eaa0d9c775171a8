"""A Gris player that looks at its own hand, glances up now and then, and takes a person's time to move."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.gris import events
from kortkamp.games.gris.rules import LEFT, PICK, RIGHT, SIGN, TOUCH
from kortkamp.rules import sign_events
from kortkamp.rules.bits import count, has, only
from kortkamp.rules.bot import Bot
from kortkamp.rules.game import NEVER, NONE

if TYPE_CHECKING:
    from kortkamp.games.gris.rules import Gris
    from kortkamp.rules.bot import Move

# Each by level. Times are the least taken, and up to as much again is added.
_LOOK_MS = (1400, 1000, 700, 1600, 300)
_REACT_MS = (450, 350, 260, 600, 220)
# Chances in 256 at each glance, for each player who has signed.
_SEES_GLOW = (2, 8, 20, 1, 48)
_SEES_FAINT = (8, 20, 44, 4, 100)
# Chances in 256 for each move.
_WRONG_SIGN = (32, 12, 4, 48, 0)
_WRONG_CARD = (40, 10, 0, 56, 0)
_TOO_SOON = (0, 0, 0, 16, 0)  # signs with one card still to go
# Passes without a useful card before giving a kind up.
_PATIENCE = (4, 6, 7, 4, 7)
_VOTES_TO_TURN = const(2)  # at any level, it votes for the other direction after this many

_GLANCE_MS = const(250)
_FAINT_MS = const(1500)
_PLAIN_MS = const(5000)
_SEES_PLAIN = const(200)
_HEARS_SHOUT = const(100)
_RETRY_MS = const(700)  # a scripted player's press can go missing


class GrisBot(Bot):
    STATE = Bot.STATE + (
        ("look_at", 0, NEVER),
        ("glance_at", 0, NEVER),
        ("sign_at", 0, NEVER),
        ("aware", 0, 1),
        ("target", NONE, 12),
        ("given_up", NONE, 12),
        ("starved", 0, 31),
    )

    def __init__(self, game: Gris, seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        # 0 is "not planned", which takes less room in a snapshot than NEVER.
        self.look_at = self.glance_at = self.sign_at = 0
        self.aware = 0  # whether it knows that a sign is out
        self.target = self.given_up = NONE
        self.starved = 0

    def notice(self, game: Gris, event: str, seat: int, a: int, b: int) -> None:  # type: ignore[override]
        if event == events.PASS:
            self.look_at = 0
            fed = game.newest[self.seat] != NONE and game.kind(game.newest[self.seat]) == self.target
            self.starved = 0 if fed else min(self.starved + 1, 31)
        elif event == events.DEAL or event == events.WAKE:
            self.look_at = self.glance_at = self.sign_at = 0
            if event == events.DEAL:
                self.target = self.given_up = NONE
                self.starved = self.aware = 0
        elif event == events.MISS and seat == self.seat:
            self.aware = 1
        elif event == sign_events.SIGN:
            first = a
            if not first and seat != self.seat:
                return
        elif event != sign_events.ROUND:
            return
        self._plan(game)

    def think(self, game: Gris) -> Move | None:  # type: ignore[override]
        now = game.now
        if game.playing and game.idle:
            # The game heeds this only from a person's seat, or once none is left.
            self.due = NEVER if has(game.bots, self.seat) else now + _RETRY_MS
            return TOUCH, 0, 0
        move = None
        if self._in_race(game):
            if 0 < self.sign_at <= now:
                move = self._sign(game)
            elif 0 < self.glance_at <= now:
                self._glance(game)
            if not move and 0 < self.look_at <= now:
                move = self._look(game)
        self._plan(game)
        return move

    def _in_race(self, game: Gris) -> bool:
        return game.playing == 1 and has(game.unsigned(), self.seat)

    def _plan(self, game: Gris) -> None:
        if not self._in_race(game):
            self.due = NEVER
            return
        now = game.now
        if not self.look_at and game.picks[self.seat] == NONE:
            wait_ms = self._about(_LOOK_MS)
            # A short tempo hurries it, and must leave time to sign.
            self.look_at = now + (min(wait_ms, game.tempo_ms * 2 // 3) if game.tempo_ms else wait_ms)
        if not self.glance_at and not self.sign_at and game.starter != NONE:
            self.glance_at = now + 1 + self.rng.below(_GLANCE_MS)
        self.due = max(now + 1, min(self.look_at or NEVER, self.glance_at or NEVER, self.sign_at or NEVER))

    def _about(self, least_ms: tuple[int, ...]) -> int:
        return least_ms[self.level] + self.rng.below(least_ms[self.level])

    def _glance(self, game: Gris) -> None:
        self.glance_at = 0
        if game.starter == NONE or self.sign_at:
            return
        age_ms = game.now - game.sign_at
        # Only people have boards that glow; a bot's sign shows faintly everywhere at once, as a spoon does.
        chance = _SEES_GLOW[self.level] * count(game.signed & ~game.bots)
        shown = game.signs_shown(only(self.seat))
        if age_ms >= _FAINT_MS or shown & game.bots or game.rules["spoons"]:
            chance += _SEES_FAINT[self.level] * count(shown)
        if age_ms >= _PLAIN_MS:
            # Under `look-up` only the signer's own board gets brighter.
            chance += _SEES_PLAIN if shown else _SEES_FAINT[self.level]
        if game.rules["shout"]:
            chance += _HEARS_SHOUT
        if self.aware or self.rng.below(256) < chance:
            self.aware = 1
            self.sign_at = max(game.now + self._about(_REACT_MS), game.locked_until[self.seat])
        else:
            self.glance_at = game.now + _GLANCE_MS

    def _sign(self, game: Gris) -> Move | None:
        self.sign_at = 0
        if not self.aware:
            kind = game.complete(self.seat)
            return None if kind == NONE else (SIGN, kind if game.suited else 0, 1)
        slip = game.suited and self.rng.below(256) < _WRONG_SIGN[self.level]
        return SIGN, (game.sign_suit + 1 + self.rng.below(3)) % 4 if slip else game.sign_suit, 1

    def _look(self, game: Gris) -> Move | None:
        if game.picks[self.seat] != NONE:
            self.look_at = 0
            return None
        self.look_at = game.now + _RETRY_MS
        if game.complete(self.seat) == NONE:
            card = self._spare_card(game)
            if self._dreams(game):
                return SIGN, self.target if game.suited else 0, 1
            other_way = LEFT if game.direction == RIGHT else RIGHT
            return PICK, card, game.ballot(other_way if self.starved >= _VOTES_TO_TURN else game.direction)
        if not self.sign_at and not self.aware:
            self.sign_at = game.now + self._about(_REACT_MS) // 3
        return None

    def _dreams(self, game: Gris) -> bool:
        """Whether it takes a hand that lacks one card for a complete one."""
        chance = _TOO_SOON[self.level]
        if not chance or game.starter != NONE or self.rng.below(256) >= chance:
            return False
        return [game.kind(card) for card in game.hand(self.seat)].count(self.target) == game.needed - 1

    def _spare_card(self, game: Gris) -> int:
        hand = game.hand(self.seat)
        kinds = [game.kind(card) for card in hand]
        close = kinds.count(self.target) >= game.needed - 1
        if self.starved >= _PATIENCE[self.level] << close:
            self.given_up = self.target
            self.starved = 0
        # A kind's worth is its length; the present target wins a tie, and chance settles the rest.
        worths = [
            0 if kind == self.given_up else kinds.count(kind) * 16 + (kind == self.target) * 8
            for kind in kinds
        ]
        self.target = kinds[worths.index(max(worths))]
        if self.rng.below(256) < _WRONG_CARD[self.level]:
            return hand[self.rng.below(len(hand))]
        worths = [worth + self.rng.below(8) for worth in worths]
        return hand[worths.index(min(worths))]


BOT = GrisBot
