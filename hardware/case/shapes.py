"""Small steps on top of manifold3d."""

from collections.abc import Iterable, Sequence

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType
from PIL import ImageFont

from hardware.cad.board import Part, Point

_SEGMENTS = 40


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def disc(diameter: float) -> CrossSection:
    return CrossSection.circle(diameter / 2, _SEGMENTS)


def rectangle(width: float, height: float, radius: float = 0) -> CrossSection:
    return grown(CrossSection.square((width - 2 * radius, height - 2 * radius), center=True), radius)


def around(points: Sequence[Point]) -> CrossSection:
    return CrossSection.hull_points(np.array(points))


def grown(shape: CrossSection, by: float) -> CrossSection:
    return shape.offset(by, JoinType.Round, quality=_SEGMENTS)


def prism(shape: CrossSection, low: float, high: float) -> Manifold:
    return shape.extrude(high - low).translate((0, 0, low))


def loft(slices: Iterable[tuple[CrossSection, float]]) -> Manifold:
    """The convex solid through outlines at their heights."""
    points = [(x, y, z) for shape, z in slices for outline in shape.to_polygons() for x, y in outline]
    return Manifold.hull_points(np.array(points))


def sideways(shape: CrossSection, near: float, far: float, z: float) -> Manifold:
    """A bar from y = -near to y = -far, which is the way that a footprint's opening faces."""
    return prism(shape, near, far).rotate((90, 0, 0)).translate((0, 0, z))


def placed(solid: Manifold, part: Part) -> Manifold:
    return solid.rotate((0, 0, part.angle)).translate((*part.at, 0))


def lettering(text: str, height: float) -> CrossSection:
    """Centred capitals, traced from Pillow's own font and made bold enough for a nozzle."""
    mask = ImageFont.load_default(48).getmask(text)
    columns, rows = mask.size
    dot = CrossSection.square((1, 1))
    inked = [(x, -y) for x in range(columns) for y in range(rows) if mask.getpixel((x, y)) > 127]
    shape = CrossSection.batch_boolean([dot.translate(at) for at in inked], OpType.Add)
    shape = grown(grown(shape, 2), -1).simplify(0.45)
    left, bottom, right, top = shape.bounds()
    scale = height / (top - bottom)
    return shape.translate((-(left + right) / 2, -(bottom + top) / 2)).scale((scale, scale))
