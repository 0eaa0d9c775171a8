"""The space that the printed pieces must leave free: a board, its parts, the screws and the plugs."""

import math

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import back, body, door, sizes
from hardware.case.shapes import around, disc, loft, placed, prism, rectangle, sideways, spanning, union

# By the start of a footprint's name.
_HEIGHTS = {
    "BatteryHolder": sizes.HOLDER_HEIGHT,
    "Buzzer": 6.5,
    "C_0805": 1.45,
    "D_SOD-323": 1.1,
    "Fuse": 1.0,
    "JST_SH": 4.3,
    "L_": 2.0,
    "LED": 2.0,
    "PinHeader": 2.5,
    "R_0805": 0.7,
    "SOT-23": 1.45,
    "SW_Push": sizes.SWITCH_HEIGHT - sizes.SWITCH_TRAVEL,
}
_CLIPPED_LEAD = 2.0
_PICO_CHIPS = 2.5


def bare(board: Board) -> Manifold:
    drilled = around(board.edge)
    for post in body.posts(board):
        drilled -= disc(2.2).translate(post.at)
    return prism(drilled - _peg_holes(*board.parts.values()), -board.thickness, 0)


def parts(board: Board) -> dict[str, Manifold]:
    return {part.reference: _body(part, board.thickness) for part in board.parts.values() if part.body}


def cover(board: Board) -> Manifold:
    width, height, thickness = sizes.COVER
    return placed(
        prism(rectangle(width, height), sizes.CEILING, sizes.CEILING + thickness), board.parts["DS1"]
    )


def screws(board: Board) -> dict[str, Manifold]:
    shells = _screw_and_nut(body.SCREW_SEAT, body.NUT_SEAT)
    found = {f"the screw and nut in {post.reference}": placed(shells, post) for post in body.posts(board)}
    doors = _screw_and_nut(door.SCREW_SEAT, back.DOOR_NUT_SEAT).translate((*door.screw(board), 0))
    return found | {"the door's screw and nut": doors}


def link_plugs(board: Board) -> dict[str, Manifold]:
    grip = sideways(disc(sizes.AUDIO_PLUG), sizes.JACK_NOSE[0], 30, sizes.JACK_AXIS)
    return {f"the plug in {jack.value}": placed(grip, jack) for jack in board.using("Jack")}


def contents(board: Board) -> dict[str, Manifold]:
    """Of the handheld."""
    usb = sideways(rectangle(*sizes.USB_PLUG, 2), sizes.USB_GRIP, 50, -board.thickness - sizes.USB_AXIS)
    others = {
        "the board": bare(board),
        "the cover": cover(board),
        "the USB plug": placed(usb, board.parts["A1"]),
    }
    return parts(board) | screws(board) | link_plugs(board) | others


def ways_in(board: Board) -> dict[str, Manifold]:
    """What must stay open for the picture to be seen, and a paper clip to reach its buttons."""
    picture = prism(rectangle(*sizes.PICTURE).translate(sizes.WINDOW_SHIFT), sizes.CEILING - 0.2, 30)
    bootsel = prism(disc(1.2).translate(sizes.BOOTSEL), -sizes.FAR, -board.thickness - sizes.PICO_HEIGHT)
    return {
        "the picture": placed(picture, board.parts["DS1"]),
        "a paper clip on RESET": placed(prism(disc(1.2), sizes.SWITCH_HEIGHT, 30), board.named("RESET")),
        "a paper clip on BOOTSEL": placed(bootsel, board.parts["A1"]),
    }


def beams(board: Board) -> dict[str, Manifold]:
    beam = sideways(rectangle(3.6, 1.6), 1.4, 30, 1)
    return {f"the light of {pixel.reference}": placed(beam, pixel) for pixel in board.using("LED")}


def _body(part: Part, thickness: float) -> Manifold:
    if part.footprint.startswith("Jack"):
        reach, nose = sizes.JACK_NOSE
        solid = placed(
            prism(spanning(-3, -6, 3, 8.5), 0, 5) + sideways(disc(nose), 0, reach, sizes.JACK_AXIS), part
        )
    elif part.footprint.startswith("SW_Slide"):
        knob_in_both_places = sideways(rectangle(4, 2).translate((2, 0)), 0, 6.2, sizes.KNOB_AXIS)
        solid = placed(prism(rectangle(8.6, 4.4).translate((2, 0)), 0, 4.7) + knob_in_both_places, part)
    elif part.footprint.startswith("Display"):
        solid = _display(part)
    elif part.footprint.startswith("RaspberryPi"):
        tall = spanning(-4, -26.8, 4, -21) + rectangle(3.2, 4.3).translate(sizes.BOOTSEL)
        solid = placed(prism(rectangle(21, 51), 0, _PICO_CHIPS) + prism(tall, 1, sizes.PICO_HEIGHT), part)
    else:
        (height,) = (height for name, height in _HEIGHTS.items() if part.footprint.startswith(name))
        solid = prism(around(part.body), 0, height)
    lead = prism(disc(2), -thickness - _CLIPPED_LEAD, 0)
    solid += union(lead.translate((*at, 0)) for at in part.leads)
    return solid.mirror((0, 0, 1)).translate((0, 0, -thickness)) if part.on_back else solid


def _display(part: Part) -> Manifold:
    """Its SD socket may be anywhere between the pegs."""
    left, near, right, far = around(part.body).bounds()
    low = sizes.DISPLAY_STANDOFF
    module = prism(around(part.body) - _peg_holes(part), low, low + sizes.DISPLAY_THICKNESS)
    return module + prism(spanning(left + 6, near, right - 6, far), low - sizes.DISPLAY_UNDERSIDE, low + 0.1)


def _peg_holes(*drilled: Part) -> CrossSection:
    return sum((disc(3.2).translate(at) for part in drilled for at in part.cutouts), CrossSection())


def _screw_and_nut(seat: float, nut_seat: float) -> Manifold:
    screw = loft([(disc(3.8), seat), (disc(2), seat + 0.9)]) + prism(disc(2), seat, seat + sizes.SCREW_LENGTH)
    return screw + prism(CrossSection.circle(4 / math.sqrt(3), 6), nut_seat + 0.1, nut_seat + 1.7)
