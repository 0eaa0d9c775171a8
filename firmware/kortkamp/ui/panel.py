"""What the painter needs of a display. canvas.py and blocks.py are the two ways to give it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from displayio import Bitmap


class Panel(Protocol):
    """Only for type checks: no board loads this."""

    values: Sequence[int]  # what to paint for each ink, and then for each that is dark on one bit
    tile: Bitmap
    rushing: bool  # set while what a race turns on is painted
    rectangle: Callable[[Bitmap, int, int, int, int, int], None]  # as fill_region, for the tile

    def parts(self, x: int, y: int, width: int, height: int, paper: int) -> Iterable[tuple[int, int]]:
        """Clears the area and yields where its corner lies on `tile`, which is then painted and sent.

        An area may come in several parts, and is painted in full for each.
        """

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None: ...

    def flush(self) -> None:
        """Send whatever has been held back."""

    def new_screen(self) -> bool:
        """True if it has erased the last one, which it does only if that can wait for the next flush()."""

    def lamp(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Fill with any colour, where nothing else is ever painted."""

    def tint(self, felt: int, dimmed: bool) -> bool:
        """Take up style.palette(). True if all must be painted again."""
