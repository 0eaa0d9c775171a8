"""The output of `build` on emulated boards, as a Stage."""

from collections.abc import Mapping, Sequence
from functools import partial

from PIL import Image

from kortkamp_tools import build
from kortkamp_tools.bench.stage import Sent
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.devices import Colour
from kortkamp_tools.sim.graphics import Box

READY_LINE = "kortkamp ready"
# That of CircuitPython 9, so that a call that is too deep for it fails on any image.
_SMALLEST_STACK = "CIRCUITPY_PYSTACK_SIZE = 1536\n"


class EmulatedStage:
    cabled = True

    def __init__(
        self,
        kinds: Sequence[str],
        seed: int = 0,
        head_start_ms: float = 0,
        edits: Mapping[int, dict[str, bytes]] | None = None,
    ) -> None:
        """`edits` are files to add to a board's drive, by the board's place."""
        self.kinds = kinds
        self.frames: list[list[Sent]] = [[] for _ in kinds]
        self._partial = [bytearray() for _ in kinds]
        boards = [
            Board(
                kind,
                build.drive_files(kind) | {"settings.toml": _SMALLEST_STACK} | (edits or {}).get(at, {}),
                power_on_ms=137.3 * at,
                head_start_ms=head_start_ms,
                clock_ppm=30 if at % 2 else -30,
                nvm=introduced_nvm(),
            )
            for at, kind in enumerate(kinds)
        ]
        self.rig = Rig(boards, seed)
        for at, wire in enumerate(self.rig.wires):
            wire.on_byte = partial(self._collect, at)
            wire.plugged = wire.plugged and self.cabled
        self.rig.run_until_printed(READY_LINE)

    def _collect(self, wire: int, time: float, byte: int) -> None:
        frame = self._partial[wire]
        if frame or byte > 0xC0:
            frame.append(byte)
            if len(frame) == frame[0] - 0xC0 + 2:
                length_ms = len(frame) * 10_000 / self.rig.boards[wire].uart.baud_rate
                self.frames[wire].append(Sent(time - length_ms, time, bytes(frame)))
                frame.clear()

    @property
    def now(self) -> float:
        return self.rig.now_ms

    def run(self, duration_ms: float) -> None:
        self.rig.run_ms(duration_ms)

    def wait(self, duration_ms: float) -> None:
        with self.rig.dozing():
            self.run(duration_ms)

    def tap(self, board: int, key: int, at: float, bounce_ms: float = 0) -> None:
        self.rig.boards[board].tap(key, at, bounce_ms=bounce_ms)

    def image(self, board: int) -> Image.Image:
        return self.rig.boards[board].screen.image()

    def colours(self, board: int) -> Sequence[Colour]:
        return self.rig.boards[board].pixels.colours

    def lights(self, board: int, after: float) -> list[tuple[float, Sequence[Colour]]]:
        return list(self.rig.boards[board].pixels.frames_after(after))

    def painted(self, board: int, box: Box, after: float) -> list[float]:
        return self.rig.boards[board].screen.change_times(box, after)
