"""Reads cards and words off a screen, as a player does, by comparing with what the firmware would paint."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from PIL import Image

from kortkamp.ui import renderer
from kortkamp.ui.canvas import Canvas
from kortkamp.ui.painter import Painter
from kortkamp.ui.sheet import Sheet
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.graphics import Box, Display
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.world import World


def _lit(image: Image.Image) -> Image.Image:
    """White, gold and grey against felt, red and black."""
    return image.getchannel("G").point([0] * 128 + [1] * 128)


def _painter(width: int, height: int, colour: bool, size: int) -> tuple[Painter, Display]:
    model = replace(MODELS["macropad"], screen=(width, height))
    Cpu.running = Cpu(0, 0)  # or a simulated board would pay for this painting
    display: Any = Display(model, Cpu.running)
    return Painter(Canvas(display, colour, None), colour, size, Sheet("font", size)), display


def _size(image: Image.Image) -> int:
    return renderer.size_for(*image.size)


@cache
def _cards(size: int, width: int, height: int) -> dict[bytes, int]:
    painter, display = _painter(width, height, size > 0, size)
    faces = {}
    for card in range(52):
        painter.card(0, 0, width, height, card, 0)
        faces[_lit(display.image()).tobytes()] = card
    return faces


def card_in(image: Image.Image, box: Box) -> int | None:
    return _cards(_size(image), box[2] - box[0], box[3] - box[1]).get(_lit(image.crop(box)).tobytes())


def shows(image: Image.Image, text: str) -> bool:
    """Whether a line holds this text, light on dark or dark on light."""
    painter, display = _painter(*image.size, False, _size(image))
    painter.text(0, 0, image.width, painter.font.height, text, 1, 0)
    width = min(image.width, painter.font.measure(text)) - 1
    canvas = _lit(display.image())
    screen = _lit(image).tobytes()
    for shades in ([0, 1], [1, 0]):
        wanted = canvas.crop((0, 0, width, painter.font.height)).point(shades + [0] * 254).tobytes()
        rows = [re.escape(wanted[at : at + width]) for at in range(0, len(wanted), width)]
        if re.search((b".{%d}" % (image.width - width)).join(rows), screen, re.DOTALL):
            return True
    return False


@cache
def stress_boxes(kind: str, seats: int) -> tuple[list[Box], list[Box], list[Box]]:
    """Where the centre piles, the four cards and each pile's mark lie on this kind of board."""
    world = World([kind])
    board = world.boards[0]
    board.table.setup.seats = seats
    Player(world, board, 0, 1)
    world.run_until(lambda: board.game and board.game.tops[0] >= 0, 10_000)
    world.run(200)
    things = [thing for thing in board.view.shown if thing and thing[0] in (renderer.CARD, renderer.BOX)]
    boxes = [(x, y, x + width, y + height) for _, x, y, width, height, _, _ in things]
    return boxes[:seats], boxes[seats : seats + 4], boxes[seats + 4 : 2 * seats + 4]
