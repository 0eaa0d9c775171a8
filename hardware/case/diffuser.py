"""The light bar: a piece of the top edge, printed in white, with a cell for each pixel."""

from itertools import pairwise

from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.case import body, sizes
from hardware.case.shapes import around, grown, loft, prism, spanning, union

_ON_THE_FACE = -2.8  # how far down the face it shows
_SKIN = 1.0
_TONGUE = 0.8


def socket(board: Board, gap: float = 0) -> Manifold:
    """Its place in the shells. Tongues hold it in the wall, and shoulders under the face."""
    xs = [pixel.at[0] for pixel in board.using("LED")]
    left, right = min(xs) - 2.6 + gap, max(xs) + 2.6 - gap
    inner, outer = sizes.BOARD_GAP, sizes.BOARD_GAP + sizes.WALL
    groove = (inner + outer) / 2
    tongues = around(
        [(x, y) for x in (left, right) for y in (inner, outer)]
        + [(left - _TONGUE, groove), (right + _TONGUE, groove)]
    )
    plain = spanning(left, _ON_THE_FACE + gap, right, outer + 1)
    narrow = spanning(left + _TONGUE, _ON_THE_FACE + gap, right - _TONGUE, outer + 1)
    return loft([(plain, gap), (plain, sizes.CEILING), (narrow, sizes.TOP + 0.01)]) + loft(
        [(tongues, gap), (tongues, sizes.CEILING - 3), (tongues ^ narrow, sizes.CEILING - 1)]
    )


def build(board: Board) -> Manifold:
    xs = sorted(pixel.at[0] for pixel in board.using("LED"))
    inside = body.inside(board)
    thinned = grown(inside, sizes.WALL - _SKIN) ^ spanning(xs[0] - 2, -sizes.FAR, xs[-1] + 2, sizes.FAR)
    hollow = prism(inside, -1, sizes.CEILING) + loft(
        [(thinned, -1), (thinned, sizes.CEILING - 1), (thinned ^ inside, sizes.CEILING)]
    )
    fins = union(
        prism(spanning(x - 0.4, -sizes.FAR, x + 0.4, sizes.FAR), 0.4, sizes.TOP)
        for x in ((first + second) / 2 for first, second in pairwise(xs))
    )
    return (body.block(board, 0, sizes.FAR) - (hollow - fins)) ^ socket(board, sizes.LIP_GAP)
