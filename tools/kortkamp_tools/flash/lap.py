"""Timing a lap of each whole ring. One board stays in the REPL; the others' games pass its greeting on."""

from dataclasses import dataclass

from kortkamp.link.clock import FAIR_HOP_EIGHTHS, FAIR_SPARE_EIGHTHS
from kortkamp.link.frames import OVERHEAD
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.cable import (
    GREETING,
    ITSELF,
    LISTEN,
    SEND,
    TAG_BYTES,
    Probe,
    Wires,
    frame,
    greetings,
)
from kortkamp_tools.flash.console import Console

_LAPS = 15
_START_TRIES = 25  # of 0.4 s each, for the other boards to start the game
_BYTE_MS = 10 / 115.2
_GREETING_HOP_MS = 2  # a game holds a greeting back this long, which it never does to a press
_LATE, _IN_TIME = 0, 1

_TIME = """
def take():
    return uart.read(uart.in_waiting or 1) or b""
def lap(frame, tag):
    take()
    uart.write(frame)
    time.sleep(%f)
    early = take()
    time.sleep(0.15)
    return 1 if tag in early else 0 if tag in early + take() else None
print([lap(frame, tag) for frame, tag in %r])
"""


@dataclass(frozen=True)
class Lap:
    boards: int
    limit_ms: float
    late: int
    tries: int

    @property
    def is_slow(self) -> bool:
        """A redraw can hold up a lap or two. A slow wire holds up most."""
        return 2 * self.late > self.tries


def time_laps(probes: list[Probe], wires: list[Wires]) -> dict[int, Lap | None]:
    """By the place of each ring's first board. None if nothing came round."""
    laps = {}
    for ring in whole_rings(wires):
        try:
            for place in ring[1:]:
                probes[place].console.restart()
            laps[ring[0]] = _time(probes[ring[0]].console)
        except Failure:
            laps[ring[0]] = None
    return laps


def limit_ms(boards: int) -> float:
    """The game's own limit, and what a greeting needs beyond a press."""
    sent = sum(OVERHEAD + len(GREETING) + TAG_BYTES * (hop + 1) for hop in range(boards))
    fair_ms = (FAIR_HOP_EIGHTHS * boards + FAIR_SPARE_EIGHTHS) / 8
    return fair_ms + sent * _BYTE_MS + _GREETING_HOP_MS * (boards - 1)


def whole_rings(wires: list[Wires]) -> list[list[int]]:
    rings = []
    for first, own in enumerate(wires):
        ring = [first]
        for place in ring:  # which grows, against the flow
            ring += sorted(wires[place].senders - set(ring))
        is_whole = any(first in wires[place].senders for place in ring)
        if is_whole and first == min(ring) and own.hears != ITSELF:
            rings.append(ring)
    return rings


def _time(console: Console) -> Lap | None:
    # A game passes on at once only what is news, so each lap has a tag of its own.
    tags = [b"\xff\xfe" + bytes((number,)) for number in range(_LAPS + 1)]
    boards = _count_boards(console, tags.pop())
    if boards is None:
        return None
    limit = limit_ms(boards)
    laps = console.run(_TIME % (limit / 1000, [(frame(GREETING + tag), tag) for tag in tags]))
    late, in_time = laps.count(_LATE), laps.count(_IN_TIME)
    return Lap(boards, limit, late, late + in_time) if 2 * (late + in_time) > _LAPS else None


def _count_boards(console: Console, tag: bytes) -> int | None:
    for _ in range(_START_TRIES):
        console.run(SEND % frame(GREETING + tag))
        for body in greetings(console.run(LISTEN)):
            if body.endswith(tag):
                return (len(body) - len(GREETING)) // TAG_BYTES
    return None
