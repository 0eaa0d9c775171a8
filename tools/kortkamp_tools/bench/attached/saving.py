"""Timing a save, and seeing to it that the saved data ends as it began."""

from collections.abc import Iterator

from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.figures import MS, measured, remark
from kortkamp_tools.bench.attached.times import LONGEST_STALL_MS
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote
from kortkamp_tools.flash.nvm_copies import NvmCopies

_ADDING, _ERASING = "A save that adds to the log", "A save that erases"


def save_times(board: Attached) -> Iterator[Figure]:
    board.load(probes("saving"))
    if board.model.chip != "SAMD51":  # which erases at every save
        yield _save(board, _ADDING, erase=False)
    # A power cut in an erase wipes the chip's data. `kortkamp flash` brings it back from this copy.
    try:
        NvmCopies(board.console, board.folder, board.model.has_unique_uid).keep(board.folder)
    except Failure as failure:
        print(f"  {failure}", flush=True)
        yield remark(_ERASING, "not measured: the laptop could not keep a copy of the saved data")
    else:
        yield _save(board, _ERASING, erase=True)


def _save(board: Attached, name: str, erase: bool) -> Figure:
    took_us = board.call(f"save({erase})")
    if took_us is None:
        return remark(name, "not measured: the game would not save in this way over what the chip holds")
    return measured(name, took_us / 1000, MS, LONGEST_STALL_MS)


def put_back(board: Attached, before: bytes) -> Figure:
    board.console.hold()
    now = remote.read_nvm(board.console)
    if now != before:
        remote.write_nvm(board.console, now, before)
    text = "unchanged" if now == before else "it had changed, and was put back"
    return remark("Saved data afterwards", text, now == before, "unchanged")
