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


def spanning(left: float, near: float, right: float, far: float) -> CrossSection:
    return CrossSection.square((right - left, far - near)).translate((left, near))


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


def along_y(outline: Sequence[Point], near: float, far: float) -> Manifold:
    """A convex bar whose cross-section is given as (x, z)."""
    return Manifold.hull_points(np.array([(x, y, z) for x, z in outline for y in (near, far)]))


def middle(shape: CrossSection) -> Point:
    left, near, right, far = shape.bounds()
    return (left + right) / 2, (near + far) / 2


def placed(solid: Manifold, part: Part) -> Manifold:
    return solid.rotate((0, 0, part.angle)).translate((*part.at, 0))


def lettering(text: str, height: float) -> CrossSection:
    """Centred capitals, traced from Pillow's own font and made bold enough for a nozzle."""
    mask = ImageFont.load_default(160).getmask(text)
    inked = np.array(mask).reshape(mask.size[::-1]) > 127
    changes = np.argwhere(np.diff(inked, prepend=False, append=False))
    runs = [spanning(start, -y, end, 1 - y) for (y, start), (_, end) in changes.reshape(-1, 2, 2).tolist()]
    shape = CrossSection.batch_boolean(runs, OpType.Add).simplify(1.1).offset(4, JoinType.Miter)
    left, bottom, right, top = shape.bounds()
    scale = height / (top - bottom)
    return shape.translate((-(left + right) / 2, -(bottom + top) / 2)).scale((scale, scale))
