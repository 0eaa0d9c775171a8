"""Where the parts of a handheld lie, and where the handhelds lie on the table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from kortkamp.ui import keys
from kortkamp_tools.sim.models import Model

Point = tuple[int, int]

_MARGIN = 12
_GAP = 14
_ROOMY_GAP = 48
# A MacroPad's keys are flattened a little, and in a crowd a lot, before its screen is made smaller.
_KEY_HEIGHTS = (32, 26, 20, 15)
# Around a d-pad board's screen: left of it, above it and right of it.
_PAD_FRAME = (75, 6, 69)
_STRIP_HEIGHT = 20
_BUTTON = 27


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width - 1, self.y + self.height - 1

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


@dataclass(frozen=True)
class Place:
    """One handheld, in pixels of the whole picture."""

    model: Model
    zoom: int
    body: Box
    screen: Box
    keys: tuple[Box, ...]  # by key number
    strip: tuple[Box, ...]  # the lights that are not under keys


@dataclass(frozen=True)
class Layout:
    size: Point
    places: tuple[Place, ...]
    cable: tuple[Point, ...]  # through the middle of every board, and so mostly hidden


def _body_size(model: Model, key_height: int) -> Point:
    width, height = model.screen
    board = model.board
    strip = _STRIP_HEIGHT if model.pixels and not board.pixels_under_keys() else 0
    if board.grid:
        return width + 32, height + 14 + 4 * (key_height + 3) + strip
    return _PAD_FRAME[0] + width + _PAD_FRAME[2], max(height, 128) + _PAD_FRAME[1] + (strip or _PAD_FRAME[1])


def _pad_keys(model: Model) -> list[tuple[int, int, int, int]]:
    """By role, within the body."""
    left, top, _ = _PAD_FRAME
    right, middle = left + model.screen[0], max(85, top + model.screen[1] // 2)
    places = {
        keys.PAD_UP: (26, middle - 33, 22, 22),
        keys.PAD_LEFT: (4, middle - 11, 22, 22),
        keys.PAD_RIGHT: (48, middle - 11, 22, 22),
        keys.PAD_DOWN: (26, middle + 11, 22, 22),
        keys.PAD_SELECT: (19, 14, 36, 14),
        keys.PAD_START: (right + 20, 14, 36, 14),
        keys.PAD_B: (right + 9, middle + 1, _BUTTON, _BUTTON),
        keys.PAD_A: (right + 38, middle - 21, _BUTTON, _BUTTON),
    }
    for role, name in enumerate(model.board.roles):
        if place := model.board.key(name).place:
            places[role] = (left + place[0] - _BUTTON // 2, top + place[1] - _BUTTON // 2, _BUTTON, _BUTTON)
    return [places[role] for role in sorted(places)]


def _place(model: Model, zoom: int, key_height: int, centre: Point) -> Place:
    width, height = _body_size(model, key_height)
    left, top = centre[0] - width * zoom // 2, centre[1] - height * zoom // 2

    def box(x: int, y: int, wide: int, high: int) -> Box:
        return Box(left + x * zoom, top + y * zoom, wide * zoom, high * zoom)

    body = box(0, 0, width, height)
    lamps = 0 if model.board.pixels_under_keys() else model.pixels
    pitch = min(18, (width - 10) // max(1, lamps))
    first = (width - pitch * lamps) // 2 + 7
    strip = tuple(box(first + pitch * at, height - 14, min(10, pitch), 10) for at in range(lamps))
    if not model.board.grid:
        buttons = tuple(box(*place) for place in _pad_keys(model))
        return Place(model, zoom, body, box(*_PAD_FRAME[:2], *model.screen), buttons, strip)
    pitch, below = (width - 7) // 3, model.screen[1] + 11
    grid = (
        box(6 + key % 3 * pitch, below + key // 3 * (key_height + 3), pitch - 5, key_height)
        for key in range(12)
    )
    return Place(model, zoom, body, box(6, 6, *model.screen), (*grid, box(width - 22, 28, 20, 20)), strip)


def _lay(models: Sequence[Model], zoom: int, key_height: int, rows: int, gap: int) -> Layout:
    """The second row runs backwards, so that the ring is a loop."""
    columns = ceil(len(models) / rows)
    lines = [models[at : at + columns] for at in range(0, len(models), columns)]
    sizes = [[_body_size(model, key_height) for model in line] for line in lines]
    widths = [sum(size[0] * zoom + gap for size in line) - gap for line in sizes]
    width = max(widths) + 2 * _MARGIN
    places = []
    y = _MARGIN
    for row, line in enumerate(lines):
        height = max(size[1] for size in sizes[row]) * zoom
        x = (width - widths[row]) // 2
        for model, size in zip(line, sizes[row], strict=True):
            middle = x + size[0] * zoom // 2
            places.append(
                _place(model, zoom, key_height, (width - middle if row else middle, y + height // 2))
            )
            x += size[0] * zoom + gap
        y += height + _GAP
    cable = [place.body.centre for place in places]
    if len(models) > 2:
        if rows == 1:
            cable += [(cable[-1][0], y), (cable[0][0], y)]
            y += _GAP
        cable.append(cable[0])
    return Layout((width, y - _GAP + _MARGIN), tuple(places), tuple(cable))


def _with_side(models: Sequence[Model], room: Point, small: Collection[int]) -> Layout | None:
    """The small boards stand in columns on the right. None if that does not fit, or gains nothing."""
    sizes = [_body_size(models[index], _KEY_HEIGHTS[-1]) for index in small]
    pitch = (max(size[0] for size in sizes) + _GAP, max(size[1] for size in sizes) + _GAP)
    rows = max(1, min(len(small), (room[1] - _MARGIN) // pitch[1]))
    side = ceil(len(small) / rows) * pitch[0] + _GAP
    large = arrange([model for at, model in enumerate(models) if at not in small], (room[0] - side, room[1]))
    if large.places[0].zoom == 1:
        return None
    places = list(large.places)
    for count, index in enumerate(sorted(small)):
        column, row = divmod(count, rows)
        x = large.size[0] + _GAP + column * pitch[0] + (pitch[0] - _GAP) // 2
        y = _MARGIN + row * pitch[1] + (pitch[1] - _GAP) // 2
        places.insert(index, _place(models[index], 1, _KEY_HEIGHTS[-1], (x, y)))
    cable: list[Point] = []
    for one, other in pairwise(places + places[:1] * (len(models) > 2)):
        # It runs level at a small board's height, and so turns behind a board.
        level, upright = (one, other) if other.zoom > 1 else (other, one)
        cable += [(upright.body.centre[0], level.body.centre[1]), other.body.centre]
    size = (large.size[0] + side, max(large.size[1], rows * pitch[1] + _MARGIN))
    return Layout(size, tuple(places), tuple(cable)) if size[1] <= room[1] else None


def arrange(models: Sequence[Model], room: Point, small: Collection[int] = ()) -> Layout:
    """The largest screens that fit the room, or the smallest if none do. Those in `small` give way."""
    if 0 < len(small) < len(models) and (beside := _with_side(models, room, small)):
        return beside
    for zoom in (5, 4, 3, 2, 1):
        for rows in (1, 2) if len(models) > 2 else (1,):
            for key_height in _KEY_HEIGHTS if zoom <= 2 else _KEY_HEIGHTS[: 2 + (len(models) == 1)]:
                for gap in (_ROOMY_GAP, _GAP):
                    layout = _lay(models, zoom, key_height, rows, gap)
                    if layout.size[0] <= room[0] and layout.size[1] <= room[1]:
                        return layout
    return layout
