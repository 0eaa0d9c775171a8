"""The printed pieces, each where it sits in the finished handheld."""

import math
from collections.abc import Iterator

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import sizes
from hardware.case.shapes import (
    around,
    disc,
    grown,
    lettering,
    loft,
    placed,
    prism,
    rectangle,
    sideways,
    union,
)

# Each arrow's cap points at the middle of the pad.
_ARROW_TURNS = {"LEFT": 0, "DOWN": 90, "RIGHT": 180, "UP": 270}
_NUT_SEAT = 2.0
_FAR = 100.0


def buttons(board: Board) -> list[Part]:
    return board.using("SW_SPST")


def posts(board: Board) -> list[Part]:
    return board.using("MountingHole")


def front(board: Board) -> Manifold:
    inside = _inside(board)
    outside = grown(inside, sizes.WALL)
    shell = loft([(outside, sizes.SEAM), *_rounded_rim(outside)]) - prism(inside, 0, sizes.CEILING)
    shell -= prism(grown(inside, (sizes.WALL + sizes.LIP_GAP) / 2), 0, sizes.SEAM + sizes.LIP_HEIGHT + 0.2)
    guides_from = sizes.SWITCH_HEIGHT + sizes.FLANGE + 0.2
    shell += union(
        prism(grown(_cap_outline(button), sizes.CAP_GAP + 1.2), guides_from, sizes.CEILING + 0.1)
        for button in buttons(board)
    )
    shell += union(_front_post(post) for post in posts(board))
    return shell - union([*_face_openings(board), *_wall_openings(board), *_engravings(board)])


def back(board: Board) -> Manifold:
    inside = _inside(board)
    outside = grown(inside, sizes.WALL)
    left, near, right, far = grown(around(board.parts["BT1"].body), sizes.BOARD_GAP).bounds()
    # Wider than the cells need, for corners that are round in the palm.
    holder = rectangle(right - left + 12, far - near, 6).translate(((left + right) / 2, (near + far) / 2))
    floor = -board.thickness - sizes.HOLDER_HEIGHT - sizes.BOARD_GAP
    shoulder, bottom = -board.thickness - sizes.BOARD_GAP, floor - sizes.FACE

    def curve(rim: CrossSection, end: float) -> Iterator[tuple[CrossSection, float]]:
        """A parabola, which is upright at the board and 45° at the floor."""
        for step in range(11):
            z = shoulder + (end - shoulder) * step / 10
            yield grown(rim, -sizes.BACK_TAPER * ((z - shoulder) / (bottom - shoulder)) ** 2), z

    over_holder = [(grown(holder, sizes.WALL), floor), (grown(holder, sizes.WALL - sizes.FACE), bottom)]
    body = loft([(outside, sizes.SEAM), *curve(outside, bottom), *over_holder])
    lip = prism(grown(inside, (sizes.WALL - sizes.LIP_GAP) / 2), 0, sizes.SEAM + sizes.LIP_HEIGHT)
    hollow = loft([(inside, sizes.TOP), *curve(inside, floor), (holder, floor)])
    columns = union(placed(prism(disc(sizes.POST), bottom, -board.thickness), post) for post in posts(board))
    holes = [placed(_screw_hole(), post) for post in posts(board)]
    return body + lip - (hollow - columns) - union([*holes, *_wall_openings(board)])


def cap(button: Part) -> Manifold:
    """Its flat underside rests on the switch."""
    outline = _cap_outline(button)
    low, high = sizes.SWITCH_HEIGHT, sizes.TOP + sizes.CAP_PROUD
    dome = [
        (grown(outline, -inset), high - drop) for inset, drop in ((0, 1), (0.15, 0.5), (0.5, 0.15), (1, 0))
    ]
    return loft([(outline, low + 0.1), *dome]) + prism(grown(outline, sizes.FLANGE), low, low + sizes.FLANGE)


def caps(board: Board) -> Manifold:
    return union(cap(button) for button in buttons(board))


def spacers(board: Board) -> Manifold:
    """Four pegs that hold the display up by its mounting holes, which are 3 mm in from its corners."""
    left, bottom, right, top = around(board.parts["DS1"].body).bounds()
    peg = prism(disc(4.6), 0, sizes.DISPLAY_STANDOFF) + prism(disc(2.8), 0, sizes.DISPLAY_STANDOFF + 1.2)
    return union(peg.translate((x, y, 0)) for x in (left + 3, right - 3) for y in (bottom + 3.1, top - 3.1))


def screw_seat() -> float:
    """The height of a screw's head, so that its tip stops short of the face."""
    return sizes.CEILING - 2 - sizes.SCREW_LENGTH


def _inside(board: Board) -> CrossSection:
    return grown(around(board.edge), sizes.BOARD_GAP)


def _rounded_rim(outside: CrossSection) -> Iterator[tuple[CrossSection, float]]:
    """A round edge that stops at 45°, since the face lies on the printer's bed."""
    radius = sizes.EDGE_RADIUS
    for step in range(6):
        angle = math.radians(9 * step)
        drop = radius * (math.sqrt(0.5) - math.sin(angle))
        yield grown(outside, -radius * (1 - math.cos(angle))), sizes.TOP - drop


