"""What is painted on: the window itself or, if that is too small, a larger sheet that is shrunk into it."""

from collections.abc import Sequence

from kortkamp_tools.drawing.layout import Point
from kortkamp_tools.drawing.picture import TABLE
from kortkamp_tools.window.sdl import pygame

# Or a window of one pixel by a thousand would get an enormous sheet.
_LONGEST_SIDE = 1600


def window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    return surface


class Canvas:
    def __init__(self, least: Point) -> None:
        """For the window's present size. It is no smaller than `least`."""
        self.surface = self._window = window()
        self._view = whole = self._window.get_rect()
        scale = min(whole.width / least[0], whole.height / least[1])
        if scale < 1:
            size = [
                max(needed, min(_LONGEST_SIDE, round(side / scale)))
                for side, needed in zip(whole.size, least, strict=True)
            ]
            self.surface = pygame.Surface(size, depth=32)
            shrunk = [max(1, round(side * scale)) for side in size]
            self._view = pygame.Rect((0, 0), shrunk).move_to(center=whole.center)

    def present(self, changed: Sequence[pygame.Rect]) -> None:
        if self.surface is self._window:
            pygame.display.update(changed)
        else:
            self._window.fill(TABLE)
            self._window.blit(pygame.transform.smoothscale(self.surface, self._view.size), self._view)
            pygame.display.flip()

    def from_window(self, point: Point) -> Point:
        view, (width, height) = self._view, self.surface.size
        x, y = point[0] - view.x + 0.5, point[1] - view.y + 0.5
        return int(x * width // view.width), int(y * height // view.height)

    def to_window(self, area: pygame.Rect) -> pygame.Rect:
        view = self._view
        across, down = view.width / self.surface.width, view.height / self.surface.height
        sides = (area.x * across, area.y * down, area.width * across, area.height * down)
        return pygame.Rect([round(side) for side in sides]).move(view.topleft)
