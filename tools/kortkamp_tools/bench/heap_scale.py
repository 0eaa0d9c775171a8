"""Boards that weigh their own heap. Only a board can do that, so a probe rides along with the game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

# The longest name, and the language with the longest words.
HEAVIEST_SETTINGS = {"name": "Åshildur", "lang": "nb"}

_PROBE = Path(__file__).with_name("heap_probe.txt")
_READING = re.compile(r"^heap (?:kortkamp\.)?(\S+) ([01]) (\d+) (\d+)\s", re.MULTILINE)
_DONE = "\ndone"

Board = TypeVar("Board")


class Reading(NamedTuple):
    """In bytes, after collecting, and with the probe on board."""

    screen: str
    live: int
    free: int


def probe(held_back: int) -> str:
    """The program that starts the game, which must do without so many bytes."""
    return _PROBE.read_text(encoding="utf-8").replace("HELD_BACK", str(held_back))


class Scale(ABC, Generic[Board]):
    """The talk with the probe. A subclass reaches the boards, emulated or attached."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self.boards = list(boards)
        self.on: list[Board] = []
        self._read = dict.fromkeys(boards, 0)

    def do(self, code: str, then_ms: int = 0, leap_ms: int = 0, boards: Sequence[Board] = ()) -> None:
        """An idle board's clock goes forward by leaps of `leap_ms`, which linked boards cannot bear."""
        counts = {board: self._printed(board).count(_DONE) for board in boards or self.on}
        for board in counts:
            self._order(board, then_ms, f"leap = {leap_ms}; {code}")
        self._wait_for(_DONE, counts, then_ms + 20_000)

    def ask(self, expression: str, boards: Sequence[Board] = ()) -> list[int]:
        self.do(f"print('answer', int({expression}))", boards=boards)
        return [int(re.findall(r"\nanswer (\d+)", self._printed(board))[-1]) for board in boards or self.on]

    def readings(self, board: Board) -> list[Reading]:
        """Since the last call."""
        text = self._printed(board)
        found = _READING.findall(text, self._read[board])
        self._read[board] = text.rfind("\n") + 1
        return [
            Reading(screen + " in a meeting" * int(meeting), int(live), int(free))
            for screen, meeting, live, free in found
        ]

    @abstractmethod
    def _order(self, board: Board, then_ms: int, code: str) -> None:
        """Type a line at the probe."""

    @abstractmethod
    def _printed(self, board: Board) -> str:
        """All that the board has printed."""

    @abstractmethod
    def _wait_for(self, text: str, counts: dict[Board, int], timeout_ms: float) -> None:
        """Until each board has printed `text` more often than its count. Raises Failure if one stops."""
