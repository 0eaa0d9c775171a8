"""Whether printed pieces fit a board."""

import math
from collections.abc import Iterator
from itertools import combinations

from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.case import body, caps, clip, contents, sizes
from hardware.case.shapes import around, disc, middle, prism, spanning, union

_ROUNDING_MM3 = 0.05
# Any further from the middle of its switch, and a cap would tip and stick.
_MOST_OFF_CENTRE = 0.3
_DIRECTIONS = [(x, y, z) for side in (-1, 1) for x, y, z in ((side, 0, 0), (0, side, 0), (0, 0, side))]


def misfits(board: Board, pieces: dict[str, Manifold]) -> list[str]:
    """What is wrong with the pieces that `printed.assembled` gives; nothing if they fit."""
    pressed = pieces["caps"].translate((0, 0, -sizes.SWITCH_TRAVEL))
    solids = pieces | {"caps": pieces["caps"] + pressed}
    found = [f"{a} and {b} collide" for a, b in combinations(solids, 2) if _collide(solids[a], solids[b])]
    spaces = contents.contents(board)
    found += _in_the_way(solids, spaces | contents.ways_in(board))
    under_display = {name: space for name, space in spaces.items() if name not in ("DS1", "the board")}
    found += _in_the_way({"DS1": spaces["DS1"]}, under_display)
    beams = contents.beams(board)
    found += _in_the_way({name: solids[name] for name in ("front", "back")}, beams)
    found += [
        f"{name} misses the diffuser" for name in beams if not _collide(beams[name], solids["diffuser"])
    ]
    holders = union([pieces["front"], pieces["back"], spaces["DS1"]])
    for name, solid in (("the diffuser", pieces["diffuser"]), ("the cover", spaces["the cover"])):
        if not all(_collide(solid.translate([0.8 * each for each in way]), holders) for way in _DIRECTIONS):
            found.append(f"{name} can fall out")
    return [*found, *_cap_misfits(board, pieces), *_door_misfits(pieces, spaces)]


def clip_misfits(adapter: Board, tray: Manifold) -> list[str]:
    """The headers are only for a PyBadge, which needs no clip."""
    parts = {name: solid for name, solid in contents.parts(adapter).items() if not adapter.parts[name].leads}
    found = _in_the_way(
        {"clip": tray}, parts | contents.link_plugs(adapter) | {"the board": contents.bare(adapter)}
    )
    for post in body.posts(adapter):
        core, thread = (prism(disc(size).translate(post.at), -clip.SCREW_LENGTH, 0) for size in (1.5, 2))
        if _collide(core, tray) or not _collide(thread, tray):
            found.append(f"clip: a screw in {post.reference} finds no hole to bite in")
    left, near, right, _ = around(adapter.edge).bounds()
    edge = spanning(left, -sizes.FAR, right, near - 2)
    thinner, plate = (
        prism(edge, clip.GRIPS_FROM, clip.GRIPS_FROM + sizes.CLIP_GRIPS - less) for less in (0.4, 0)
    )
    if _collide(thinner, tray) or not _collide(plate, tray):
        found.append("clip: its jaw does not pinch the host's edge lightly")
    return found


def _door_misfits(pieces: dict[str, Manifold], spaces: dict[str, Manifold]) -> Iterator[str]:
    door, others = pieces["door"], union([pieces["back"], spaces["BT1"], spaces["A1"]])
    if not _collide(door.translate((0, 0, -0.6)), pieces["back"]):
        yield "the door's hook catches nothing"
    if not _collide(door.translate((0.4, 0, 0)), spaces["the door's screw and nut"]):
        yield "the door slides with its screw in"
    way_out = [(sizes.DOOR_SLIDE / 2, 0, 0), *((sizes.DOOR_SLIDE, 0, -out) for out in (0, 1, 2, 8))]
    if any(_collide(door.translate(step), others) for step in way_out):
        yield "the door does not come off"


def _cap_misfits(board: Board, pieces: dict[str, Manifold]) -> Iterator[str]:
    by_stem = {middle(cap.slice(sizes.SWITCH_HEIGHT + 0.1)): cap for cap in pieces["caps"].decompose()}
    for button in caps.buttons(board):
        over = [cap for stem, cap in by_stem.items() if math.dist(stem, button.at) <= _MOST_OFF_CENTRE]
        if not over:
            yield f"no cap is centred on {button.value}"
        elif not _collide(over[0].translate((0, 0, 0.5)), pieces["front"]):
            yield f"the cap of {button.value} is loose"


def _in_the_way(solids: dict[str, Manifold], spaces: dict[str, Manifold]) -> list[str]:
    return [
        f"{name}: in the way of {what}"
        for what, space in spaces.items()
        for name, solid in solids.items()
        if _collide(solid, space)
    ]


def _collide(first: Manifold, second: Manifold) -> bool:
    return (first ^ second).volume() > _ROUNDING_MM3
