"""A Panel for a colour display that takes blocks of RGB565 dots. It keeps only the block in hand."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap

from kortkamp import ROOMY, TYPE_CHECKING, const
from kortkamp.ui.style import FELT, palette

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from kortkamp.boards.parts import SendBlock

# A block may hold this share of the screen, which is enough for a card in play.
_SHARE = const(10)
_KEPT_DOTS = const(1600)  # half of a large screen's card
_SPARE_GAP = const(1024)


def _value(colour: int) -> int:
    """RGB565, with the high byte first in memory."""
    return colour >> 16 & 0xF8 | colour >> 13 & 7 | colour << 3 & 0xE000 | colour << 5 & 0x1F00


def _clipped(tile: Bitmap, left: int, top: int, right: int, bottom: int, value: int) -> None:
    if bottom > 0 and right > 0 and top < tile.height and left < tile.width:
        fill_region(tile, max(0, left), max(0, top), min(right, tile.width), min(bottom, tile.height), value)


class Blocks:
    rectangle: Callable[..., None]
    rushing = False

    def __init__(self, width: int, height: int, send_block: SendBlock) -> None:
        self._size = (width, height)
        self._send = send_block
        self._row = Bitmap(width, 1, 65536)  # for when the free heap has no gap even for one row
        self.new_screen()
        self.tint(0, False)

    def tint(self, felt: int, dimmed: bool) -> bool:
        self.values: Sequence[int] = 2 * [_value(rgb) for rgb in palette(felt, dimmed)]
        self.fill(0, 0, self._size[0], self._size[1], FELT)
        return True

    def parts(self, x: int, y: int, width: int, height: int, paper: int) -> Iterator[tuple[int, int]]:
        # What is rushed goes in halves, since a round's heap has no room to keep a whole card's block.
        rows = height + 1 >> 1 if ROOMY and self.rushing else height
        # A bitmap's rows are padded to an even width, so an odd column goes by itself, with its neighbour.
        for left, columns in ((0, width & -2), (width - 2, 2))[: 1 + (width & 1)]:
            top = 0
            while top < height and columns:
                self.tile = tile = self._block(columns, rows, self.values[paper])
                self.rectangle = fill_region if columns == width and tile.height == height else _clipped
                yield -left, -top
                self._send(x + left, y + top, columns, min(tile.height, height - top), tile)
                top += tile.height
                self._let_go(tile)

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        self._flood(x, y, width, height, self.values[ink])

    def flush(self) -> None:
        pass

    def new_screen(self) -> bool:
        self._most_dots = self._size[0] * self._size[1] // _SHARE  # a new screen may leave larger gaps
        self._kept = self._row
        if ROOMY:
            self._room_to_keep = _KEPT_DOTS
        return False

    def lamp(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._flood(x, y, width, height, _value(colour))

    def _flood(self, x: int, y: int, width: int, height: int, value: int) -> None:
        tile = self._block(width, height, value)
        for top in range(0, height, tile.height):
            self._send(x, y + top, width, min(tile.height, height - top), tile)
        self._let_go(tile)

    def _let_go(self, tile: Bitmap) -> None:
        """The first block that is rushed stays, as it often takes a collection to find a gap for a card."""
        if ROOMY:
            if self.rushing and tile.width * tile.height <= self._room_to_keep:
                self._room_to_keep = 0
                try:
                    bytearray(_SPARE_GAP)
                    self._kept = tile
                except MemoryError:  # it lies in the heap's last gap
                    pass
        if tile is not self._row and tile is not self._kept:
            tile.deinit()  # frees it now, where garbage would bring a collection sooner

    def _block(self, width: int, height: int, value: int) -> Bitmap:
        """As many of the rows as there is room for."""
        tile = self._kept if self._kept.width == width and self._kept.height == height else self._row
        while tile is self._row and (rows := min(height, self._most_dots // width)):
            try:
                tile = Bitmap(width, rows, 65536)
            except MemoryError:  # the free heap lies in small pieces
                self._most_dots = width * rows >> 1
        tile.fill(value)
        return tile
