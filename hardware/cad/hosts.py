"""Rough stand-ins, only for pictures, for the boards that take the adapter. The origin is the adapter's."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np
from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.cad.render import Solid, Vector
from hardware.case import clip, sizes
from hardware.case.shapes import around, disc, loft, prism, rectangle, union

_BLACK, _WHITE, _METAL = (0.02, 0.02, 0.025), (0.8, 0.8, 0.76), (0.45, 0.45, 0.47)
_GREEN, _BLUE, _GLASS = (0.02, 0.25, 0.07), (0.02, 0.1, 0.4), (0.004, 0.006, 0.012)
_WIRES = (_BLACK, (0.6, 0.02, 0.02), (0.03, 0.1, 0.6), (0.8, 0.6, 0.02))
_PLATE_TOP = clip.GRIPS_FROM + sizes.CLIP_GRIPS
_EDGE = -26.0  # of a host that is in the clip


def pybadge(adapter: Board) -> Iterator[Solid]:
    """Face down. Its outline and sockets are from Adafruit's board file."""
    top = -adapter.thickness - 2.5 - 7.5
    yield Solid(_box(1.6, -11.8, 54, 85.7, top - 1.6, top, 3), (0.04, 0.04, 0.05))
    for x, y, length in ((0, -23.3, 41), (5.1, -0.4, 31)):
        yield Solid(_box(x, y, length, 5, top, top + 7.5), _BLACK)
    for x, y, width, depth in ((24, -30, 7, 10), (25, -11.8, 7, 12), (24, 6.4, 7, 10), (-14.6, 4, 8, 7)):
        yield Solid(_box(x, y, width, depth, top, top + 5.5), _WHITE)
    yield Solid(_box(-22.5, -11.8, 6, 7.6, top, top + 2.8), _METAL)


def macropad(adapter: Board) -> Iterator[Solid]:
    y, top = _EDGE - 30, _PLATE_TOP + 6.5
    for low in (clip.GRIPS_FROM, top - 1.6):
        yield Solid(_box(-8, y, 104, 60, low, low + 1.6, 3), _BLACK)
    for x, side in product((40, -41), (-26, 26)):
        yield Solid(prism(disc(5).translate((x, y + side)), clip.BOTTOM, top + 1), _METAL)
    for row, column in product(range(4), range(-1, 2)):
        at = (8 - 19 * row, y + 19 * column)
        yield Solid(_box(*at, 14, 14, top, top + 9), _METAL)
        key = [(rectangle(side, side, 2).translate(at), top + z) for side, z in ((18, 9), (13, 17))]
        yield Solid(loft(key), _WHITE)
    yield Solid(_box(31, y + 12, 22, 34, top, top + 2), _GLASS)
    yield Solid(prism(disc(14).translate((30, y - 18)), top, top + 20), _METAL)
    yield from _lead(adapter, [(32 + wire, _EDGE - 2, top - 2.5) for wire in range(4)], (-4, 22, 10))


def pico_lcd(adapter: Board) -> Iterator[Solid]:
    """On a Pico-Dual-Expander: the free pins, the Pico, and then the screen."""
    top = _PLATE_TOP
    yield Solid(_box(0, _EDGE - 45, 62, 90, clip.GRIPS_FROM, top, 2), _BLUE)
    for y, side in product((-50, -75, -100), (-8.9, 8.9)):
        yield Solid(_box(0, y + side, 51, 2.5, top, top + (2.5 if y == -50 else 8.5)), _BLACK)
    pins = (
        _box(-24.1 + 2.54 * pin, y, 0.64, 0.64, top, top + 8.5) for pin in range(20) for y in (-41.1, -58.9)
    )
    yield Solid(union(pins), (0.7, 0.5, 0.1))
    yield from _pico(0, -75, top + 11)
    yield Solid(_box(0, -101, 52, 26.5, top + 11, top + 12.6, 1), _BLUE)
    yield Solid(_box(-2, -101, 27, 25, top + 12.6, top + 14.5), _GLASS)
    for x, y in ((-21, -101), *((21, -110 + 6 * key) for key in range(4))):
        yield Solid(prism(disc(4).translate((x, y)), top + 12.6, top + 17), _WHITE)
    yield from _lead(adapter, _pico_ends(-50, top + 9), (0, 0, 16))


def breadboard(adapter: Board) -> Iterator[Solid]:
    """Stuck to a piece of stiff card."""
    y, top = _EDGE - 41, _PLATE_TOP + 8.5
    yield Solid(_box(6, _EDGE - 36, 96, 72, clip.GRIPS_FROM, _PLATE_TOP, 2), (0.4, 0.26, 0.13))
    rows = [side * (3.81 + 2.54 * row) for side in (-1, 1) for row in (*range(5), 7, 8)]
    holes = union(
        _box(-30.8 + 2.54 * column, y + row, 1, 1, top - 3, 99) for column in range(30) for row in rows
    )
    yield Solid(_box(6, y, 83, 55, _PLATE_TOP, top, 1) - holes, _WHITE)
    yield from _pico(-6.7, y, top + 2.5)
    ends = [(x - 6.7, y + (end - y) * 1.57, z) for x, end, z in _pico_ends(y, top)]
    yield from _lead(adapter, ends, (0, 0, 20))


def _pico(x: float, y: float, z: float) -> Iterator[Solid]:
    yield Solid(_box(x, y, 51, 21, z, z + 1), _GREEN)
    yield Solid(_box(x - 24, y, 5.6, 7.6, z + 1, z + 3.7), _METAL)
    yield Solid(_box(x, y, 7, 7, z + 1, z + 2) + _box(x, y, 51, 20, z - 2.5, z), _BLACK)


def _pico_ends(y: float, z: float) -> list[Vector]:
    """Header pins 3, 36, 1 and 2, with USB on the left."""
    return [(-24.1 + 2.54 * pin, y + side * 8.9, z) for pin, side in ((2, -1), (4, 1), (0, -1), (1, -1))]


def _lead(adapter: Board, ends: Sequence[Vector], arrival: Vector) -> Iterator[Solid]:
    """Four wires from the STEMMA QT socket, each along a Bézier curve."""
    socket = adapter.named("STEMMA QT")
    yield Solid(prism(around(socket.body), 4.3, 6), _WHITE)
    for pad, colour, end in zip("1234", _WIRES, ends, strict=True):
        start = np.array((socket.pads[pad][0], socket.at[1], 5))
        knots = np.array([start, start + (0, 0, 22), np.add(end, arrival), end])
        points = [
            [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3] @ knots
            for t in np.linspace(0, 1, 24)
        ]
        beads = [Manifold.sphere(0.5, 10).translate(point) for point in points]
        yield Solid(union(Manifold.batch_hull(pair) for pair in pairwise(beads)), colour)


def _box(
    x: float, y: float, width: float, depth: float, low: float, high: float, radius: float = 0
) -> Manifold:
    return prism(rectangle(width, depth, radius).translate((x, y)), low, high)
