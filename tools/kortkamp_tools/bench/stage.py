"""Boards as an instrument sees them: key contacts in; pixel, display and UART bytes out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

from PIL import Image

from kortkamp.ui import keys
from kortkamp_tools.sim.devices import Colour
from kortkamp_tools.sim.graphics import Box
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.world import World


class Sent(NamedTuple):
    start: float  # of its first byte
    end: float
    frame: bytes


class Stage(Protocol):
    kinds: Sequence[str]
    frames: list[list[Sent]]  # per wire; whoever measures may clear them

    @property
    def now(self) -> float: ...
    def run(self, duration_ms: float) -> None: ...
    def wait(self, duration_ms: float) -> None:
        """A cheaper `run`, for when no time is being taken."""

    def tap(self, board: int, key: int, at: float, bounce_ms: float = 0) -> None: ...
    def image(self, board: int) -> Image.Image: ...
    def colours(self, board: int) -> Sequence[Colour]: ...
    def lights(self, board: int, after: float) -> list[tuple[float, Sequence[Colour]]]: ...
    def painted(self, board: int, box: Box, after: float) -> list[float]: ...


class SimulatedStage:
    def __init__(self, world: World) -> None:
        self.world = world
        self.kinds: Sequence[str] = [board.model.name for board in world.boards]
        self.frames: list[list[Sent]] = [[] for _ in world.boards]
        self._lights: list[list[tuple[float, Sequence[Colour]]]] = [[] for _ in world.boards]
        self._paints: list[list[tuple[float, Box]]] = [[] for _ in world.boards]
        for at, board in enumerate(world.boards):
            board.pixel_listeners.append(partial(self._log, self._lights[at], at))
            board.display.on_refresh = partial(self._log, self._paints[at], at)
            board.wire.tap = partial(self._log_frame, at)

    def _log(self, log: list, board: int, what: object) -> None:
        log.append((self.world.boards[board].cpu.time, what))
        del log[:-200]

    def _log_frame(self, wire: int, start: float, frame: bytes) -> None:
        self.frames[wire].append(
            Sent(start, start + len(frame) * self.world.boards[wire].uart.byte_ms, frame)
        )

    @property
    def now(self) -> float:
        return self.world.now

    def run(self, duration_ms: float) -> None:
        self.world.run(duration_ms)

    wait = run

    def tap(self, board: int, key: int, at: float, bounce_ms: float = 0) -> None:
        self.world.boards[board].tap(at, key, bounce_ms=bounce_ms)

    def image(self, board: int) -> Image.Image:
        return self.world.boards[board].image()

    def colours(self, board: int) -> Sequence[Colour]:
        return self.world.boards[board].pixels

    def lights(self, board: int, after: float) -> list[tuple[float, Sequence[Colour]]]:
        return [frame for frame in self._lights[board] if frame[0] > after]

    def painted(self, board: int, box: Box, after: float) -> list[float]:
        return [
            time
            for time, area in self._paints[board]
            if time > after
            and area[0] < box[2]
            and box[0] < area[2]
            and area[1] < box[3]
            and box[1] < area[3]
        ]


def key_for(kind: str, meaning: int) -> int:
    """The key that has this meaning in the menus."""
    return (keys.GRID if MODELS[kind].board.grid else keys.PAD).index(meaning)
