"""Draws handhelds with Pillow, so that no display is needed. The window shows the same pieces."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageDraw, ImageFont

from kortkamp.ui import keys
from kortkamp_tools.drawing.layout import Box, Layout, Point, arrange
from kortkamp_tools.sim.devices import Colour
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.models import MODELS

TABLE = (28, 66, 54)
# Given out in turn, so that each kind of board has its own.
_BODIES = ((24, 24, 30), (46, 34, 78), (24, 58, 104), (88, 30, 40))
_EDGE = (92, 94, 108)
_CAP = (58, 60, 70)
_PRINT = (190, 192, 204)
_CABLE = (226, 160, 58)
_PRINTED = {keys.PAD_A: "A", keys.PAD_B: "B", keys.PAD_START: "START", keys.PAD_SELECT: "SELECT"}
_ROOM = (1400, 740)
_SMOOTH = 3  # shapes are drawn this much larger, and then shrunk
_DETENTS = 20
# A NeoPixel at this level already looks as bright as a screen can show.
_DAZZLING = 100


def seen(pixel: Colour, unlit: Colour = _CAP) -> Colour:
    """A NeoPixel's values are linear light, to which the eye is most sensitive near the dark."""
    peak = max(pixel)
    if not peak:
        return unlit
    glow = min(1, peak / _DAZZLING) ** 0.45
    red, green, blue = (
        round(dark * (1 - glow) + glow * (40 + 215 * (value / peak) ** 0.7))
        for value, dark in zip(pixel, unlit, strict=True)
    )
    return red, green, blue


def _shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(value * factor)) for value in colour)
    return red, green, blue


@lru_cache(maxsize=512)
def _cap(size: Point, colour: Colour, circle: bool, down: bool, notch: int | None = None) -> Image.Image:
    """A key, a button, a light or, with a notch, the knob."""
    whole = Box(0, 0, size[0] * _SMOOTH, size[1] * _SMOOTH)
    rim = _shade(colour, 0.62)
    image = Image.new("RGBA", whole.size, (*rim, 0))
    draw = ImageDraw.Draw(image)
    least = min(whole.size)
    radius = least // (2 if circle else 5)
    draw.rounded_rectangle(whole.corners, radius, rim)
    top = whole.grown(-least // (7 if down else 14))
    if not (down or circle):
        top = top._replace(y=top.y // 2, height=top.height - top.y // 2)
    draw.rounded_rectangle(top.corners, radius * (4 + circle) // 5, _shade(colour, 0.8) if down else colour)
    if notch is not None:
        turn = tau * notch / _DETENTS
        ends = [(radius * (1 + reach * sin(turn)), radius * (1 - reach * cos(turn))) for reach in (0.6, 0.85)]
        draw.line(ends, (20, 20, 24), least // 12)
    return image.reduce(_SMOOTH)


@lru_cache(maxsize=4)
def backdrop(layout: Layout, plugged: bool = True) -> Image.Image:
    """All that stays the same from frame to frame."""
    image = Image.new("RGB", (layout.size[0] * _SMOOTH, layout.size[1] * _SMOOTH), TABLE)
    draw = ImageDraw.Draw(image)

    def rounded(box: Box, radius: int, colour: Colour) -> None:
        draw.rounded_rectangle(Box(*(side * _SMOOTH for side in box)).corners, radius * _SMOOTH, colour)

    cable = [(x * _SMOOTH, y * _SMOOTH) for x, y in layout.cable[0 if plugged else 1 :]]
    if len(cable) > 1:
        draw.line(cable, _shade(_CABLE, 0.5), 9 * _SMOOTH, "curve")
        draw.line(cable, _CABLE, 5 * _SMOOTH, "curve")
    for place in layout.places:
        zoom = place.zoom
        rounded(place.body._replace(y=place.body.y + 2 * zoom).grown(2), 8 * zoom, _shade(TABLE, 0.6))
        rounded(place.body.grown(1), 7 * zoom, _EDGE)
        rounded(place.body, 7 * zoom, _BODIES[list(MODELS).index(place.model.name) % len(_BODIES)])
        rounded(place.screen.grown(2 * zoom + 1), 2 * zoom, _CAP)
        rounded(place.screen.grown(2 * zoom), 2 * zoom, (0, 0, 0))
        if not place.model.board.grid:
            font = ImageFont.load_default((6 + 3 * zoom) * _SMOOTH)
            for key, word in _PRINTED.items():
                box = place.keys[key]
                below = (box.centre[0] * _SMOOTH, (box.y + box.height + 2 * zoom) * _SMOOTH)
                draw.text(below, place.model.board.key(word.lower()).printed or word, _PRINT, font, "mt")
    return image.reduce(_SMOOTH)


def caps(board: Handheld, boxes: Sequence[Box], strip: Sequence[Box]) -> Iterator[tuple[Box, Image.Image]]:
    """The keys and lights. Equal ones are the same image."""
    described = board.model.board
    under = described.pixels_under_keys()
    for key, box in enumerate(boxes):
        down = bool(board.powered and board.front.held >> key & 1)
        if not described.grid:
            yield (
                box,
                _cap(box.size, _shade(_CAP, 1.6), box.width == box.height and key < keys.PAD_RIGHT, down),
            )
        elif key == keys.KNOB:
            yield box, _cap(box.size, _PRINT, True, down, -board.knob.position % _DETENTS)
        else:
            yield box, _cap(box.size, seen(board.pixels[under[key]]) if under else _CAP, False, down)
    for box, pixel in zip(strip, board.pixels, strict=False):
        yield box, _cap(box.size, seen(pixel), True, False)


def picture(boards: Sequence[Handheld], room: Point = _ROOM) -> Image.Image:
    layout = arrange([board.model for board in boards], room)
    image = backdrop(layout).copy()
    for board, place in zip(boards, layout.places, strict=True):
        image.paste(board.image().resize(place.screen.size, Image.Resampling.NEAREST), place.screen[:2])
        for box, cap in caps(board, place.keys, place.strip):
            image.paste(cap, box[:2], cap)
    return image
