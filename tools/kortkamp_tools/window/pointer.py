"""What a click on a board's screen does."""

from kortkamp_tools.declaration import Declaration, Spot
from kortkamp_tools.drawing.layout import Point
from kortkamp_tools.sim.handheld import Handheld


def spot_at(board: Handheld, dot: Point) -> Spot | None:
    """None if nothing is there to click."""
    spots = Declaration(board.front).spots if board.powered else []
    return next((spot for spot in spots if spot.area.holds(*dot)), None)
