"""Each wire's errors and each ring's lap, at every baud rate that the game has."""

from collections.abc import Iterator

from kortkamp.link.fast_ring import _BAUD_RATES
from kortkamp.link.frames import MAX_BODY
from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.figures import MS, measured, remark
from kortkamp_tools.bench.figure import Figure, percentile
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.cable import GAME, ITSELF, Probe, Wires, check_cables, frame
from kortkamp_tools.flash.lap import whole_rings

NAME = "Cable in"
# Lone bits and long runs, which a slow edge or a wrong rate spoils first.
_LONG_FRAME = frame((b"\x55\x00\xff\xaa\x01\xfe\x80\x7f" * 8)[:MAX_BODY])
_PRESS_FRAME = frame(b"\x55\x00\xff\xaa\x01\xfe")  # as long as a press
_BURST, _BURSTS = 60, 2  # a burst fits the buffer that flash/cable.py gives the UART
_LAPS = 25

Finding = tuple[Attached, Figure]


def cables(boards: list[Attached]) -> Iterator[Finding]:
    wires = check_cables([Probe(board.label, board.console, board.model) for board in boards])
    if errors := [own.error for own in wires if own.error]:
        raise Failure(errors[0])
    # Only a board on USB can change its rate, so a wire counts if both of its ends are on one.
    senders = [board for board, own in zip(boards, wires, strict=True) if own.reaches not in (None, GAME)]
    hearers = [board for board, own in zip(boards, wires, strict=True) if own.hears not in (None, GAME)]
    rings = [[boards[place] for place in ring] for ring in whole_rings(wires)]
    rings = [ring for ring in rings if set(ring) <= set(hearers)]
    rings += [[board] for board, own in zip(boards, wires, strict=True) if own.hears == ITSELF]
    for board, own in zip(boards, wires, strict=True):
        yield board, _what_it_hears(own, any(board in ring for ring in rings))
    if not hearers:
        return
    for board in boards:
        board.load(probes("waiting", "cable"))
    for baud in _BAUD_RATES:
        for board in boards:
            board.call(f"tune({baud})")
        yield from _errors(boards, senders, hearers, baud)
        for ring in rings:
            yield ring[0], _lap(ring, baud)


def _what_it_hears(wires: Wires, in_a_ring: bool) -> Figure:
    if in_a_ring:
        return remark(NAME, f"hears {wires.hears}", True)
    if wires.hears == GAME:
        return remark(NAME, "not measured: it comes from a board that is not in this run; plug that in too")
    if wires.hears:
        return remark(NAME, f"hears {wires.hears}, but no lap was timed: that needs a whole ring on USB")
    if wires.reaches:
        return remark(NAME, "nothing arrives, though its own data gets out; run `kortkamp doctor`", False)
    return remark(NAME, "not measured: no cable. Link the boards, or join this one's OUT to its own IN")


def _errors(
    boards: list[Attached], senders: list[Attached], hearers: list[Attached], baud: int
) -> Iterator[Finding]:
    """All send at once, so that a wire meets its neighbour's noise."""
    sent = _BURST * _BURSTS
    lost = dict.fromkeys(hearers, sent)
    for _ in range(_BURSTS):
        for board in boards:
            board.begin(f"exchange({_LONG_FRAME!r}, {_BURST * (board in senders)})")
        for board in boards:
            board.console.type_line("")
        for board in boards:
            next(board.console.printed_lines(board.timeout_s), None)
        for board in boards:
            whole = board.end()
            if board in hearers:
                lost[board] -= whole
    # The game leaves a faster rate by itself if that fails, and a PyBadge never tries one.
    needed = baud == _BAUD_RATES[0]
    for board, count in lost.items():
        met = count == 0 if needed else None
        yield board, remark(f"Frames lost at {baud} baud", f"{count} of {sent}", met, "none" * needed)


def _lap(ring: list[Attached], baud: int) -> Figure:
    """Each board passes the frame on once it has all of it, as the game does, but does nothing else."""
    first, *others = ring
    for board in others:
        board.begin(f"pass_on({len(_PRESS_FRAME)})")
    laps_us = [took for took in first.call(f"[lap({_PRESS_FRAME!r}) for _ in range({_LAPS})]") if took]
    for board in others:
        board.end()
    name = f"Lap at {baud} baud, per board"
    if not laps_us:
        return remark(name, "nothing came round whole", False if baud == _BAUD_RATES[0] else None)
    figure = measured(name, percentile(laps_us, 0.5) / 1000 / len(ring), MS)
    figure.measured += f", in a ring of {len(ring)}"
    return figure
