"""The result of a round of Stress."""

from __future__ import annotations

from kortkamp.games.common.race_result import RaceResult
from kortkamp.games.stress.rules import BY_TIME


class Result(RaceResult):
    WORDS = ("common", "games/stress/play")
    NAME = "stress"

    def full_round(self) -> bool:
        return self.game.reason != BY_TIME and not self.game.rules["handicap"]

    def shout(self) -> str:
        return self.words["time_up" if self.game.reason == BY_TIME else "cry"]


RESULT = Result
