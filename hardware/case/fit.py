"""Whether printed pieces fit a board."""

import math
from collections.abc import Iterator
from itertools import combinations

from manifold3d import Manifold

from hardware.cad.board import Board
from hardware.case import model, sizes
from hardware.case.contents import contents, sight_lines

_ROUNDING_MM3 = 0.05
# Any further from the middle of its switch, and a cap would tip and stick.
_MOST_OFF_CENTRE = 0.3


def misfits(board: Board, pieces: dict[str, Manifold]) -> list[str]:
    """What is wrong with the pieces that `printed.assembled` gives; nothing if they fit."""
    pressed = pieces["caps"].translate((0, 0, -sizes.SWITCH_TRAVEL))
    solids = {name: pieces[name] for name in ("front", "back")} | {"caps": pieces["caps"] + pressed}
    found = [
        f"{first} and {second} collide"
        for first, second in combinations(solids, 2)
        if _collide(solids[first], solids[second])
    ]
    for what, space in (contents(board) | sight_lines(board)).items():
        found += [f"{name}: in the way of {what}" for name, solid in solids.items() if _collide(solid, space)]
    return found + list(_cap_misfits(board, pieces))


def _cap_misfits(board: Board, pieces: dict[str, Manifold]) -> Iterator[str]:
    caps = {_middle(cap): cap for cap in pieces["caps"].decompose()}
    for button in model.buttons(board):
        over = [cap for middle, cap in caps.items() if math.dist(middle, button.at) <= _MOST_OFF_CENTRE]
        if not over:
            yield f"no cap is centred on {button.value}"
        elif not _collide(over[0].translate((0, 0, 0.5)), pieces["front"]):
            yield f"the cap of {button.value} is loose"


def _middle(solid: Manifold) -> tuple[float, float]:
    left, bottom, _, right, top, _ = solid.bounding_box()
    return (left + right) / 2, (bottom + top) / 2


def _collide(first: Manifold, second: Manifold) -> bool:
    return (first ^ second).volume() > _ROUNDING_MM3
