"""The lights of a board with no pixels: a row of lamps along the bottom of its screen."""

from __future__ import annotations

from displayio import Bitmap, Palette, TileGrid

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from kortkamp.ui.view import View

_LAMPS = const(8)
_GAP = const(2)


class Band:
    """Takes the place of a NeoPixel strip. On a screen with no room for it, it shows nothing."""

    n = _LAMPS

    def __init__(self, view: View) -> None:
        self._view = view
        self._wanted = [0] * _LAMPS
        self._shown = [0] * _LAMPS
        # A palette each, since a change of colour repaints all that uses the palette.
        self._palettes = [Palette(1) for _ in range(_LAMPS if view.band_height else 0)]
        pitch = view.width // _LAMPS
        lamp = Bitmap(pitch - _GAP, max(1, view.band_height - _GAP), 1)
        for at, palette in enumerate(self._palettes):
            palette[0] = 0
            view.panel.group.append(
                TileGrid(lamp, pixel_shader=palette, x=at * pitch + 1, y=view.height + _GAP)
            )
        view.paint_last = self._paint

    def __setitem__(self, lamp: int, colour: int) -> None:
        self._wanted[lamp] = colour

    def show(self) -> None:
        self._view.stale = True

    def _paint(self) -> bool:
        changed = False
        for at, palette in enumerate(self._palettes):
            colour = self._wanted[at]
            if colour != self._shown[at]:
                self._shown[at] = colour
                palette[0] = (
                    _as_seen(colour >> 16) << 16 | _as_seen(colour >> 8 & 255) << 8 | _as_seen(colour & 255)
                )
                changed = True
        return changed


def _as_seen(level: int) -> int:
    """A pixel's level is linear light, and a screen's is not: a faint sign would vanish."""
    return int((255 * level) ** 0.5)
