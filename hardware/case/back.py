"""The back shell, where it sits in the finished handheld. The battery holder stands through it."""

from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.case import body, diffuser, door, sizes
from hardware.case.shapes import (
    around,
    disc,
    grown,
    lettering,
    loft,
    placed,
    prism,
    rectangle,
    sideways,
    union,
)

DOOR_NUT_SEAT = sizes.BOTTOM + sizes.FLOOR + 0.6


def build(board: Board) -> Manifold:
    inside, floor = body.inside(board), sizes.BOTTOM + sizes.FLOOR
    solid = body.block(board, -sizes.FAR, sizes.SEAM) + prism(door.rim(board), sizes.BOTTOM, floor + 3)
    solid += prism(grown(inside, (sizes.WALL - sizes.LIP_GAP) / 2), 0, sizes.SEAM + sizes.LIP_HEIGHT)
    shell = solid - loft([(grown(inside, -0.5), floor), (inside, floor + 0.5), (inside, sizes.TOP)])
    column = prism(disc(sizes.POST), floor - 0.1, -board.thickness)
    shell += union(placed(column, post) for post in body.posts(board))
    shell += (column - body.nut_slot(DOOR_NUT_SEAT, 1)).translate((*door.screw(board), 0))
    shell += prism(grown(door.hook(board).project(), 1.4), floor - 0.1, door.LEDGE - 0.05)
    cuts = [placed(body.screw_hole(body.SCREW_SEAT), post) for post in body.posts(board)]
    cuts += [_doorway(board), _pico_openings(board), *body.wall_openings(board), diffuser.socket(board)]
    return shell - union(cuts)


def _doorway(board: Board) -> Manifold:
    hook = door.hook(board, sizes.LIP_GAP)
    hooks_way = Manifold.batch_hull(
        [hook.trim_by_plane((0, 0, -1), -sizes.BOTTOM).translate((x, 0, z)) for x in (0, 5) for z in (0, 5)]
    )
    screw = prism(disc(sizes.SCREW).translate(door.screw(board)), -sizes.FAR, 0)
    return union([prism(door.cells(board), -sizes.FAR, 0), hook, hooks_way, screw])


def _pico_openings(board: Board) -> Manifold:
    axis = -board.thickness - sizes.USB_AXIS
    socket = sideways(rectangle(8.6, 3.6, 0.01), 20, sizes.FAR, axis + 0.15)
    # A shallow dent for the plug's grip, with its corners cut so that its roof is a short bridge.
    x, z = (side / 2 + 0.4 for side in sizes.USB_PLUG)
    corners = [(i * a, j * b) for i in (-1, 1) for j in (-1, 1) for a, b in ((x, z - 1.7), (x - 1.6, z))]
    dent = sideways(around(corners), sizes.USB_GRIP - 0.1, sizes.FAR, axis)
    pinhole = prism(disc(sizes.PINHOLE).translate(sizes.BOOTSEL), -sizes.FAR, -board.thickness)
    name = lettering("BOOTSEL", 2.6).mirror((0, 1)).translate((sizes.BOOTSEL[0] + 11, sizes.BOOTSEL[1]))
    return placed(socket + dent + pinhole + prism(name, -sizes.FAR, sizes.BOTTOM + 0.4), board.parts["A1"])
