"""A scripted person at a table with real cards, for the simulator. No board seats one."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.gris_table import events
from kortkamp.games.gris_table.rules import CLAIM, CLAIMING, CONFIRM, JUDGING, PASSING, RACING, REJECT, SIGN
from kortkamp.rules import sign_events
from kortkamp.rules.bits import all_below, has
from kortkamp.rules.bot import Bot
from kortkamp.rules.game import NEVER, NONE

if TYPE_CHECKING:
    from kortkamp.games.gris_table.rules import GrisTable
    from kortkamp.rules.bot import Move

# By phase: the least wait before a move, and how much longer it may be.
_WAIT_MS = ((400, 1600), (3000, 20000), (400, 2400), (1500, 1500))
_ONE_FALSE_IN = const(6)


class _ScriptedPerson(Bot):
    STATE = Bot.STATE + (("phase", NONE, JUDGING),)

    def __init__(self, game: GrisTable, seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.phase = NONE  # the one that `due` was planned for

    def notice(self, game: GrisTable, event: str, seat: int, a: int, b: int) -> None:  # type: ignore[override]
        if event == events.DEAL or event == sign_events.ROUND or game.phase() != self.phase:
            self._plan(game)

    def think(self, game: GrisTable) -> Move | None:  # type: ignore[override]
        planned = self.phase
        # It keeps looking, since a press can go missing.
        self._plan(game)
        if self.due == NEVER or planned != self.phase or not self._has_move(game):
            return None
        if planned == JUDGING:
            return CONFIRM if self.rng.below(_ONE_FALSE_IN) else REJECT, 0, 0
        return CLAIM if planned == CLAIMING else SIGN, 0, 0

    def _plan(self, game: GrisTable) -> None:
        self.phase = game.phase()
        least_ms, spread_ms = _WAIT_MS[self.phase]
        seated = game.playing and has(game.active, self.seat)
        self.due = game.now + least_ms + self.rng.below(spread_ms) if seated else NEVER

    def _has_move(self, game: GrisTable) -> bool:
        if self.phase == CLAIMING:
            return not has(game.claimed, self.seat)
        if self.phase == RACING:
            return not has(game.signed, self.seat)
        # The lowest seat in the round gives the verdict.
        return self.phase == PASSING or not game.active & all_below(self.seat)


BOT = _ScriptedPerson
