"""Testing the link cables from the REPL, whatever state the boards' own files are in.

Each held board sends the greeting that the game sends, with a tag of its own. The next held
board hears it directly; a board that runs the game adds the tag to its own greeting.
"""

from dataclasses import dataclass, field
from typing import Any

from kortkamp.link.frames import CONTROL, Framer
from kortkamp.link.ring import PROTOCOL, hello_head
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.models import Model

GREETING = hello_head(PROTOCOL)
TAG_BYTES = 3
ITSELF, GAME = "itself", "a board that runs the game"

# A ring that had stepped up is back at 115200 baud within a lap of 300 ms of silence.
_OPEN = """
import board, busio, time
time.sleep(0.5)
uart = busio.UART(board.%s, board.%s, baudrate=115200, timeout=0, receiver_buffer_size=4096)
print(None)
"""
SEND = "print(uart.write(%r))"
LISTEN = """
time.sleep(0.4)
print(repr(uart.read(uart.in_waiting or 1) or b""))
"""


@dataclass
class Probe:
    label: str
    console: Console
    model: Model


@dataclass
class Wires:
    """What one board's two wires did."""

    hears: str | None = None  # who is on the inward wire
    reaches: str | None = None  # who got what it sent
    senders: set[int] = field(default_factory=set)  # the places of the held boards that it heard
    noise: bool = False
    other_protocol: bool = False
    error: str | None = None


class _Pipe:
    """As much of a UART as the firmware's framer needs."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = bytearray(data)

    @property
    def in_waiting(self) -> int:
        return len(self.data)

    def readinto(self, buffer: bytearray) -> int:
        buffer[:] = self.data[: len(buffer)]
        del self.data[: len(buffer)]
        return len(buffer)

    def write(self, data: bytes) -> None:
        self.data += data


def check_cables(probes: list[Probe]) -> list[Wires]:
    # High tags, since the lowest tag in a ring is the one that must start its session.
    tags = [b"\xff\xff" + bytes((255 - place,)) for place in range(len(probes))]
    wires = [Wires() for _ in probes]
    heard = [b""] * len(probes)
    # Every board finishes a step before any takes the next, so none has to be quick.
    for snippets in (
        [_OPEN % (probe.model.tx, probe.model.rx) for probe in probes],
        [SEND % (frame(GREETING + tag) * 3) for tag in tags],
        [LISTEN] * len(probes),
    ):
        for place, probe in enumerate(probes):
            try:
                if wires[place].error is None:
                    answer = probe.console.run(snippets[place])
                    heard[place] = answer if isinstance(answer, bytes) else b""
            except Failure as failure:
                wires[place].error = str(failure)
    for place, data in enumerate(heard):
        _judge(place, data, probes, tags, wires)
    return wires


def _judge(place: int, data: bytes, probes: list[Probe], tags: list[bytes], wires: list[Wires]) -> None:
    own = wires[place]
    for body in greetings(data):
        own.hears = GAME
        if body[1:4] != GREETING[1:4]:
            own.other_protocol = True
            continue
        for hops, at in enumerate(range(len(GREETING), len(body), TAG_BYTES)):
            if (tag := body[at : at + TAG_BYTES]) not in tags:
                continue
            sender = tags.index(tag)
            own.senders.add(sender)
            if hops:
                wires[sender].reaches = GAME
            else:
                own.hears = ITSELF if sender == place else probes[sender].label
                wires[sender].reaches = ITSELF if sender == place else probes[place].label
    own.noise = bool(data) and own.hears is None


def frame(body: bytes) -> bytes:
    pipe: Any = _Pipe()
    framer = Framer(pipe)
    framer.body[: len(body)] = body
    framer.send(len(body), 0)
    return bytes(pipe.data)


def greetings(data: bytes) -> list[bytes]:
    pipe: Any = _Pipe(data)
    framer = Framer(pipe)
    bodies = []
    while (ready := framer.ready()) or framer.damaged:
        framer.damaged = False
        length = framer.read(0) if ready else 0
        if length and framer.received[0] == CONTROL:
            bodies.append(bytes(framer.received[:length]))
    return bodies
