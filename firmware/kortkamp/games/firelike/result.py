"""The result of a round of Four Alike."""

from __future__ import annotations

from kortkamp.games.common.race_result import RaceResult


class Result(RaceResult):
    WORDS = ("common", "games/firelike/result")
    CLOSE = 1

    def headline(self) -> str:
        return super().headline() if self.game.winner >= 0 else self.words["redeal"]

    def left(self) -> list[int]:
        return [self.game.piles_left(seat) for seat in range(self.game.seats)]


RESULT = Result
