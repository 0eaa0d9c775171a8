"""Collects the match record, as one board applies it."""

from pathlib import Path
from typing import Any

from kortkamp_tools.record import writer
from kortkamp_tools.sim.handheld import Handheld


class Recorder:
    def __init__(self, board: Handheld) -> None:
        self._board = board
        self.lines: list[dict[str, Any]] = []
        self.rounds = 0
        board.listeners.append(self._hear)

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        contest = self._board.table.contest
        assert contest
        if event != "match" and not self.lines:
            return  # it joined a match that had begun
        line = writer.table_line(contest.kind, contest.game, event, seat, a, b)
        if line:
            self.lines.append(line)
        self.rounds += event == "round"

    def text(self) -> str:
        end = {"event": writer.END, "t": self.lines[-1]["t"] if self.lines else 0}
        return "".join(writer.encode(line) + "\n" for line in [*self.lines, end])

    def save(self, path: Path) -> None:
        path.write_text(self.text(), encoding="utf-8", newline="\n")
