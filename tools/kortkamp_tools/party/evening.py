"""What is kept of an evening: who has won how much, and the match record."""

import sys
from collections import Counter
from pathlib import Path

from kortkamp.match.table import Table
from kortkamp_tools.record import writer
from kortkamp_tools.record.file import RecordFile


class Record:
    """The file is whole after every round, so a laptop that dies loses only the round in play."""

    def __init__(self, path: Path) -> None:
        self.file = RecordFile(path)
        # For each line of this match: the table's count of events, and the file's size before it.
        self._lines: list[tuple[int, int]] = []
        self._events = 0
        self._seed: int | None = None

    def hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        assert table.contest
        kind, game = table.contest.kind, table.contest.game
        if event == "match":
            self._lines = []
            self._seed = game.seed
        elif game.seed != self._seed:
            return  # it began before the laptop could see it
        elif table.events > self._events + 1:
            print("kortkamp: part of this match was missed, so its record stops here", file=sys.stderr)
            self._seed = None
            return
        # A break in the ring can keep from every board a verdict that the laptop saw. That is undone.
        while self._lines and self._lines[-1][0] >= table.events:
            self.file.take_back(self._lines.pop()[1])
        self._events = table.events
        if line := writer.table_line(kind, game, event, seat, a, b):
            self._lines.append((table.events, self.file.size))
            self.file.add(line)
        if event in ("match", "round"):
            self.file.save_or_tell()


class Tally:
    """Matches won and played, by name or else by board. Bots and shared boards are left out."""

    def __init__(self) -> None:
        self.won: Counter[str | int] = Counter()
        self.played: Counter[str | int] = Counter()
        self._counted = 0

    def hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        assert table.contest
        game = table.contest.game
        if event != "round" or not game.finished or table.match_id == self._counted:
            return
        self._counted = table.match_id
        for at, player in enumerate(table.players):
            if player[0] and table.players.count(player) == 1:
                self.played[self.key(player)] += 1
                self.won[self.key(player)] += game.winners >> at & 1

    @staticmethod
    def key(player: tuple[int, str]) -> str | int:
        return player[1] or player[0]
