"""Emulated boards that weigh their own heap. Only a board can do that, so a probe rides along."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kortkamp_tools import build
from kortkamp_tools.bench.emulated import READY_LINE
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.rig import Board, Rig

_PROBE = Path(__file__).with_name("heap_probe.txt")
_SETTINGS = 'KORTKAMP_NAME = "Åshildur"\nKORTKAMP_LANG = "nb"\nCIRCUITPY_PYSTACK_SIZE = 2048\n'
_READING = re.compile(r"^heap (?:kortkamp\.)?(\S+) ([01]) (\d+) (\d+)\s", re.MULTILINE)
_VOLTS = 3.9  # with a battery, a `pico` is revision B, which has more to hold than the breadboard
_DONE = "\ndone"


class Reading(NamedTuple):
    """In bytes, after collecting, and with the probe on board."""

    screen: str
    live: int
    free: int


class Scale:
    """The boards start switched off, with their cables out."""

    def __init__(self, kinds: Sequence[str], held_back: int = 0) -> None:
        """The first board must do without `held_back` bytes."""
        self.boards: list[Board] = []
        for kind in kinds:
            held = 0 if self.boards else held_back
            probe = _PROBE.read_bytes().replace(b"HELD_BACK", str(held).encode())
            files = build.drive_files(kind, ahead=probe) | {"settings.toml": _SETTINGS.encode()}
            self.boards.append(Board(kind, files, power_on_ms=math.inf, volts=_VOLTS))
        self.rig = Rig(self.boards)
        self.on: list[Board] = []
        self._read = dict.fromkeys(self.boards, 0)
        self.plug(False)

    def plug(self, plugged: bool) -> None:
        for wire in self.rig.wires:
            wire.plugged = plugged

    def switch_on(self, boards: Sequence[Board]) -> None:
        for board in boards:
            board.power_on()
        self.on += boards
        self._wait_for(READY_LINE, dict.fromkeys(boards, 0), 20_000)

    def do(self, code: str, then_ms: int = 0, leap_ms: int = 0, boards: Sequence[Board] = ()) -> None:
        """An idle board's clock goes forward by leaps of `leap_ms`, which linked boards cannot bear."""
        counts = {board: board.console.text.count(_DONE) for board in boards or self.on}
        for board in counts:
            board.console.write(f"{then_ms} leap = {leap_ms}; {code}\r".encode())
        self._wait_for(_DONE, counts, then_ms + 20_000)

    def ask(self, expression: str, boards: Sequence[Board] = ()) -> list[int]:
        self.do(f"print('answer', int({expression}))", boards=boards)
        return [int(re.findall(r"\nanswer (\d+)", board.console.text)[-1]) for board in boards or self.on]

    def readings(self, board: Board) -> list[Reading]:
        """Since the last call."""
        text = board.console.text
        found = _READING.findall(text, self._read[board])
        self._read[board] = text.rfind("\n") + 1
        return [
            Reading(screen + " in a meeting" * int(meeting), int(live), int(free))
            for screen, meeting, live, free in found
        ]

    def _wait_for(self, text: str, counts: dict[Board, int], timeout_ms: float) -> None:
        def printed() -> bool:
            for board in self.on:
                if "Traceback" in board.console.text:
                    self.rig.run_ms(200)  # for the rest of it
                    raise Failure(f"the {board.kind} stopped: {board.console.text[-700:]}")
            return all(board.console.text.count(text) > count for board, count in counts.items())

        with self.rig.dozing():
            self.rig.run_until(printed, timeout_ms, poll_ms=10)
