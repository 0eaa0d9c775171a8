"""The space that the case must leave free: the board, its parts, the screws and the plugs."""

import math

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import model, sizes
from hardware.case.shapes import around, disc, loft, placed, prism, rectangle, sideways, union

# By the start of a footprint's name. Anything else is a chip no taller than the inductor.
_HEIGHTS = {
    "BatteryHolder": sizes.HOLDER_HEIGHT,
    "Buzzer": 6.5,
    "RaspberryPi": 3.7,
    "SW_SPST": 3.5,
}
_CHIP_HEIGHT = 2.1
_CLIPPED_LEAD = 2.0


def contents(board: Board) -> dict[str, Manifold]:
    drilled = around(board.edge)
    for post in model.posts(board):
        drilled -= disc(3.2).translate(post.at)
    found = {"the board": prism(drilled, -board.thickness, 0)}
    for part in board.parts.values():
        if part.body:
            found[part.reference] = _body(part, board.thickness)
    for post in model.posts(board):
        found[f"the screw and nut in {post.reference}"] = placed(_screw_and_nut(), post)
    return found | plugs(board)


def plugs(board: Board) -> dict[str, Manifold]:
    grip = sideways(disc(sizes.AUDIO_PLUG), sizes.JACK_NOSE[0], 30, sizes.JACK_AXIS)
    usb = sideways(
        rectangle(*sizes.USB_PLUG, radius=1.5), sizes.USB_FACE, 50, -board.thickness - sizes.USB_AXIS
    )
    found = {f"the plug in {jack.value}": placed(grip, jack) for jack in board.using("Jack")}
    return found | {"the USB plug": placed(usb, board.parts["A1"])}


def sight_lines(board: Board) -> dict[str, Manifold]:
    """What must stay open for the picture and each pixel to be seen."""
    picture = prism(rectangle(*sizes.PICTURE).translate(sizes.WINDOW_SHIFT), sizes.CEILING - 0.4, 30)
    beam = sideways(rectangle(4, 2), 1.4, 30, 1)
    found = {f"the light of {pixel.reference}": placed(beam, pixel) for pixel in board.using("LED")}
    return found | {"the picture": placed(picture, board.parts["DS1"])}


def _body(part: Part, thickness: float) -> Manifold:
    if part.footprint.startswith("Jack"):
        reach, nose = sizes.JACK_NOSE
        block = prism(rectangle(12, 12.2).translate((0, 1.6)), 0, 5)
        body = placed(block + sideways(disc(nose), 0, reach, sizes.JACK_AXIS), part)
    elif part.footprint.startswith("SW_Slide"):
        knob_in_both_places = sideways(rectangle(4, 2).translate((2, 0)), 0, 6.2, 2.3)
        body = placed(prism(rectangle(8.6, 4.4).translate((2, 0)), 0, 4.7) + knob_in_both_places, part)
    elif part.footprint.startswith("Display"):
        body = prism(
            around(part.body), sizes.DISPLAY_STANDOFF, sizes.DISPLAY_STANDOFF + sizes.DISPLAY_THICKNESS
        )
    else:
        heights = (height for name, height in _HEIGHTS.items() if part.footprint.startswith(name))
        body = prism(around(part.body), 0, next(heights, _CHIP_HEIGHT))
    lead = prism(disc(2), -thickness - _CLIPPED_LEAD, 0)
    body += union(lead.translate((*at, 0)) for at in part.leads)
    return body.mirror((0, 0, 1)).translate((0, 0, -thickness)) if part.on_back else body


def _screw_and_nut() -> Manifold:
    seat = model.screw_seat()
    screw = loft([(disc(6), seat), (disc(3), seat + 1.5)]) + prism(disc(3), seat, seat + sizes.SCREW_LENGTH)
    return screw + prism(CrossSection.circle(5.5 / math.sqrt(3), 6), 2.1, 4.5)
