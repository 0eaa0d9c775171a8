"""As much of displayio, bitmaptools and fontio as the firmware and adafruit_display_text use.

Blinka's versions allow one display per process and take tens of milliseconds a frame.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import BinaryIO, ClassVar, NamedTuple

from PIL import Image

from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost, Model

Box = tuple[int, int, int, int]  # left, top, right, bottom


def union(first: Box | None, second: Box | None) -> Box | None:
    if not (first and second):
        return first or second
    return (
        min(first[0], second[0]),
        min(first[1], second[1]),
        max(first[2], second[2]),
        max(first[3], second[3]),
    )


class Bitmap:
    # Where nobody looks at the screens, drawing can be checked and charged for without being done.
    blind: ClassVar[bool] = False

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width = width
        self.height = height
        self.value_count = value_count
        self.image = Image.new("L", (width, height))
        self.dirty: Box | None = None
        self.pieces: dict[tuple[Box, int | None], tuple[Image.Image, Image.Image | None]] = {}

    def touch(self, box: Box, value: int = 0) -> None:
        """A board would raise here too, or clip in silence."""
        if not (0 <= box[0] <= box[2] <= self.width and 0 <= box[1] <= box[3] <= self.height):
            raise ValueError(f"{box} lies outside a {self.width}x{self.height} bitmap")
        if not 0 <= value < self.value_count:
            raise ValueError(f"value {value} is out of range")
        self.dirty = union(self.dirty, box)
        self.pieces.clear()

    def __getitem__(self, index: int) -> int:
        Cpu.running.time += Cost.PEEK
        return int(self.image.getpixel((index % self.width, index // self.width)))  # type: ignore[arg-type]

    def __setitem__(self, place: tuple[int, int], value: int) -> None:
        self.touch((*place, place[0] + 1, place[1] + 1), value)
        if not self.blind:
            self.image.putpixel(place, value)


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bitmap.touch((x1, y1, x2, y2), value)
    if not Bitmap.blind:
        bitmap.image.paste(value, (x1, y1, x2, y2))
    Cpu.running.time += Cost.FILL + (x2 - x1) * (y2 - y1) * Cost.FILL_PIXEL


def blit(
    dest: Bitmap,
    source: Bitmap,
    x: int,
    y: int,
    *,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    skip_source_index: int | None = None,
) -> None:
    box = (x, y, x + x2 - x1, y + y2 - y1)
    dest.touch(box)
    Cpu.running.time += Cost.BLIT + (x2 - x1) * (y2 - y1) * Cost.BLIT_PIXEL
    if Bitmap.blind:
        return
    key = ((x1, y1, x2, y2), skip_source_index)
    if key not in source.pieces:
        piece = source.image.crop(key[0])
        source.pieces[key] = (
            piece,
            piece.point([255 * (value != skip_source_index) for value in range(256)]),
        )
    piece, mask = source.pieces[key]
    dest.image.paste(piece, box, mask)


def readinto(bitmap: Bitmap, file: BinaryIO, bits_per_pixel: int, *, reverse_pixels_in_element: bool) -> None:
    if bits_per_pixel != 1 or not reverse_pixels_in_element:
        raise NotImplementedError("only one bit a pixel, leftmost first")
    bitmap.image = Image.frombytes("1", bitmap.image.size, file.read()).convert("L").point([0] + [1] * 255)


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


class Glyph(NamedTuple):
    bitmap: Bitmap
    tile_index: int
    width: int
    height: int
    dx: int
    dy: int
    shift_x: int
    shift_y: int


class Display:
    """Charges for each refresh, but composes pixels only when someone looks."""

    def __init__(self, model: Model, cpu: Cpu) -> None:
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

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        panel = self._model.board.panel
        if panel.bits > 1 and "backlight" not in panel.pins:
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
        self._cpu.time += ((bottom + 7) // 8 - top // 8) * Cost.PAGE
        if area and self.on_refresh:
            self.on_refresh(area)

    def _send(self, area: Box) -> None:
        left, top, right, bottom = area
        if self._in_pages:
            top, bottom = top & ~7, bottom + 7 & ~7
        self._cpu.time += Cost.REFRESH + (right - left) * (bottom - top) * self._model.refresh_pixel_ms
        if self.on_refresh:
            self.on_refresh(area)

    def image(self) -> Image.Image:
        screen = Image.new("RGB", (self.width, self.height))
        for layer, colours in zip(self.root_group, self._colours, strict=False):
            picture = layer.bitmap.image.copy()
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
        module("bitmaptools", blit=blit, fill_region=fill_region, readinto=readinto),
        module("fontio", Glyph=Glyph, FontProtocol=object),
    ):
        sys.modules[made.__name__] = made
