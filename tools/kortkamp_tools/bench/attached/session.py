"""The order of a run, and leaving every board as it was however the run ends."""

import contextlib
from collections.abc import Callable, Iterator

from kortkamp_tools.bench.attached import cables, controls, drift, memory, saving, times
from kortkamp_tools.bench.attached.board import Attached, admit
from kortkamp_tools.bench.attached.figures import remark
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.survey import NO_BOARD, Survey
from kortkamp_tools.flash.words import say

_CURE = "it does not run CircuitPython; run `kortkamp flash`"


def measure(laptop: Laptop, survey: Survey) -> tuple[list[Attached], int]:
    """The boards with their figures, and how many were left out. Raises Failure if all were."""
    if not survey:
        raise Failure(NO_BOARD)
    with contextlib.ExitStack() as held:
        boards, refused = _admit_all(laptop, survey, held)
        for where, why in refused:
            print(f"{where} is left out: {why}", flush=True)
        if not boards:
            raise Failure("no board could be measured")
        _run(laptop, boards)
    return boards, len(refused)


def _admit_all(
    laptop: Laptop, survey: Survey, held: contextlib.ExitStack
) -> tuple[list[Attached], list[tuple[str, str]]]:
    boards: list[Attached] = []
    refused = [(bootloader.label, _CURE) for bootloader in survey.bootloaders]
    refused += [(f"Board ({port.device})", _CURE) for port in survey.other_firmware] + survey.refused
    for found in survey.boards:
        try:
            boards.append(admit(laptop, found, f"Board {len(boards) + 1}", held))
            print(f"{boards[-1].label} is {found.label}", flush=True)
        except Failure as failure:
            refused.append((found.label, str(failure)))
        except OSError as error:
            refused.append((found.label, f"the drive failed ({error.strerror}); replug the board"))
    return boards, refused


def _run(laptop: Laptop, boards: list[Attached]) -> None:
    saved: dict[Attached, bytes] = {}
    marks: dict[Attached, drift.Mark] = {}

    def begin(board: Attached) -> None:
        board.figures += times.start_up(board)
        saved[board] = remote.read_nvm(board.console)  # only now, as the game may save when it starts
        marks[board] = drift.mark(board)

    def end_drift(board: Attached) -> None:
        if board in marks:
            board.figures.append(drift.drift(marks[board], drift.mark(board)))

    print("Leave the boards alone until you are asked. They will blink, beep and play by themselves.")
    try:
        _each(boards, "Start-up", begin)
        _each(boards, "Steps and painting", lambda board: board.figures.extend(times.steps_and_paint(board)))
        _each(boards, memory.NAME, lambda board: board.figures.extend(memory.trial(board)))
        _each(list(saved), "Saving", lambda board: board.figures.extend(saving.save_times(board)))
        print("All boards: Cables", flush=True)
        present = [board for board in boards if not board.lost]
        with _noting_failure(present, cables.NAME):
            for board, figure in cables.cables(present):
                board.figures.append(figure)
            for board in present:
                board.console.hold()
        _each(boards, controls.NAME, lambda board: board.figures.extend(controls.controls(board, laptop)))
        _each(boards, drift.NAME, end_drift)
    finally:
        _leave(boards, saved)


def _each(boards: list[Attached], stage: str, work: Callable[[Attached], object]) -> None:
    for board in boards:
        if not board.lost:
            print(f"{board.label}: {stage}", flush=True)
            with _noting_failure([board], stage):
                work(board)
                board.console.hold()  # so every stage finds a fresh REPL


@contextlib.contextmanager
def _noting_failure(boards: list[Attached], stage: str) -> Iterator[None]:
    """A failure is a finding too, and the run goes on with the boards that still answer."""
    try:
        yield
    except Failure as failure:
        say(str(failure))
        # Such a message quotes what came on the port, and on a Mac a port's name can hold the chip's id.
        of_a_port = any(board.console.device in str(failure) for board in boards)
        text = "lost contact over USB" if of_a_port else str(failure)
        for board in boards:
            board.figures.append(remark(stage, f"failed: {text}", False))
            try:
                board.console.hold()
            except Failure:
                board.lost = True


def _leave(boards: list[Attached], saved: dict[Attached, bytes]) -> None:
    """All data is checked before any game starts, since a game may save when it meets another."""
    for board, before in saved.items():
        if not board.lost:
            with _noting_failure([board], "Saved data afterwards"):
                board.figures.append(saving.put_back(board, before))
    for board in boards:
        if not board.lost:
            with _noting_failure([board], "Starting the game again"):
                times.start_game(board)
        if board.lost:
            say(f"{board.label} stopped answering; plug it in and press reset. If it has lost its scores,")
            say("`kortkamp flash` brings them back.")
