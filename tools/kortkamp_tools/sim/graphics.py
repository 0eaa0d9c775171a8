"""As much of displayio, bitmaptools and fontio as the firmware and adafruit_display_text use.

Blinka's versions allow one display per process and take tens of milliseconds a frame.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from types import ModuleType
from typing import ClassVar, NamedTuple

from PIL import Image

from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost, Model

Box = tuple[int, int, int, int]  # left, top, right, bottom

_BUS_PIXEL_MS = 16 / 24_000  # at 24 MHz


def union(first: Box | None, second: Box | None) -> Box | None:
    if not (first and second):
        return first or second
    return (
        min(first[0], second[0]),
        min(first[1], second[1]),
        max(first[2], second[2]),
        max(first[3], second[3]),
    )


def _outermost(boxes: Iterable[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in boxes:
        if not any(union(old, box) == old for old in reversed(kept)):
            kept.append(box)
    return kept


class Bitmap:
    blind: ClassVar[bool] = False

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width = width
        self.height = height
        self.value_count = value_count
        self.dirty: Box | None = None
        self.fills: dict[Box, int] = {}  # in order; they reach the image when someone looks
        self._image: Image.Image | None = None

    @property
    def image(self) -> Image.Image:
        """The values, for a bitmap of up to 256."""
        self._image = self._image or Image.new("L", (self.width, self.height))
        for box, value in self.fills.items():
            self._image.paste(value, box)
        self.fills.clear()
        return self._image

    @image.setter
    def image(self, image: Image.Image) -> None:
        self._image = image
        self.fills.clear()

    def touch(self, box: Box, value: int = 0) -> None:
        """A board would raise here too, or clip in silence."""
        if not (0 <= box[0] <= box[2] <= self.width and 0 <= box[1] <= box[3] <= self.height):
            raise ValueError(f"{box} lies outside a {self.width}x{self.height} bitmap")
        if not 0 <= value < self.value_count:
            raise ValueError(f"value {value} is out of range")
        old = self.dirty
        if not (old and old[0] <= box[0] and old[1] <= box[1] and box[2] <= old[2] and box[3] <= old[3]):
            self.dirty = union(old, box)

    def paint(self, box: Box, value: int) -> None:
        self.touch(box, value)
        if not self.blind:
            self.fills.pop(box, None)
            self.fills[box] = value

    def fill(self, value: int) -> None:
        self.fills.clear()
        self.paint((0, 0, self.width, self.height), value)
        Cpu.running.work(Cost.FILL)

    def deinit(self) -> None:
        self.value_count = 0

    def __getitem__(self, index: int) -> int:
        Cpu.running.work(Cost.PEEK)
        return int(self.image.getpixel((index % self.width, index // self.width)))  # type: ignore[arg-type]

    def __setitem__(self, place: tuple[int, int], value: int) -> None:
        self.paint((*place, place[0] + 1, place[1] + 1), value)


@contextmanager
def blind() -> Iterator[None]:
    """Where nobody looks at the screens, drawing is checked and charged for without being done."""
    before, Bitmap.blind = Bitmap.blind, True
    try:
        yield
    finally:
        Bitmap.blind = before


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bitmap.paint((x1, y1, x2, y2), value)
    Cpu.running.work(Cost.FILL + (x2 - x1) * (y2 - y1) * Cost.FILL_PIXEL)


class Palette(list[int]):
    def __init__(self, count: int) -> None:
        super().__init__([0] * count)


class TileGrid(NamedTuple):
    bitmap: Bitmap
    pixel_shader: Palette
    x: int = 0
    y: int = 0

    @property
    def box(self) -> Box:
        return self.x, self.y, self.x + self.bitmap.width, self.y + self.bitmap.height


class Group(list[TileGrid]):
    pass


def _rgb(value: int) -> tuple[int, int, int]:
    """Of RGB565 with its bytes swapped."""
    red, green, blue = value >> 3 & 31, (value & 7) << 3 | value >> 13, value >> 8 & 31
    return red * 255 // 31, green * 255 // 63, blue * 255 // 31


class Display:
    """Charges for each refresh, but composes pixels only when someone looks."""

    def __init__(self, model: Model, cpu: Cpu, added_backlight: bool = False) -> None:
        panel = model.board.panel
        self._dimmable = panel.bits == 1 or "backlight" in panel.pins or added_backlight
        self.width, self.height = model.screen
        self.auto_refresh = True
        self.root_group = Group()
        self.refreshes = 0
        self.on_refresh: Callable[[Box], object] | None = None
        self._model = model
        self._in_pages = model.board.panel.bits == 1  # of eight rows
        self._cpu = cpu
        self._brightness = 1.0
        self._colours: list[list[int]] = []  # each layer's palette, as last sent
        self._blocks: dict[Box, Bitmap] = {}  # in the order sent, until someone looks
        self._glass: Image.Image | None = None
        self._sent_rows: Bitmap | None = None  # a canvas may hold more than has been sent

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not self._dimmable:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = value
        self.refreshes += 1

    def refresh(self) -> None:
        """Layers may lie only over a part of the first that is never painted."""
        self.refreshes += 1
        sent = self._colours
        self._colours = [list(layer.pixel_shader) for layer in self.root_group]
        for at, layer in enumerate(self.root_group):
            area = layer.bitmap.dirty if sent[at : at + 1] == [layer.pixel_shader] else layer.box
            layer.bitmap.dirty = None
            if area:
                self._send(area)

    def send_rows(self, canvas: Bitmap, top: int, bottom: int) -> None:
        """The OLED's quicker way."""
        area, canvas.dirty = canvas.dirty, None
        if area and not top <= area[1] <= area[3] <= bottom:
            raise ValueError(f"{area} was painted, but only rows {top} to {bottom} are sent")
        self.refreshes += 1
        self._colours = [list(self.root_group[0].pixel_shader)]
        self._sent_rows = sent = self._sent_rows or Bitmap(self.width, self.height, 2)
        for box in canvas.fills:
            sent.fills.pop(box, None)
        sent.fills.update(canvas.fills)
        self._cpu.work(((bottom + 7) // 8 - top // 8) * Cost.PAGE)
        if area and self.on_refresh:
            # Whole rows go out, but only what was painted in them can change.
            for box in _outermost(canvas.fills) or [area]:
                self.on_refresh(box)
        canvas.fills.clear()

    def send_block(self, x: int, y: int, width: int, height: int, dots: Bitmap) -> None:
        """A colour controller's quicker way."""
        area = (x, y, x + width, y + height)
        if not (0 <= x < area[2] <= self.width and 0 <= y < area[3] <= self.height):
            raise ValueError(f"{area} lies outside the screen")
        if dots.width != width or dots.height < height or (width % 2 and len(dots.fills) > 1):
            raise ValueError(f"the rows of a {dots.width}x{dots.height} bitmap do not fit {area}")
        self.refreshes += 1
        self._blocks.pop(area, None)
        self._blocks[area] = sent = copy(dots)  # the firmware may paint on it again
        sent.fills = dots.fills.copy()
        self._cpu.work(Cost.BLOCK)
        self._cpu.time += width * height * _BUS_PIXEL_MS
        if self.on_refresh:
            self.on_refresh(area)

    def _send(self, area: Box) -> None:
        left, top, right, bottom = area
        if self._in_pages:
            top, bottom = top & ~7, bottom + 7 & ~7
        self._cpu.work(Cost.REFRESH + (right - left) * (bottom - top) * self._model.refresh_pixel_ms)
        if self.on_refresh:
            self.on_refresh(area)

    def image(self) -> Image.Image:
        screen = Image.new("RGB", (self.width, self.height))
        if self._blocks or self._glass:
            self._glass = glass = self._glass or screen
            for (x, y, _, end), dots in self._blocks.items():
                for (left, top, right, bottom), value in dots.fills.items():
                    glass.paste(_rgb(value), (x + left, y + top, x + right, min(end, y + bottom)))
            self._blocks.clear()
            return glass.point([int(level * (0.25 + 0.75 * self._brightness)) for level in range(256)] * 3)
        for layer, colours in zip(self.root_group, self._colours, strict=False):
            picture = (self._sent_rows or layer.bitmap).image.copy()
            channels = b"".join(colour.to_bytes(3) for colour in colours)
            picture.putpalette([int(value * (0.25 + 0.75 * self._brightness)) for value in channels])
            screen.paste(picture.convert("RGB"), layer.box)
        return screen


def module(name: str, **members: object) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(members)
    return made


def install() -> None:
    for made in (
        module("displayio", Bitmap=Bitmap, Group=Group, Palette=Palette, TileGrid=TileGrid),
        module("bitmaptools", fill_region=fill_region),
        module("fontio", FontProtocol=object),
    ):
        sys.modules[made.__name__] = made
