"""Finds presses in the frames on a stage's wires, by the layout in link/stream.py."""

import math
from collections.abc import Container, Iterator

from kortkamp.link.frames import CONTROL, OVERHEAD
from kortkamp.match.table import READY
from kortkamp_tools.bench.stage import Stage

_CARD_AT = 4  # in a press, as Node.submit lays it out


def _presses(frame: bytes, size: int) -> Iterator[tuple[int, bytes]]:
    """Each with the ring position that it came from."""
    body = frame[2 : 2 - OVERHEAD]
    at = 2 * size + (7 if body[0] & 0x20 else 1)
    while body[0] < CONTROL and at < len(body):
        end = at + (body[at] & 31) + 1
        if body[at + 1] < READY:
            yield body[at] >> 5, body[at + 1 : end]
        at = end


def presses_sent(stage: Stage, board: int, first_position: int) -> int:
    """Since `frames` was cleared. A press that is sent again has the same stamp, and counts once."""
    size = len(stage.kinds)
    found = {press for sent in stage.frames[board] for press in _presses(sent.frame, size)}
    return sum(origin == (first_position + board) % size for origin, _ in found)


def first_to_arrive(
    stage: Stage, first: int, second: int, first_position: int, cards: Container[int] = range(256)
) -> int:
    """Which of two boards' presses since `frames` was cleared a referee on board 0 would have had first.

    `first_position` is the ring position of board 0. Only presses that name one of `cards` count.
    """
    size = len(stage.kinds)

    def arrival(board: int) -> float:
        for sent in stage.frames[-1 if board else 0]:
            for origin, press in _presses(sent.frame, size):
                if origin == (first_position + board) % size and press[_CARD_AT] in cards:
                    return sent.end if board else sent.start
        return math.inf

    return min(first, second, key=arrival)


def position_of_first(stage: Stage) -> int:
    """Board 0's ring position, from the latest START that it sent."""
    starts = [sent.frame for sent in stage.frames[0] if sent.frame[2] == CONTROL + 1]
    return starts[-1][4] - 1
