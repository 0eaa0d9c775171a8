"""The report, as Markdown. It names no person, chip, port or path."""

import platform

from kortkamp import VERSION
from kortkamp_tools.bench.attached import memory
from kortkamp_tools.bench.attached.board import Attached
from kortkamp_tools.bench.attached.emulated import Emulated, emulated
from kortkamp_tools.bench.attached.figures import MS, amount
from kortkamp_tools.bench.figure import Figure

_OF_THE_HARDWARE = ("speed", "link", "display_")  # how the settings that may be told begin
_VERDICTS = {True: "ok", False: "FAULT", None: ""}
_HEADINGS = ("", "Figure", "This board", "Emulated", "Target")
_WIDTHS = (5, 34, 26, 12, 16)


def report(boards: list[Attached], left_out: int) -> str:
    laptop = f"{platform.system()} with Python {platform.python_version()}"
    parts = [f"## Kortkamp {VERSION}, `bench --attached`, on {laptop}"]
    for board in boards:
        counterpart = emulated(board.model)
        rows = [_HEADINGS, tuple("-" * width for width in _WIDTHS)]
        rows += [
            (_VERDICTS[figure.met], figure.name, figure.measured, _beside(figure, counterpart), figure.target)
            for figure in board.figures
        ]
        parts += [_heading(board), "\n".join(map(_line, rows)), _about(counterpart)]
    if left_out:
        parts.append(f"Attached, but not fit to be measured: {left_out} more.")
    return "\n\n".join([*parts, memory.WHAT_RAN])


def _heading(board: Attached) -> str:
    settings = board.settings.items()
    told = [f"{name} = {value}" for name, value in settings if name.startswith(_OF_THE_HARDWARE)]
    title = f"### {board.label}: {board.model.title}, CircuitPython {board.circuitpython}"
    return ", ".join([title, *told])


def _beside(figure: Figure, counterpart: Emulated | None) -> str:
    if not (figure.values and counterpart):
        return ""
    values = counterpart.figures.get(figure.name, {})
    return "".join(amount(value, unit) for unit, value in values.items()) or "none"


def _about(counterpart: Emulated | None) -> str:
    if counterpart is None:
        return "This board has no emulator."
    text = f"Emulated: the same probes on CircuitPython {counterpart.circuitpython}"
    if any(MS in values for values in counterpart.figures.values()):
        return f"{text}, with OUT joined to IN. Its flash takes no time to write."
    return f"{text}. This board's emulator gives sizes but no times."


def _line(cells: tuple[str, ...]) -> str:
    padded = (cell.replace("|", "/").ljust(width) for cell, width in zip(cells, _WIDTHS, strict=True))
    return f"| {' | '.join(padded)} |"
