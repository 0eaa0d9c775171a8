"""Ray-traces solids with Mitsuba, standing on a pale table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mitsuba
import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image

from hardware.case import printed

Vector = tuple[float, float, float]
Shape = dict[str, Any]

_SAMPLES = 144
_TABLE = (0.8, 0.8, 0.8)


@dataclass(frozen=True)
class Solid:
    shape: Manifold
    colour: Vector
    glows: bool = False


@dataclass(frozen=True)
class Decal:
    """A picture that lies flat and faces up."""

    picture: Image.Image
    middle: Vector
    size: tuple[float, float]
    glows: bool = False


def photograph(
    things: Sequence[Solid | Decal], eye: Vector, target: Vector, size: tuple[int, int] = (1100, 720)
) -> Image.Image:
    mitsuba.set_variant("scalar_rgb")
    place = mitsuba.ScalarTransform4f()
    lowest = min(thing.shape.bounding_box()[2] for thing in things if isinstance(thing, Solid))
    scene: Shape = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 4},
        "camera": {
            "type": "perspective",
            "fov": 25,
            "to_world": place.look_at(eye, target, (0, 0, 1)),
            "film": {"type": "hdrfilm", "width": size[0], "height": size[1], "rfilter": {"type": "tent"}},
            "sampler": {"type": "multijitter", "sample_count": _SAMPLES},
        },
        "sky": {"type": "constant", "radiance": _rgb((0.55, 0.55, 0.57))},
        "sun": {"type": "directional", "direction": (0.6, -0.4, -0.7), "irradiance": _rgb((2, 2, 1.9))},
        "table": {
            "type": "rectangle",
            "to_world": place.translate((0, 0, lowest - 0.01)).scale(5000),
            "bsdf": {"type": "diffuse", "reflectance": _rgb(_TABLE)},
        },
    }
    with TemporaryDirectory() as scratch:
        for index, thing in enumerate(things):
            file = Path(scratch, f"{index}.ply")
            scene[f"thing{index}"] = _solid(thing, file) if isinstance(thing, Solid) else _decal(thing)
        linear = np.array(mitsuba.render(mitsuba.load_dict(scene)))[..., :3].clip(0, 1)
    return Image.fromarray((linear ** (1 / 2.2) * 255).astype(np.uint8))


def _solid(solid: Solid, file: Path) -> Shape:
    printed.to_mesh(solid.shape).export(file)
    shape = {"type": "ply", "filename": str(file), "face_normals": True}
    if solid.glows:
        # A faint weight keeps the rays for the sun and sky, which light everything else.
        return shape | {"emitter": {"type": "area", "radiance": _rgb(solid.colour), "sampling_weight": 0.01}}
    return shape | {
        "bsdf": {
            "type": "roughplastic",
            "alpha": 0.3,
            "int_ior": 1.3,
            "diffuse_reflectance": _rgb(solid.colour),
        }
    }


def _decal(decal: Decal) -> Shape:
    def texture(values: NDArray[np.float64]) -> Shape:
        bitmap = mitsuba.Bitmap(np.ascontiguousarray(values, np.float32))
        return {"type": "bitmap", "bitmap": bitmap, "raw": True, "filter_type": "nearest"}

    values = np.array(decal.picture.convert("RGBA"))[::-1] / 255
    colours = texture(values[..., :3] ** 2.2)
    place = (
        mitsuba.ScalarTransform4f().translate(decal.middle).scale((decal.size[0] / 2, decal.size[1] / 2, 1))
    )
    shape = {"type": "rectangle", "to_world": place}
    if decal.glows:
        return shape | {"emitter": {"type": "area", "radiance": colours, "sampling_weight": 0.01}}
    paint = {"type": "diffuse", "reflectance": colours}
    return shape | {"bsdf": {"type": "mask", "opacity": texture(values[..., 3:]), "paint": paint}}


def _rgb(colour: Vector) -> Shape:
    return {"type": "rgb", "value": colour}
