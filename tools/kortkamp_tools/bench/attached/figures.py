"""The kinds of line that a board's part of the report has."""

from kortkamp_tools.bench.figure import Figure

MS, KB = "ms", "KB"
_WHERE = "attached"


def amount(value: float, unit: str) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def measured(name: str, value: float, unit: str, most: float | None = None) -> Figure:
    """One that the emulator may have a counterpart to."""
    target, met = (f"at most {most:g} {unit}", value <= most) if most else ("", None)
    return Figure(name, _WHERE, target, amount(value, unit), met, {unit: round(value, 2)})


def remark(name: str, text: str, met: bool | None = None, target: str = "") -> Figure:
    return Figure(name, _WHERE, target, text, met)
