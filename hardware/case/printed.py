"""The STL files, in which each piece lies as it is printed."""

from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

from hardware.cad.board import HARDWARE, Board
from hardware.case import model, sizes

FOLDER = HARDWARE / "case" / "stl"
PIECES = {"front": model.front, "back": model.back, "caps": model.caps, "spacers": model.spacers}
_FACE_DOWN = (0, 180, 0)


def to_mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)


def write(board: Board, folder: Path = FOLDER) -> None:
    folder.mkdir(exist_ok=True)
    for name, build in PIECES.items():
        solid = build(board).rotate(_FACE_DOWN) if name == "front" else build(board)
        # An STL joins its triangles by their corners' positions, so slivers would open it up.
        solid = solid.as_original().simplify(0.0002)
        to_mesh(solid.translate((0, 0, -solid.bounding_box()[2]))).export(folder / f"{name}.stl")


def on_the_bed(name: str) -> trimesh.Trimesh:
    return trimesh.load_mesh(FOLDER / f"{name}.stl")


def assembled() -> dict[str, Manifold]:
    """The files, read back and put together."""
    pieces = {}
    for name in PIECES:
        mesh = on_the_bed(name)
        pieces[name] = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
    back_height = pieces["back"].bounding_box()[5]
    return {
        "front": pieces["front"].rotate(_FACE_DOWN).translate((0, 0, sizes.TOP)),
        "back": pieces["back"].translate((0, 0, sizes.SEAM + sizes.LIP_HEIGHT - back_height)),
        "caps": pieces["caps"].translate((0, 0, sizes.SWITCH_HEIGHT)),
        "spacers": pieces["spacers"],
    }
