"""The result of a round of Fire like."""

from __future__ import annotations

from kortkamp.games.common.race_result import RaceResult


class Result(RaceResult):
    WORDS = ("common", "games/firelike/play")
    NAME = "firelike"

    def shout(self) -> str:
        return self.words["cry" if self.game.winner >= 0 else "redeal"]


RESULT = Result
