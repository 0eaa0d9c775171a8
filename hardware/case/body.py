"""What the shells share: their outline, the screws, and the openings that lie across the seam."""

import math
from collections.abc import Iterator

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import sizes
from hardware.case.shapes import around, disc, grown, loft, placed, prism, rectangle, sideways

SCREW_SEAT = sizes.BOTTOM + 0.3  # the height of the shells' screws' heads
NUT_SEAT = 2.0


def posts(board: Board) -> list[Part]:
    return board.using("MountingHole")


def inside(board: Board) -> CrossSection:
    return grown(around(board.edge), sizes.BOARD_GAP)


def block(board: Board, low: float, high: float) -> Manifold:
    """A slice of the solid case. Its round rims stop at 45°, since both shells print on their faces."""
    outside, radius = grown(inside(board), sizes.WALL), sizes.EDGE_RADIUS
    slices = []
    for step in range(7):
        angle = math.radians(7.5 * step)
        outline, drop = grown(outside, -radius * (1 - math.cos(angle))), radius * (0.5**0.5 - math.sin(angle))
        slices += [(outline, sizes.TOP - drop), (outline, sizes.BOTTOM + drop)]
    return loft(slices).trim_by_plane((0, 0, 1), low).trim_by_plane((0, 0, -1), -high)


def screw_hole(seat: float) -> Manifold:
    """For a screw that comes from the back."""
    head, shank = disc(sizes.SCREW_HEAD), disc(sizes.SCREW)
    cone_end = seat + (sizes.SCREW_HEAD - sizes.SCREW) / 2 + 0.05
    well = loft([(head, -sizes.FAR), (head, seat), (grown(shank, -0.05), cone_end)])
    return well + prism(shank, seat, seat + sizes.SCREW_LENGTH + 1)


def nut_slot(seat: float, way_in: float) -> Manifold:
    """The nut slides in from the side on which x has this sign."""
    flats, thickness = sizes.NUT
    hexagon = CrossSection.circle(flats / math.sqrt(3), 6)
    slot = CrossSection.batch_hull([hexagon, hexagon.translate((math.copysign(sizes.POST / 2, way_in), 0))])
    return prism(slot, seat, seat + thickness)


def wall_openings(board: Board) -> Iterator[Manifold]:
    for jack in board.using("Jack"):
        yield placed(sideways(disc(sizes.JACK_NOSE[1] + 0.6), 4, 12, sizes.JACK_AXIS), jack)
    # A funnel, in which a fingernail reaches the knob and a pocket does not.
    mouths = (
        sideways(rectangle(width, height, 1.5).translate((2, 0)), depth, depth + 0.01, sizes.KNOB_AXIS)
        for width, height, depth in ((5.6, 3.6, 4.5), (9.2, 7.2, 6.6))
    )
    yield placed(Manifold.batch_hull(list(mouths)), board.named("POWER"))
