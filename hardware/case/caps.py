"""The buttons' caps. They print top down, so that a stem under each can reach its switch."""

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import sizes
from hardware.case.shapes import around, disc, grown, lettering, loft, prism, rectangle, union

# Each arrow's cap comes to a point at the middle of the pad.
_ARROW_TURNS = {"LEFT": 0, "DOWN": 90, "RIGHT": 180, "UP": 270}
_STEM = 2.6
_UNDERSIDE = sizes.SWITCH_HEIGHT + 1.5  # above the small parts
_SHOULDER = _UNDERSIDE + 0.6
GUIDED_FROM = _SHOULDER + sizes.FLANGE
TOP = sizes.TOP + sizes.CAP_PROUD


def buttons(board: Board) -> list[Part]:
    return [part for part in board.using("SW_Push") if part.value != "RESET"]


def outline(button: Part) -> CrossSection:
    if button.value in _ARROW_TURNS:
        x, y = (side / 2 - 1.5 for side in sizes.ARROW_CAP)
        arrow = grown(around([(-x, -y), (x - y, -y), (x, 0), (x - y, y), (-x, y)]), 1.5).translate((-0.25, 0))
        shape = arrow.rotate(_ARROW_TURNS[button.value])
    elif button.value in ("A", "B"):
        shape = disc(sizes.ROUND_CAP)
    else:
        shape = rectangle(*sizes.PILL_CAP, radius=sizes.PILL_CAP[1] / 2 - 0.1)
    return shape.translate(button.at)


def build(board: Board) -> Manifold:
    return union(_cap(button) for button in buttons(board))


def _cap(button: Part) -> Manifold:
    shape = outline(button)
    flange = grown(shape, sizes.FLANGE)
    dome = [(grown(shape, -inset), TOP - drop) for inset, drop in ((0, 1.3), (0.2, 0.6), (0.75, 0))]
    cap = loft([(shape, _SHOULDER), *dome])
    cap += loft([(flange, _UNDERSIDE), (flange, _SHOULDER), (grown(shape, -0.05), GUIDED_FROM + 0.1)])
    cap += prism(disc(_STEM).translate(button.at), sizes.SWITCH_HEIGHT, _SHOULDER)
    if button.value in ("A", "B"):
        cap -= prism(lettering(button.value, 3.8).translate(button.at), TOP - 0.4, sizes.FAR)
    return cap
