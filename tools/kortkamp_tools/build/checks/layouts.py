"""Checks each layout's lines, and that it has the boxes which its screens draw in."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from kortkamp.ui.style import SIZES
from kortkamp_tools.build.checks.code import Code, Definition, parsed
from kortkamp_tools.build.checks.mistakes import Mistake, read_lines

Boxes = dict[str, tuple[int, set[str]]]  # by size, the line of its first section and its boxes' names

_ROOM = {name: (width, height) for name, width, height, _ in SIZES}
_NUMBER = r"\s+(-?[0-9]{1,4})"
_BOX = re.compile(rf"{_NUMBER * 4}(?:\s+(?:centre|right)|\s+across{_NUMBER * 2}|\s+down{_NUMBER * 2})*\s*")
_MOST_IN_A_ROW = 32


def check_layouts(files: list[Path], code: Code) -> Iterator[Mistake]:
    sound: dict[Path, Boxes] = {}
    for file in files:
        if file.suffix == ".layout":
            try:
                sound[file] = _read(file)
            except Mistake as mistake:
                yield mistake
    for file in files:
        if file.suffix == ".py" and b"LAYOUTS = " in file.read_bytes():
            for node in parsed(file).body:
                if isinstance(node, ast.ClassDef):
                    yield from _check_screen(Definition(file, node), sound, code)


def _read(file: Path) -> Boxes:
    boxes: Boxes = {}
    size = None
    for number, line in read_lines(file):
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            size, *_ = line.strip("[]").split() or [""]
            if size not in _ROOM or not line.endswith("]"):
                raise Mistake(
                    file, number, "a section is `[small]`, `[medium]` or `[large]`, with any tags inside"
                )
            boxes.setdefault(size, (number, set()))
            continue
        name, equals, places = line.partition("=")
        if size is None:
            raise Mistake(file, number, "a section such as `[small]` must come first")
        for place in places.split(","):
            if problem := _problem(place, size) if equals else "write `name = X Y WIDTH HEIGHT`":
                raise Mistake(file, number, problem)
        boxes[size][1].add(name.strip())
    return boxes


def _problem(place: str, size: str) -> str | None:
    if place.strip() == "-":
        return None
    if not (found := _BOX.fullmatch(" " + place)):
        return "a box is `X Y WIDTH HEIGHT`, then any of `centre`, `right`, `across N STEP` and `down N STEP`"
    x, y, width, height, across, step_x, down, step_y = map(int, found.groups("1"))
    if not (0 < across <= _MOST_IN_A_ROW and 0 < down <= _MOST_IN_A_ROW):
        return f"`across` and `down` make 1 to {_MOST_IN_A_ROW} boxes"
    for start, length, count, step, room in zip(
        (x, y), (width, height), (across, down), (step_x, step_y), _ROOM[size], strict=True
    ):
        last = start + (count - 1) * step
        if min(start, last, length) < 0 or max(start, last) + length > room:
            return "`{}` goes off a `{}` screen, which is {}x{}".format(place.strip(), size, *_ROOM[size])
    return None


def _check_screen(screen: Definition, sound: dict[Path, Boxes], code: Code) -> Iterator[Mistake]:
    names = code.strings(screen, "LAYOUTS")
    files = [code.firmware / ("" if "/" in name else "ui") / f"{name}.layout" for name in names]
    for file in files:
        if not file.is_file():
            yield Mistake(file, 0, f"there is no such file, and {screen.file.name} names it in LAYOUTS")
        elif file in sound and "small" not in sound[file]:
            yield Mistake(file, 1, "a `[small]` section is needed, for the smallest screens")
    if not files or not all(file in sound for file in files):
        return
    first, *others = (sound[file] for file in files)
    elsewhere = {name for boxes in others for _, names_there in boxes.values() for name in names_there}
    anywhere = elsewhere.union(*(names_there for _, names_there in first.values()))
    for lookup in code.lookups(screen, "boxes", "LAYOUTS"):
        for size, (number, present) in first.items():
            if lookup.name not in (present | elsewhere if lookup.always else anywhere):
                yield Mistake(files[0], number, f"`[{size}]` has no box `{lookup.name}`, for {lookup.place}")
