"""Collects the match record, as one board applies it."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kortkamp_tools.record import writer
from kortkamp_tools.record.file import RecordFile
from kortkamp_tools.sim.handheld import Handheld


def _line(board: Handheld, event: str, seat: int, a: int, b: int) -> "writer.Line | None":
    contest = board.table.contest
    assert contest
    return writer.table_line(contest.kind, contest.game, event, seat, a, b)


class Recorder:
    def __init__(
        self, board: Handheld, file: RecordFile | None = None, others: Sequence[Handheld] = ()
    ) -> None:
        """The lines also go to `file`, which its owner saves.

        After a break in the link, the board may be sent a table some events ahead. `others` heard those.
        """
        self.file = file
        self.lines: list[dict[str, Any]] = []
        self.rounds = 0
        self._board = board
        self._seed: int | None = None  # of the match that the board is in
        self._events = 0  # of that match, which have been dealt with
        self._whole = False  # whether none of them is missing
        self._overheard: dict[tuple[int, int], writer.Line | None] = {}  # by match id and count of events
        board.listeners.append(self._hear)
        board.after_step.append(lambda: self._catch_up(board.table.events))
        for other in others:
            other.listeners.append(partial(self._overhear, other))

    def _overhear(self, other: Handheld, event: str, seat: int, a: int, b: int) -> None:
        if event == "match":
            self._overheard.clear()
        self._overheard[other.table.match_id, other.table.events] = _line(other, event, seat, a, b)

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        table = self._board.table
        if event == "match":
            self._seed, self._whole = self._board.game.seed, True
        else:
            self._catch_up(table.events - 1)
        self._events = table.events
        self._add(_line(self._board, event, seat, a, b))

    def _catch_up(self, events: int) -> None:
        game = self._board.game
        if game and game.seed != self._seed:
            self._seed, self._events, self._whole = game.seed, 0, True
        while game and self._whole and self._events < events:
            self._events += 1
            if (key := (self._board.table.match_id, self._events)) in self._overheard:
                self._add(self._overheard[key])
                continue
            self._whole = False  # a gap would make `replay` refuse the file
            if self.file and self._events > 1:
                print("kortkamp: part of this match was missed, so its record stops here", file=sys.stderr)

    def _add(self, line: "writer.Line | None") -> None:
        if line and self._whole:
            self.lines.append(line)
            if self.file:
                self.file.add(line)
        self.rounds += bool(line and self.lines and line["event"] == "round")

    def text(self) -> str:
        end = {"event": writer.END, "t": self.lines[-1]["t"] if self.lines else 0}
        return "".join(writer.encode(line) + "\n" for line in [*self.lines, end])

    def save(self, path: Path) -> None:
        path.write_text(self.text(), encoding="utf-8", newline="\n")
