"""The result of a round of Gris with real cards."""

from __future__ import annotations

from kortkamp.games.common.sign_result import SignResult


class Result(SignResult):
    WORDS = ("common", "games/common/signs", "games/gris_table/play")

    def name(self, seat: int) -> str:
        return self.words["colour.%d" % self.game.colour(seat)]


RESULT = Result
