"""The result of a round of Stress."""

from __future__ import annotations

from kortkamp.games.common.race_result import RaceResult
from kortkamp.games.stress.rules import BY_TIME


class Result(RaceResult):
    WORDS = ("common", "games/stress/result")
    CLOSE = 3

    def shout(self) -> str:
        return self.words["cry.time" if self.game.reason == BY_TIME else "cry"]

    def left(self) -> list[int]:
        return list(self.game.left)

    def facts(self) -> list[str]:
        return [self.words["time_up"]] * (self.game.reason == BY_TIME) + super().facts()


RESULT = Result
