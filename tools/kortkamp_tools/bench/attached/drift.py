"""A board's clock against the laptop's, from the start of the run to its end."""

from time import perf_counter
from typing import NamedTuple

from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.figures import remark
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.errors import Failure

NAME = "Clock against the laptop's"
_TRIES = 20
_MOST_PPM = 20_000  # what the shared clock is made for: see docs/link.md


class Mark(NamedTuple):
    """One moment on both clocks, in seconds."""

    doubt: float
    laptop: float
    board: float


def mark(board: Attached) -> Mark:
    """The quickest of several round trips leaves the least doubt about when the board answered."""
    board.load(probes("clock"))
    board.begin(f"tell_the_time({_TRIES})")
    marks = []
    for _ in range(_TRIES):
        asked = perf_counter()
        board.console.type_line("")
        answer = next(board.console.printed_lines(board.timeout_s), "")
        doubt = (perf_counter() - asked) / 2
        if not answer.isdecimal():
            raise Failure("the board did not tell the time")
        marks.append(Mark(doubt, asked + doubt, int(answer) / 1e9))
    board.console.finish()
    return min(marks)


def drift(first: Mark, last: Mark) -> Figure:
    span = last.laptop - first.laptop
    ppm = ((last.board - first.board) / span - 1) * 1e6
    doubt_ppm = (first.doubt + last.doubt) / span * 1e6
    text = f"{ppm:+.0f} ppm, give or take {doubt_ppm:.0f}"
    return remark(NAME, text, abs(ppm) <= _MOST_PPM, f"within {_MOST_PPM} ppm")
