"""A KiCad board's parts, nets and outline, read without KiCad.

Lengths are millimetres, seen from the front: x runs right and y up, from the middle of the top edge.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import sexpdata

HARDWARE = Path(__file__).resolve().parent.parent
PROJECTS = ("handheld", "adapter")

Point = tuple[float, float]
Node = list[Any]


@dataclass(frozen=True)
class Part:
    reference: str
    value: str
    footprint: str
    at: Point
    angle: float
    on_back: bool
    nets: dict[str, str]  # by pad number
    body: list[Point]  # the points of its drawing on the fabrication layer
    leads: list[Point]  # its plated holes
    pads: dict[str, Point]  # by number
    cutouts: list[Point]  # the middles of the round holes that it makes in the board's outline
    fields: dict[str, str]  # such as Manufacturer, MPN and LCSC

    def other_net(self, net: str) -> str:
        """What a part with two pads joins this net to."""
        (other,) = set(self.nets.values()) - {net}
        return other


@dataclass(frozen=True)
class Board:
    parts: dict[str, Part]
    edge: list[Point]
    thickness: float

    def named(self, value: str) -> Part:
        (part,) = (part for part in self.parts.values() if part.value == value)
        return part

    def using(self, footprint: str) -> list[Part]:
        return [part for part in self.parts.values() if part.footprint.startswith(footprint)]

    def on_net(self, net: str) -> list[Part]:
        return [part for part in self.parts.values() if net in part.nets.values()]


def project_file(project: str, suffix: str) -> Path:
    return HARDWARE / project / f"{project}.kicad_{suffix}"


@cache
def read(project: str) -> Board:
    return parse(project_file(project, "pcb").read_text(encoding="utf-8"))


def parse(text: str) -> Board:
    # The copper pours are half of the file, and slow to parse.
    root = sexpdata.loads(re.sub(r"\n\t\(zone\n.*?\n\t\)", "", text, flags=re.DOTALL), nil=None, true=None)
    edge = list(_drawn(root, "gr_", ("Edge.Cuts",)))
    xs, ys = zip(*edge, strict=True)
    middle, top = (min(xs) + max(xs)) / 2, max(ys)
    parts = [_part(node, (middle, top)) for node in _all(root, "footprint")]
    return Board(
        {part.reference: part for part in sorted(parts, key=lambda part: part.reference)},
        [(x - middle, y - top) for x, y in edge],
        _one(_one(root, "general"), "thickness")[1],
    )


def _part(node: Node, origin: Point) -> Part:
    fields = {field[1]: field[2] for field in _all(node, "property")}
    position = _one(node, "at")
    x, y = _point(position)
    at = (x - origin[0], y - origin[1])
    angle = position[3] if len(position) > 3 else 0
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def placed(point: Point) -> Point:
        return at[0] + point[0] * cos - point[1] * sin, at[1] + point[0] * sin + point[1] * cos

    pads, circles = _all(node, "pad"), _all(node, "fp_circle")
    return Part(
        fields["Reference"],
        fields["Value"],
        node[1].partition(":")[2],
        at,
        angle,
        _one(node, "layer")[1] == "B.Cu",
        {pad[1]: net[-1] for pad in pads for net in _all(pad, "net")},
        [placed(point) for point in _drawn(node, "fp_", ("F.Fab", "B.Fab"))],
        [placed(_point(_one(pad, "at"))) for pad in pads if str(pad[2]) == "thru_hole"],
        {pad[1]: placed(_point(_one(pad, "at"))) for pad in pads if pad[1]},
        [placed(_point(_one(cut, "center"))) for cut in circles if _one(cut, "layer")[1] == "Edge.Cuts"],
        fields,
    )


def _drawn(parent: Node, prefix: str, layers: tuple[str, ...]) -> Iterator[Point]:
    for kind in ("line", "rect", "arc", "circle", "poly"):
        for shape in _all(parent, prefix + kind):
            if _one(shape, "layer")[1] in layers:
                yield from _shape_points(kind, shape)


def _shape_points(kind: str, shape: Node) -> list[Point]:
    if kind == "poly":
        return [_point(corner) for corner in _all(_one(shape, "pts"), "xy")]
    start = complex(*_point(_one(shape, "center" if kind == "circle" else "start")))
    end = complex(*_point(_one(shape, "end")))
    points = [start, end]
    if kind == "rect":
        points += [complex(start.real, end.imag), complex(end.real, start.imag)]
    elif kind == "circle":
        points = [start + (end - start) * 1j ** (step / 8) for step in range(32)]
    elif kind == "arc":
        middle = complex(*_point(_one(shape, "mid")))
        ratio = (end - start) / (middle - start)
        centre = start + (middle - start) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
        half_turn = (middle - centre) / (start - centre)
        points = [centre + (start - centre) * half_turn ** (step / 6) for step in range(13)]
    return [(point.real, point.imag) for point in points]


def _point(node: Node) -> Point:
    return node[1], -node[2]  # KiCad's y runs down


def _all(parent: Node, name: str) -> list[Node]:
    return [child for child in parent if isinstance(child, list) and str(child[0]) == name]


def _one(parent: Node, name: str) -> Node:
    return _all(parent, name)[0]
