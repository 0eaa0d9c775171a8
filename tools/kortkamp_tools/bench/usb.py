"""Emulated boards on a laptop's USB sockets, in the rig's time."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

from kortkamp_tools.bench.emulated import EmulatedStage
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.usb import UsbLink

# The emulator's USB takes no time. A real laptop serves a port at some moment in each millisecond.
_LEG_MS = 1.0
_LOOK_MS = 1.0  # between the party's looks at its ports
_JOIN_MS = 1000


class _Port:
    def __init__(self, rig: Rig, board: Board, rng: Random) -> None:
        self._rig = rig
        self._board = board
        self._rng = rng
        self._coming: deque[tuple[float, bytes]] = deque()
        self._written_by = 0.0
        board.console.on_output = lambda data: self._coming.append((self._in_a_while(), data))

    def _in_a_while(self) -> float:
        return self._rig.now_ms + self._rng.uniform(0, _LEG_MS)

    def read(self) -> bytes:
        data = b""
        while self._coming and self._coming[0][0] <= self._rig.now_ms:
            data += self._coming.popleft()[1]
        return data

    def write(self, data: bytes) -> int:
        self._written_by = max(self._written_by, self._in_a_while())
        self._board.chip.at(self._written_by, self._board.console.write, data)
        return len(data)


class EmulatedUsb:
    """In the place of `UsbBoards`. The ports stay open, so make it before the boards' offers run out."""

    def __init__(self, rig: Rig, seed: int = 0) -> None:
        self._rig = rig
        rng = Random(seed)
        self._ports = [_Port(rig, board, rng) for board in rig.boards]
        self._links = [self._link(place) for place in range(len(rig.boards))]

    def _link(self, place: int) -> UsbLink:
        board = self._rig.boards[place]
        return UsbLink(board.uid.hex(), board.kind, self._ports[place], lambda: self._rig.now_ms / 1000)

    def poll(self) -> Sequence[UsbLink]:
        for place, link in enumerate(self._links):
            link.exchange()
            if link.ended:
                self._links[place] = self._link(place)
        return [link for link in self._links if link.playing]


class RelayedStage(EmulatedStage):
    """Boards with no cables, in a party's room."""

    cabled = False

    def __init__(self, kinds: Sequence[str], seed: int = 0, record: Path | None = None) -> None:
        super().__init__(kinds, seed)
        usb = EmulatedUsb(self.rig, seed)
        for at, board in enumerate(self.rig.boards):
            self.rig.wires[at].on_byte = None
            assert board.console.on_output
            board.console.on_output = partial(self._overhear, at, board.console.on_output)
        self.room = Room(usb, record, seed)
        self.room.run(self.now)
        self.run(_JOIN_MS)
        if len(self.room.ring.order) < len(kinds):
            raise Failure("an emulated board did not join the party")

    def _overhear(self, wire: int, deliver: Callable[[bytes], object], data: bytes) -> None:
        for byte in data:
            self._collect(wire, self.now, byte)
        deliver(data)

    def run(self, duration_ms: float) -> None:
        end = self.now + duration_ms
        while self.now < end:
            self.rig.run_to(min(end, self.now + _LOOK_MS))
            self.room.run(self.now)
