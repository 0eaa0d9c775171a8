"""The pictures in the guides: the bare boards from KiCad, and the case ray-traced by Mitsuba."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mitsuba
import numpy as np
from manifold3d import Manifold
from PIL import Image

from hardware.cad import kicad
from hardware.cad.board import HARDWARE, Board
from hardware.case import printed, sizes
from hardware.case.contents import contents
from hardware.case.shapes import placed, prism, rectangle

_SCREEN = HARDWARE / "case" / "screen.png"
_SAMPLES = 100

Vector = tuple[float, float, float]
_SHELL, _BACK, _DARK = (0.72, 0.7, 0.65), (0.42, 0.03, 0.03), (0.03, 0.03, 0.035)
_COLOURS = {"the board": (0.02, 0.2, 0.07), "A1": (0.03, 0.35, 0.1), "front": _SHELL, "back": _BACK}
_COLOURS |= {"caps": _BACK, "spacers": _SHELL}


def bare_board(project: str, folder: Path) -> None:
    for side, name in (("top", "front"), ("bottom", "back")):
        with TemporaryDirectory() as scratch:
            kicad.render(project, side, Path(scratch, "render.png"))
            picture = Image.open(Path(scratch, "render.png")).convert("RGBA")
        picture.crop(picture.getbbox()).quantize(48).save(folder / f"{name}.png", optimize=True)


def case(board: Board, folder: Path) -> None:
    mitsuba.set_variant("scalar_rgb")
    parts = {name: solid for name, solid in contents(board).items() if not name.startswith("the ")}
    whole = parts | printed.assembled() | {"the board": contents(board)["the board"]}
    _render(whole, board, (-55, -235, 275), (0, -46, -4), folder / "handheld.jpg")
    _render(whole, board, (-160, 205, 85), (0, -36, -5), folder / "top-edge.jpg")
    lifts = {"front": 75, "caps": 45, "DS1": 16, "spacers": 5, "back": -55}
    apart = {name: solid.translate((0, 0, lifts.get(name, 0))) for name, solid in whole.items()}
    _render(apart, None, (-175, -350, 200), (0, -44, 6), folder / "exploded.jpg", (900, 1000))


def _render(
    solids: dict[str, Manifold],
    lit: Board | None,
    eye: Vector,
    target: Vector,
    output: Path,
    size: tuple[int, int] = (1000, 760),
) -> None:
    with TemporaryDirectory() as scratch:
        shapes = [
            _mesh(solid, Path(scratch, f"{index}.ply"))
            | {"bsdf": {"type": "diffuse", "reflectance": _rgb(_COLOURS.get(name, _DARK))}}
            for index, (name, solid) in enumerate(solids.items())
        ]
        shapes += _lights(lit, Path(scratch)) if lit else []
        scene = {
            "type": "scene",
            "integrator": {"type": "path", "max_depth": 4},
            "camera": {
                "type": "perspective",
                "fov": 25,
                "to_world": mitsuba.ScalarTransform4f().look_at(eye, target, (0, 0, 1)),
                "film": {"type": "hdrfilm", "width": size[0], "height": size[1]},
                "sampler": {"type": "multijitter", "sample_count": _SAMPLES},
            },
            "sky": {"type": "constant", "radiance": _rgb((0.7, 0.7, 0.72))},
            "sun": {
                "type": "directional",
                "direction": (0.55, -0.45, -0.7),
                "irradiance": _rgb((1.7, 1.7, 1.6)),
            },
        }
        rendered = mitsuba.render(mitsuba.load_dict(scene | {f"shape{n}": s for n, s in enumerate(shapes)}))
    linear = np.array(rendered)[..., :3].clip(0, 1)
    Image.fromarray((linear ** (1 / 2.2) * 255).astype(np.uint8)).save(output, quality=85)


def _lights(board: Board, scratch: Path) -> Iterator[dict[str, Any]]:
    """The screen, with a picture from the simulator, and the pixels."""
    glass = sizes.DISPLAY_STANDOFF + sizes.DISPLAY_THICKNESS
    place = mitsuba.ScalarTransform4f().translate((*board.parts["DS1"].at, glass + 0.05))
    picture = {"type": "bitmap", "filename": str(_SCREEN), "filter_type": "nearest"}
    yield {
        "type": "rectangle",
        "to_world": place.scale((sizes.PICTURE[0] / 2, -sizes.PICTURE[1] / 2, 1)),
        "bsdf": {"type": "diffuse", "reflectance": picture},
    }
    for pixel in board.using("LED"):
        lens = placed(prism(rectangle(3.4, 0.2).translate((0, -1.5)), 0.2, 1.9), pixel)
        glow = {"type": "area", "radiance": _rgb((0.15, 5, 0.4))}
        yield _mesh(lens, scratch / f"{pixel.reference}.ply") | {"emitter": glow}


def _mesh(solid: Manifold, file: Path) -> dict[str, Any]:
    printed.to_mesh(solid).export(file)
    return {"type": "ply", "filename": str(file), "face_normals": True}


def _rgb(colour: Vector) -> dict[str, Any]:
    return {"type": "rgb", "value": colour}
