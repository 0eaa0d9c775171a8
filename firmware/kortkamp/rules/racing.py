"""The scores of the racing games, Stress and Four Alike: rounds won, and the statistics of races."""

from __future__ import annotations

from kortkamp import const
from kortkamp.rules.bits import only
from kortkamp.rules.game import NEVER, NONE, Game

RACE_MS = const(800)  # a press that is no later than this has lost a race
_MOST_RACES = const(255)


class RacingGame(Game):
    STATE = Game.STATE + (
        ("started_at", 0, NEVER),
        ("length_ms", 0, NEVER),
        ("winner", NONE, 3),
        ("wins", 0, 99),
        ("race_winner", NONE, 3),
        ("races", 0, _MOST_RACES),
        ("closest_ms", NONE, RACE_MS),
    )

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        super().__init__(seats, rules, seed, bots)
        self.started_at = 0  # when the round's first countdown ends
        self.length_ms = 0
        self.winner = NONE
        self.wins: list[int] = [0] * seats
        self.race_winner = NONE  # of the latest lost race, if that one counted
        self.races = [0] * seats  # won in this match
        self.closest_ms = NONE  # the smallest margin of those

    def _score_round(self, winner: int, ended_at: int) -> None:
        """End the round, and the match if the winner now has enough. A round with no winner is replayed."""
        self.playing = 0
        self.due = NEVER
        self.length_ms = max(0, ended_at - self.started_at)
        self.winner = winner
        if winner != NONE:
            self.wins[winner] += 1
            if self.wins[winner] >= self.rules["wins"]:
                self.finished = 1
                self.winners = only(winner)

    def _score_race(self, winner: int, loser: int, margin_ms: int) -> bool:
        """Whether the race counted. It does not with no winner, or against oneself."""
        self.race_winner = NONE
        if winner == NONE or winner == loser:
            return False
        self.race_winner = winner
        self.races[winner] = min(_MOST_RACES, self.races[winner] + 1)
        if self.closest_ms == NONE or margin_ms < self.closest_ms:
            self.closest_ms = margin_ms
        return True
