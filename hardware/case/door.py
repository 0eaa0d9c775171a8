"""The battery door, which is the hump over the cells. A hook holds one side, and a screw the other."""

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Point
from hardware.case import body, sizes
from hardware.case.shapes import along_y, around, grown, lettering, loft, middle, prism, rectangle, spanning

SCREW_SEAT = -sizes.BOARD - 0.4 - sizes.SCREW_LENGTH  # so that the tip stops short of the board
LEDGE = -sizes.BOARD - 2.7  # the top of what the hook catches, just under the Pico's chips
_HOOK = 1.6
_HOOK_LENGTH = 30
_FLANK = 7.1  # beside the cells, at the rim
_TAPER = 3.4


def cells(board: Board) -> CrossSection:
    return spanning(*grown(around(board.parts["BT1"].body), sizes.BOARD_GAP).bounds())


def screw(board: Board) -> Point:
    return cells(board).bounds()[2] + sizes.POST / 2 + 0.4, middle(cells(board))[1]


def rim(board: Board, narrower: float = 0, shorter: float = 0) -> CrossSection:
    left, _, right, _ = cells(board).bounds()
    _, near, _, far = grown(body.inside(board), sizes.WALL).bounds()
    shape = rectangle(right - left + 2 * (_FLANK - narrower), far - near - 2 * shorter, 4)
    return shape.translate(middle(cells(board)))


def hook(board: Board, gap: float = 0) -> Manifold:
    """Its barb leans at 45°, so that it prints, and pulling at it only presses the door against its screw."""
    inner = cells(board).bounds()[0] - sizes.DOOR_SLIDE
    outer, y = inner - _HOOK - gap, middle(cells(board))[1] - 4
    barb = sizes.DOOR_SLIDE - 0.3
    foot = LEDGE - barb - 0.2
    ends = (y - _HOOK_LENGTH / 2 - gap, y + _HOOK_LENGTH / 2 + gap)
    stem = along_y([(x, z) for x in (inner, outer) for z in (sizes.BOTTOM - 1, LEDGE)], *ends)
    return stem + along_y(
        [(inner, foot), (outer, foot), (outer - barb, LEDGE - 0.1), (outer - barb, LEDGE), (inner, LEDGE)],
        *ends,
    )


def build(board: Board) -> Manifold:
    depth = sizes.BOTTOM - sizes.DOOR_BOTTOM
    slices = []
    for step in range(14):
        part = step / 13
        shorter = max(0, 0.75 * (1.6 - depth * (1 - part)))
        slices.append((rim(board, _TAPER * part**2, shorter), sizes.BOTTOM - depth * part))
    # Room on the hook's side lets the door slide before it lifts.
    room = CrossSection.batch_hull([cells(board), cells(board).translate((-sizes.DOOR_SLIDE, 0))])
    door = loft(slices) - prism(room, sizes.DOOR_BOTTOM + sizes.FLOOR, 0) + hook(board)
    words = lettering("2 x AA", 4).mirror((1, 0)).translate(middle(cells(board)))
    door -= prism(words, -sizes.FAR, sizes.DOOR_BOTTOM + 0.4)
    # The screw's well is open to the flank, which would otherwise end in a spike.
    notch = prism(spanning(0, -sizes.SCREW_HEAD / 2, _FLANK, sizes.SCREW_HEAD / 2), -sizes.FAR, SCREW_SEAT)
    return door - (body.screw_hole(SCREW_SEAT) + notch).translate((*screw(board), 0))
