"""The adapter's clip: a tray that it screws onto, with a springy jaw for the edge of its host."""

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board
from hardware.case import body, sizes
from hardware.case.shapes import around, prism, spanning, union

SCREW_LENGTH = 6.0  # M2, which cuts its own thread
BOTTOM = -sizes.BOARD - 4.6
GRIPS_FROM = BOTTOM + sizes.FLOOR
REACH = 12.0
_RAIL = 5.4
_SPRING = 1.2
_PINCH = 0.25


def build(adapter: Board) -> Manifold:
    """Standing on its end as it is printed, so that the jaw bends along the layers."""
    left, near, right, far = around(adapter.edge).bounds()
    top, tip = -adapter.thickness, near - REACH
    slack, pinched = GRIPS_FROM + sizes.CLIP_GRIPS + 0.3, GRIPS_FROM + sizes.CLIP_GRIPS - _PINCH
    profile = spanning(tip, BOTTOM, far, GRIPS_FROM)
    profile += spanning(far - _RAIL, BOTTOM, far, top) + spanning(near, BOTTOM, near + _RAIL, top)
    profile += spanning(near - 1.6, BOTTOM, near, slack + _SPRING)
    for ends in (((near - 1, slack), (tip + 2, pinched)), ((tip + 2, pinched), (tip, pinched + 1))):
        profile += around([(y, z + up) for y, z in ends for up in (0, _SPRING)])
    # Square holes on their corners have no roof to hold up.
    pilot = CrossSection.circle(1.15, 4).scale((1.05, 1))
    holes = union(prism(pilot.translate(post.at), -sizes.FAR, 0) for post in body.posts(adapter))
    return prism(profile, 0, right - left) - holes.translate((-left, 0, 0)).rotate((0, 0, -90)).rotate(
        (-90, 0, 0)
    )


def fitted(standing: Manifold, adapter: Board) -> Manifold:
    return standing.rotate((90, 0, 0)).rotate((0, 0, 90)).translate((around(adapter.edge).bounds()[0], 0, 0))
