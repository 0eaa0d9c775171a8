"""Four pegs that hold the display up. Each is a flat cross, with one end in it and one in the board."""

from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.case import sizes
from hardware.case.shapes import prism, spanning, union

_END = 1.2  # shorter than either board is thick
_SHOULDERS = 4.8
_PITCH = 8.0


def build(board: Board) -> Manifold:
    """In a row, lying flat as they are printed."""
    half = sizes.PEG / 2
    cross = spanning(-half, -_END, half, sizes.DISPLAY_STANDOFF + _END)
    cross += spanning(-_SHOULDERS / 2, 0, _SHOULDERS / 2, sizes.DISPLAY_STANDOFF)
    count = len(board.parts["DS1"].cutouts)
    return union(prism(cross.translate((index * _PITCH, 0)), 0, sizes.PEG) for index in range(count))


def fitted(row: Manifold, board: Board) -> Manifold:
    upright = row.translate((0, 0, -sizes.PEG / 2)).rotate((90, 0, 0))
    each = sorted(upright.decompose(), key=lambda peg: peg.bounding_box()[0])
    holes = board.parts["DS1"].cutouts
    return union(
        peg.translate((x - index * _PITCH, y, 0))
        for index, (peg, (x, y)) in enumerate(zip(each, holes, strict=True))
    )
