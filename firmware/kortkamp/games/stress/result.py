"""The result of a round of Stress."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.race_result import RaceResult
from kortkamp.games.stress.rules import BY_SHOUT, BY_TIME

if TYPE_CHECKING:
    from kortkamp.games.stress.rules import Stress
    from kortkamp.ui.files import Words


def why(game: Stress, words: Words) -> str:
    """What decided the round, or made it a draw. Empty if the cards left say it all."""
    won = game.winner >= 0
    if game.reason == BY_TIME:
        return words["time_up" if won else "draw.same_cards"]
    if game.reason == BY_SHOUT:
        return words["first_shout" if won else "draw.two_shouts" if game.shouts else "draw.no_shout"]
    return "" if won else words["draw.both_out"]


class Result(RaceResult):
    WORDS = ("common", "games/stress/result")
    CLOSE = 3

    def shout(self) -> str:
        return self.words["cry.time" if self.game.reason == BY_TIME else "cry"]

    def left(self) -> list[int]:
        return list(self.game.left)

    def lines(self) -> list[str]:
        return super().lines() if self.game.winner >= 0 else [why(self.game, self.words)]

    def facts(self) -> list[str]:
        decided_by = why(self.game, self.words) if self.game.winner >= 0 else ""
        return [decided_by] * bool(decided_by) + super().facts()


RESULT = Result
