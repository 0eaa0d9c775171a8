"""Emulated boards on a scale. Each has the probe at the top of its code.py."""

import math
from collections.abc import Sequence

from kortkamp_tools import build
from kortkamp_tools.bench.emulated import READY_LINE
from kortkamp_tools.bench.heap_scale import HEAVIEST_SETTINGS, Scale, probe
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.rig import Board, Rig

_SETTINGS = "".join(f'KORTKAMP_{name.upper()} = "{value}"\n' for name, value in HEAVIEST_SETTINGS.items())
_SETTINGS += "CIRCUITPY_PYSTACK_SIZE = 2048\n"
_VOLTS = 3.9  # with a battery, a `pico` is revision B, which has more to hold than the breadboard


class EmulatedScale(Scale[Board]):
    """The boards start switched off, with their cables out."""

    def __init__(self, kinds: Sequence[str], held_back: int = 0) -> None:
        """The first board must do without `held_back` bytes."""
        boards: list[Board] = []
        for kind in kinds:
            ahead = probe(0 if boards else held_back).encode()
            files = build.drive_files(kind, ahead=ahead) | {"settings.toml": _SETTINGS.encode()}
            boards.append(Board(kind, files, power_on_ms=math.inf, volts=_VOLTS))
        super().__init__(boards)
        self.rig = Rig(boards)
        self.plug(False)

    def plug(self, plugged: bool) -> None:
        for wire in self.rig.wires:
            wire.plugged = plugged

    def switch_on(self, boards: Sequence[Board]) -> None:
        for board in boards:
            board.power_on()
        self.on += boards
        self._wait_for(READY_LINE, dict.fromkeys(boards, 0), 20_000)

    def _order(self, board: Board, then_ms: int, code: str) -> None:
        board.console.write(f"{then_ms} {code}\r".encode())

    def _printed(self, board: Board) -> str:
        return board.console.text

    def _wait_for(self, text: str, counts: dict[Board, int], timeout_ms: float) -> None:
        def printed() -> bool:
            for board in self.on:
                if "Traceback" in board.console.text:
                    self.rig.run_ms(200)  # for the rest of it
                    raise Failure(f"the {board.kind} stopped: {board.console.text[-700:]}")
            return all(board.console.text.count(text) > count for board, count in counts.items())

        with self.rig.dozing():
            self.rig.run_until(printed, timeout_ms, poll_ms=10)
