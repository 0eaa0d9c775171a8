"""The STL files, in which each piece lies as it is printed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

from hardware.cad import board
from hardware.case import back, caps, clip, diffuser, door, front, pegs, sizes


@dataclass(frozen=True)
class Piece:
    build: Callable[[board.Board], Manifold]
    bed: float = 0  # the height, in what `build` gives, of the side that lies on the printer's bed
    face_down: bool = False
    project: str = "handheld"


PIECES = {
    "front": Piece(front.build, sizes.TOP, face_down=True),
    "back": Piece(back.build, sizes.BOTTOM),
    "door": Piece(door.build, sizes.DOOR_BOTTOM),
    "caps": Piece(caps.build, caps.TOP, face_down=True),
    "diffuser": Piece(diffuser.build, sizes.TOP, face_down=True),
    "pegs": Piece(pegs.build),
    "clip": Piece(clip.build, project="adapter"),
}


def file(name: str) -> Path:
    folder = board.HARDWARE / ("adapter" if PIECES[name].project == "adapter" else "case/stl")
    return folder / f"{name}.stl"


def to_mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)


def write() -> None:
    for name, piece in PIECES.items():
        solid = _turned(piece.build(board.read(piece.project)).translate((0, 0, -piece.bed)), piece)
        # An STL joins its triangles by their corners' positions, so slivers would open it up.
        to_mesh(solid.as_original().simplify(0.002)).export(file(name))


def on_the_bed(name: str) -> trimesh.Trimesh:
    return trimesh.load_mesh(file(name))


def read(name: str) -> Manifold:
    """The file, back where its source built it."""
    mesh, piece = on_the_bed(name), PIECES[name]
    solid = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
    return _turned(solid, piece).translate((0, 0, piece.bed))


def assembled() -> dict[str, Manifold]:
    """The handheld's files, put together."""
    pieces = {name: read(name) for name, piece in PIECES.items() if piece.project == "handheld"}
    return pieces | {"pegs": pegs.fitted(pieces["pegs"], board.read("handheld"))}


def fitted_clip() -> Manifold:
    return clip.fitted(read("clip"), board.read("adapter"))


def _turned(solid: Manifold, piece: Piece) -> Manifold:
    return solid.rotate((0, 180, 0)) if piece.face_down else solid
