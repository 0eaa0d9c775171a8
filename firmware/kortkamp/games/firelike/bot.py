"""A Four Alike player. It collects one rank in each pile, and gives up a rank that someone is hoarding."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.firelike import events
from kortkamp.games.firelike.rules import HOLD, STUCK, SWAP
from kortkamp.rules.bits import all_below, has, only
from kortkamp.rules.bot import Bot
from kortkamp.rules.game import NEVER, NONE

if TYPE_CHECKING:
    from kortkamp.games.firelike.rules import Firelike
    from kortkamp.rules.bits import Bits
    from kortkamp.rules.bot import Move

_NORMAL = const(1)
_HARD = const(2)
_BEGINNER = const(3)
_EXPERT = const(4)

# Per level. A move takes from this long to twice as long, and a change of pile half of that.
_MOVE_MS = (2200, 1000, 550, 2800, 280)
# Chances in 8 of overlooking the cards that it needs. Speed alone decides too little in this game.
_OVERLOOKS = (3, 1, 0, 5, 0)
# How many cards of a rank it must see others take before it thinks again about collecting it.
_HOARD = (4, 3, 2, 4, 2)
# Fruitless swaps in a row before it gives up a rank, agrees to a redeal, and asks for one.
_PATIENCE = (7, 5, 4, 4, 7)
_AGREE = const(4)
_ASK = const(60)
_GLANCE_MS = const(150)
_NAP_MS = const(8000)


class FirelikeBot(Bot):
    STATE = Bot.STATE + (
        ("wants", NONE, 12),
        ("hoarded", 0, 4),
        ("gone", 0, all_below(13)),
        ("fruitless", 0, _ASK),
        ("patience", 0, 15),
        ("give", NONE, 51),
        ("take", 0, 51),
    )

    def __init__(self, game: Firelike, seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self._start(game)

    def _start(self, game: Firelike) -> None:
        self.wants = [NONE] * game.piles  # the rank that each pile collects
        self.hoarded = [0] * 13  # per rank, how many cards it believes that others are keeping
        self.gone: Bits = 0  # the ranks that have been laid down
        self.fruitless = 0
        self.patience = _PATIENCE[self.level]
        self.give = NONE  # with `take`, the swap that it has decided on
        self.take = 0

    def notice(self, game: Firelike, event: str, seat: int, a: int, b: int) -> None:  # type: ignore[override]
        if event == events.DEAL:
            self._start(game)
            self.due = game.now + _GLANCE_MS
        elif event == events.SWAP and seat != self.seat:
            gave, took = a, b
            self._suspect(gave % 13, -1)
            self._suspect(took % 13, 1)
        elif event == events.DOWN:
            rank = b
            self.gone |= only(rank)
            self._suspect(rank, 4)
            if seat == self.seat and self.level == _BEGINNER:
                self.due = game.now + _NAP_MS

    def think(self, game: Firelike) -> Move | None:  # type: ignore[override]
        self.due = game.now + _GLANCE_MS if game.playing else NEVER
        if not game.playing:
            return None
        if self.give >= 0:
            give, self.give = self.give, NONE
            return SWAP, give, self.take
        piles = [pile for pile in range(game.piles) if not has(game.down[self.seat], pile)]
        for pile in piles:
            if self.wants[pile] < 0:
                self.wants[pile] = self._best_rank(game, piles, pile)
                return None
        if game.counting:
            return None
        if self.fruitless >= (_AGREE if game.stuck else _ASK) and not has(game.stuck, self.seat):
            return STUCK, 1, 0
        pile = self._plan(game, piles)
        span_ms = _MOVE_MS[self.level] + self.rng.below(_MOVE_MS[self.level])
        changes = pile != game.held[self.seat]
        self.due = game.now + span_ms + changes * span_ms // 2
        return (HOLD, pile, 0) if changes else None

    def _suspect(self, rank: int, more: int) -> None:
        count = self.hoarded[rank] = max(0, min(4, self.hoarded[rank] + more))
        if more > 0 and count >= _HOARD[self.level] and rank in self.wants:
            self.wants[self.wants.index(rank)] = NONE

    def _best_rank(self, game: Firelike, piles: list[int], chooser: int) -> int:
        scores = [-100 if has(self.gone, rank) else self.rng.below(3) for rank in range(13)]
        for rank in range(13):
            scores[rank] -= 4 * self.hoarded[rank]
        for card in game.table:
            scores[card % 13] += 3
        for pile in piles:
            for card in game.pile(self.seat, pile):
                scores[card % 13] += 5 if pile == chooser else 3
            if self.wants[pile] >= 0:
                scores[self.wants[pile]] -= 100
        return scores.index(max(scores))

    def _plan(self, game: Firelike, piles: list[int]) -> int:
        """Decide on a swap, and return its pile."""
        wants = [self.wants[pile] for pile in piles]
        takes = [card for card in game.table if card % 13 in wants]
        if takes and self.rng.below(8) < _OVERLOOKS[self.level]:
            takes = []
        if takes:
            near = [card for card in takes if card % 13 == self.wants[game.held[self.seat]]]
            self.take = (near or takes)[0]
            choices = [piles[wants.index(self.take % 13)]]
            self.fruitless = 0
            self.patience = _PATIENCE[self.level] + self.rng.below(4)
        else:
            # Any swap shows the others a card that they may be waiting for.
            self.take = game.table[self._idle_place(game)]
            choices = piles
        # A card gets from one of its piles to another only by way of the table.
        spare = []
        misplaced = []
        for pile in choices:
            for card in game.pile(self.seat, pile):
                if card % 13 != self.wants[pile]:
                    spare.append((pile, card))
                    if card % 13 in wants:
                        misplaced.append((pile, card))
        spare = misplaced or spare
        if self.level in (_HARD, _EXPERT):
            # It sits on the ranks that others collect.
            most = min([self.hoarded[card % 13] for _, card in spare]) + (self.level == _HARD)
            spare = [each for each in spare if self.hoarded[each[1] % 13] <= most]
        pile, self.give = spare[self.rng.below(len(spare))]
        if not takes and not misplaced:
            self._lose_patience(piles)
        return pile

    def _idle_place(self, game: Firelike) -> int:
        """Where it swaps with nothing to gain. Keeping to one place shows the others fewest cards."""
        if self.level == _NORMAL:
            return game.taken_at.index(min(game.taken_at))
        return 0 if self.level == _EXPERT else self.rng.below(4)

    def _lose_patience(self, piles: list[int]) -> None:
        self.fruitless = min(_ASK, self.fruitless + 1)
        if self.patience:
            self.patience -= 1
            return
        # A rank that never turns up is being kept by someone. Older suspicions fade.
        self.patience = _PATIENCE[self.level]
        self.hoarded = [max(0, count - 1) for count in self.hoarded]
        self._suspect(self.wants[piles[self.rng.below(len(piles))]], 4)


BOT = FirelikeBot