def _cap_outline(button: Part) -> CrossSection:
    if button.value in _ARROW_TURNS:
        x, y = (side / 2 - 2 for side in sizes.ARROW_CAP)
        arrow = grown(around([(-x, -y), (x - y, -y), (x, 0), (x - y, y), (-x, y)]), 2)
        shape = arrow.rotate(_ARROW_TURNS[button.value])
    elif button.value in ("A", "B"):
        shape = disc(sizes.ROUND_CAP)
    else:
        shape = rectangle(*sizes.PILL_CAP, radius=sizes.PILL_CAP[1] / 2 - 0.1)
    return shape.translate(button.at)


def _front_post(post: Part) -> Manifold:
    """The nut slides in from the side that faces the middle of the case."""
    flats, thickness = sizes.NUT
    hexagon = CrossSection.circle(flats / math.sqrt(3), 6)
    way_in = -math.copysign(sizes.POST, post.at[0])
    slot = CrossSection.batch_hull([hexagon, hexagon.translate((way_in, 0))])
    column = prism(disc(sizes.POST), 0, sizes.CEILING + 0.1) - prism(disc(sizes.SCREW), -1, sizes.CEILING - 1)
    return (column - prism(slot, _NUT_SEAT, _NUT_SEAT + thickness)).translate((*post.at, 0))


def _screw_hole() -> Manifold:
    cone_end = screw_seat() + (sizes.SCREW_HEAD - sizes.SCREW) / 2
    head = disc(sizes.SCREW_HEAD)
    return union(
        [
            loft([(head, -_FAR), (head, screw_seat()), (disc(sizes.SCREW - 0.1), cone_end + 0.05)]),
            prism(disc(sizes.SCREW), screw_seat(), 0),
        ]
    )


def _face_openings(board: Board) -> Iterator[Manifold]:
    for button in buttons(board):
        yield prism(grown(_cap_outline(button), sizes.CAP_GAP), sizes.SWITCH_HEIGHT, _FAR)
    window = grown(rectangle(*sizes.PICTURE), sizes.WINDOW_MARGIN).translate(sizes.WINDOW_SHIFT)
    bevel = loft([(window, sizes.CEILING - 0.1), (grown(window, sizes.FACE), sizes.TOP + 0.1)])
    yield placed(bevel, board.parts["DS1"])
    left, bottom, right, top = around(board.parts["BZ1"].body).bounds()
    vent = prism(disc(1.6), sizes.CEILING - 0.1, _FAR)
    for each in (vent, *(vent.translate((3, 0, 0)).rotate((0, 0, turn)) for turn in range(0, 360, 60))):
        yield each.translate(((left + right) / 2, (bottom + top) / 2, 0))
    # Lets the owner see a little of each pixel too.
    for pixel in board.using("LED"):
        yield placed(prism(rectangle(4, 1.8, 0.8).translate((0, -1)), sizes.CEILING - 0.1, _FAR), pixel)


def _wall_openings(board: Board) -> Iterator[Manifold]:
    reach, nose = sizes.JACK_NOSE
    for jack in board.using("Jack"):
        yield placed(sideways(disc(nose + 0.6), 4, 12, sizes.JACK_AXIS), jack)
        yield placed(sideways(disc(sizes.AUDIO_PLUG + 0.6), reach - 0.2, 12, sizes.JACK_AXIS), jack)
    yield placed(sideways(rectangle(5.6, 4.8, 0.8).translate((2, 0)), 2, 12, 2.3), board.parts["SW9"])
    # Open to the seam, like the rest, so that the printer has nothing to bridge.
    width, height = (side + 0.8 for side in sizes.USB_PLUG)
    notch = rectangle(width, height + 4, 1.9).translate((0, 2))
    usb = sideways(notch, sizes.USB_FACE - 2, _FAR, -board.thickness - sizes.USB_AXIS)
    yield placed(usb, board.parts["A1"])
    # One slot for the whole row, so that players at the side see every pixel.
    port = sideways(rectangle(8, 5, 2), 2.5, 12, 2.1)
    yield Manifold.batch_hull([placed(port, pixel) for pixel in board.using("LED")])


def _engravings(board: Board) -> Iterator[Manifold]:
    def engraved(text: str, part: Part, x: float, y: float, height: float = 3.2) -> Manifold:
        shape = lettering(text, height).translate((part.at[0] + x, part.at[1] + y))
        return prism(shape, sizes.TOP - sizes.ENGRAVING, _FAR)

    for name in ("A", "B"):
        yield engraved(name, board.named(name), 0, -sizes.ROUND_CAP / 2 - 3.4, 4)
    for name in ("START", "SELECT"):
        button = board.named(name)
        yield engraved(name, button, math.copysign(1, button.at[0]), -sizes.PILL_CAP[1] / 2 - 2.8)
    yield engraved("OUT", board.named("OUT"), 1, 0)
    yield engraved("IN", board.named("IN"), 0, 0)
    yield engraved("ON", board.parts["SW9"], 1, 3)
    yield engraved("KORTKAMP", board.parts["DS1"], 0, -sizes.PICTURE[1] / 2 - 7.5, 4.2)
