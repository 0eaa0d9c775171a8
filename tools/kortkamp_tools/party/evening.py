"""What is kept of an evening: who has won how much, and the match record."""

import sys
from collections import Counter
from pathlib import Path

from kortkamp.match.table import Table
from kortkamp_tools.record import writer


class Record:
    """The file is whole after every round, so a laptop that dies loses only the round in play."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._kept = 0  # bytes of the matches before this one
        self._lines: list[tuple[int, str]] = []  # of this match, each with the table's count of events
        self._events = self._time = 0
        self._seed: int | None = None

    @property
    def empty(self) -> bool:
        return not (self._kept or self._lines)

    def hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        assert table.contest
        kind, game = table.contest.kind, table.contest.game
        if event == "match":
            if self.save():
                self._kept += len(self._text())
                self._lines = []
            self._lines = [(0, text) for _, text in self._lines]
            self._seed = game.seed
        elif game.seed != self._seed:
            return  # it began before the laptop could see it
        elif table.events > self._events + 1:
            print("kortkamp: part of this match was missed, so its record stops here", file=sys.stderr)
            self._seed = None
            return
        # A break in the ring can keep from every board a verdict that the laptop saw. That is undone.
        while self._lines and self._lines[-1][0] >= table.events:
            self._lines.pop()
        self._events = table.events
        if line := writer.table_line(kind, game, event, seat, a, b):
            self._lines.append((table.events, writer.encode(line) + "\n"))
            self._time = game.now
        if event == "round":
            self.save()

    def _text(self) -> bytes:
        return "".join(text for _, text in self._lines).encode()

    def save(self) -> bool:
        """A full disk does not end the party: what could not be written is kept for the next try."""
        if self.empty:
            return True
        end = writer.encode({"event": writer.END, "t": self._time}) + "\n"
        try:
            with self._path.open("r+b" if self._kept else "wb") as file:
                file.seek(self._kept)
                file.write(self._text() + end.encode())
                file.truncate()
        except OSError as error:
            print(f"kortkamp: cannot write {self._path}: {error.strerror}", file=sys.stderr)
            return False
        return True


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
