"""A Panel for any display: the whole screen in memory, sent by displayio or in a quicker way."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from kortkamp import TYPE_CHECKING, const
from kortkamp.ui.style import BARE, BLACK, COLOURS, FELT, INK, SHADE, palette

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from busdisplay import BusDisplay

    from kortkamp.boards.parts import SendRows

# Repainting more dots than this in one go would keep the link waiting too long.
_MOST_DOTS = const(20480)


class Canvas:
    rushing: bool  # makes no difference here

    def __init__(self, display: BusDisplay, colour: bool, send_rows: SendRows | None) -> None:
        self._display = display
        self._send_rows = send_rows
        self._inks = len(COLOURS) if colour else 2
        self.values: Sequence[int] = bytes(
            [ink & INK if colour else ink <= INK and ink not in (FELT, BLACK, SHADE) for ink in range(32)]
        )
        self.rectangle: Callable[..., None] = fill_region
        self.tile = Bitmap(display.width, display.height, self._inks)
        self._palette = Palette(self._inks)
        self._set_palette(0, False)
        self._lamps: dict[int, Palette] = {}
        self._group = Group()
        self._group.append(TileGrid(self.tile, pixel_shader=self._palette))
        display.root_group = self._group
        self._top = self._bottom = 0  # of the rows that are held back
        self._send(0, display.height)
        self.flush()

    def parts(self, x: int, y: int, width: int, height: int, paper: int) -> Iterator[tuple[int, int]]:
        if paper != BARE:
            fill_region(self.tile, x, y, x + width, y + height, self.values[paper])
        yield x, y
        self._send(y, y + height)

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        fill_region(self.tile, x, y, x + width, y + height, self.values[ink])
        self._send(y, y + height)

    def new_screen(self) -> bool:
        if self._send_rows:
            self.tile.fill(0)
            self._send(0, self.tile.height)
        return bool(self._send_rows)

    def lamp(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if x not in self._lamps:  # a palette each, since a change repaints all that uses the palette
            self._lamps[x] = Palette(1)
            self._group.append(TileGrid(Bitmap(width, height, 1), pixel_shader=self._lamps[x], x=x, y=y))
        self._lamps[x][0] = colour
        self._display.refresh()

    def tint(self, felt: int, dimmed: bool) -> bool:
        if self.tile.width * self.tile.height <= _MOST_DOTS:
            self._set_palette(felt, dimmed)
            self._display.refresh()
        return False

    def _set_palette(self, felt: int, dimmed: bool) -> None:
        for index, colour in enumerate(palette(felt, dimmed)[: self._inks]):
            self._palette[index] = colour if index or self._inks > 2 else 0

    def _send(self, top: int, bottom: int) -> None:
        """The quicker way takes whole rows, so it waits for the other things in them."""
        if not self._send_rows:
            self._display.refresh()
        if top < self._top or not self._bottom:
            self._top = top
        if bottom > self._bottom:
            self._bottom = bottom

    def flush(self) -> None:
        if self._send_rows and self._bottom:
            self._send_rows(self.tile, self._top, self._bottom)
            self._bottom = 0
