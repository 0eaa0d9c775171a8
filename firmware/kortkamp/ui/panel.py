"""How painted dots reach the display: through displayio, unless the board has a quicker way."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from kortkamp.boards.parts import SendRows

_COLOURS = (0x02240F, 0xFFFFFF, 0xF02830, 0xFFD030)
# Repainting more dots than this in one go would keep the link waiting too long.
_MOST_DOTS = const(20480)


class Panel:
    def __init__(self, display: BusDisplay, colour: bool, send_rows: SendRows | None) -> None:
        display.auto_refresh = False
        self._display = display
        self._send_rows = send_rows
        self._colours = _COLOURS if colour else (0, 0xFFFFFF)
        self._palette = Palette(len(self._colours))
        self._tint(False)
        self.canvas = Bitmap(display.width, display.height, len(self._colours))
        self.group = Group()
        self.group.append(TileGrid(self.canvas, pixel_shader=self._palette))
        display.root_group = self.group
        self.show(0, display.height)

    def show(self, top: int, height: int) -> None:
        """Send what has been painted since the last time, which lies within these rows."""
        if self._send_rows:
            self._send_rows(self.canvas, top, top + height)
        else:
            self._display.refresh()

    def _tint(self, dimmed: bool) -> None:
        for index, colour in enumerate(self._colours):
            self._palette[index] = colour >> 2 & 0x3F3F3F if dimmed else colour

    def dim(self, dimmed: bool) -> None:
        try:
            self._display.brightness = 0.1 if dimmed else 1.0
        except RuntimeError:  # a panel whose backlight is always on
            if self.canvas.width * self.canvas.height <= _MOST_DOTS:
                self._tint(dimmed)
                self._display.refresh()
