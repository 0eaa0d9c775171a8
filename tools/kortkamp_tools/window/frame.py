"""The window: the handhelds, with a bar of buttons under them. Only what has changed is painted."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from kortkamp.ui import keys
from kortkamp_tools.drawing import picture
from kortkamp_tools.drawing.layout import Box, Place, Point, arrange
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.models import Model
from kortkamp_tools.window.canvas import Canvas, window
from kortkamp_tools.window.keyboard import ANTICLOCKWISE, CLOCKWISE
from kortkamp_tools.window.sdl import pygame

_BAR_HEIGHT = 40
_LEAST_WIDTH = 720
_MOST_ROOM = (1500, 760)
# Left for the title bar and the desktop's own panels.
_DESKTOP_TRIM = (16, 70)
_BAR = (16, 20, 22)
_BUTTON = (48, 54, 60)
_LIGHT = (236, 238, 244)
_DARK = (14, 14, 18)
_GOLD = (255, 208, 80)
_GREY = (150, 154, 164)
_HELP_PITCH = 30
_LEAST_HELP_PITCH = 20
_BAR_FONTS = (22, 20, 18, 16, 14, 12)


class Button(NamedTuple):
    scancode: int  # a click acts as this key
    key_name: str
    text: str


def _surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA" if image.mode == "RGBA" else "RGB")


class Frame:
    def __init__(self, title: str, boards: Sequence[Handheld]) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        room = (
            min(_MOST_ROOM[0], desktop[0] - _DESKTOP_TRIM[0]),
            min(_MOST_ROOM[1], desktop[1] - _DESKTOP_TRIM[1] - _BAR_HEIGHT),
        )
        # With room for the first board when it has the window to itself.
        models = [board.model for board in boards]
        width, height = map(max, arrange(models, room).size, arrange(models[:1], room).size)
        pygame.display.set_caption(title)
        pygame.display.set_mode((max(width, _LEAST_WIDTH), height + _BAR_HEIGHT), pygame.RESIZABLE)
        pygame.key.stop_text_input()  # or holding a key opens a list of accents
        self._fonts = {size: pygame.font.Font(None, size) for size in (*_BAR_FONTS, 30, 40)}
        self._arranged: object = None
        self._painted: dict[object, object] = {}
        self._dirty: list[pygame.Rect] = []
        self._buttons: list[tuple[pygame.Rect, int]] = []
        self.show(boards, {}, (), "")

    def hear(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._arranged = None

    def board_at(self, point: Point) -> tuple[int, int | None] | None:
        """The board under a point of the window, and its key if there is one."""
        point = self._in_layout(point)
        for index, place in enumerate(self.layout.places):
            if place.body.holds(point):
                return index, next((key for key, box in enumerate(place.keys) if box.holds(point)), None)
        return None

    def dot_at(self, index: int, point: Point) -> Point | None:
        """The dot of that board's screen under a point of the window."""
        place = self.layout.places[index]
        x, y = self._in_layout(point)
        dot = ((x - place.screen.x) // place.zoom, (y - place.screen.y) // place.zoom)
        return dot if place.screen.holds((x, y)) else None

    def button_at(self, point: Point) -> int | None:
        point = self._canvas.from_window(point)
        return next((scancode for area, scancode in self._buttons if area.collidepoint(point)), None)

    def area(self, box: Box) -> pygame.Rect:
        """Where a part of the layout is in the window."""
        return self._canvas.to_window(pygame.Rect(box).move(self._origin))

    def _in_layout(self, point: Point) -> Point:
        x, y = self._canvas.from_window(point)
        return x - self._origin[0], y - self._origin[1]

    def show(
        self,
        boards: Sequence[Handheld],
        labels: Mapping[int, Mapping[int, str]],
        buttons: Sequence[Button],
        note: str,
        plugged: bool = True,
        small: Collection[int] = (),
    ) -> None:
        """`labels` holds, per board, the keyboard's name for each of its keys. `small` lists boards."""
        models = [board.model for board in boards]
        arranged = (models, window().size, plugged, small)
        if arranged != self._arranged:
            self._arranged = arranged
            self._arrange(models, small, plugged)
        for index, (board, place) in enumerate(zip(boards, self.layout.places, strict=True)):
            self._paint_board(board, place, labels.get(index, {}))
        if self._changed("bar", (tuple(buttons), note)):
            self._paint_bar(buttons, note)
        if self._dirty:
            self._canvas.present(self._dirty)
            self._dirty = []

    def show_help(self, lines: Sequence[tuple[str, str]], footer: str) -> None:
        """Covers the window until the next `show`. A line with no keys is a heading."""
        if self._arranged == (arranged := (lines, window().size)):
            return
        self._arranged = arranged
        rows = len(lines) + 5
        canvas = Canvas((_LEAST_WIDTH, _LEAST_HELP_PITCH * rows))
        self._sheet = sheet = canvas.surface
        for pitch in range(min(_HELP_PITCH, sheet.height // rows), 9, -1):
            font, bold = (pygame.font.Font(None, pitch * tenths // 10) for tenths in (8, 10))
            indent = max(font.size(names)[0] for names, _ in lines) + pitch
            width = max(font.size(footer)[0], *(indent + font.size(text)[0] for _, text in lines))
            if width + 2 * pitch <= sheet.width:
                break
        height = pitch * (len(lines) + 1) + pitch // 2 * sum(not names for names, _ in lines)
        page = pygame.Rect(0, 0, width, height).move_to(center=sheet.get_rect().center)
        sheet.fill(picture.TABLE)
        pygame.draw.rect(sheet, _BAR, page.inflate(2 * pitch, pitch), border_radius=12)
        y = page.y
        for names, text in lines:
            if names:
                sheet.blit(font.render(names, True, _GOLD), (page.x, y))
                sheet.blit(font.render(text, True, _LIGHT), (page.x + indent, y))
            else:
                y += pitch // 2
                sheet.blit(bold.render(text, True, _LIGHT), (page.x, y - pitch // 5))
            y += pitch
        self._write(font, footer, _GREY, pygame.Rect(page.x, y + pitch // 4, width, pitch))
        canvas.present([sheet.get_rect()])

    def _arrange(self, models: Sequence[Model], small: Collection[int], plugged: bool) -> None:
        room = (max(_LEAST_WIDTH, window().width), window().height - _BAR_HEIGHT)
        width, height = arrange(models, room, small).size
        self._canvas = Canvas((max(_LEAST_WIDTH, width), height + _BAR_HEIGHT))
        self._sheet = sheet = self._canvas.surface
        self.layout = layout = arrange(models, (sheet.width, sheet.height - _BAR_HEIGHT), small)
        self._origin = (
            (sheet.width - layout.size[0]) // 2,
            (sheet.height - _BAR_HEIGHT - layout.size[1]) // 2,
        )
        self._backdrop = _surface(picture.backdrop(layout, plugged))
        self._painted.clear()
        self._dirty = [sheet.fill(picture.TABLE)]
        sheet.blit(self._backdrop, self._origin)

    def _changed(self, part: object, state: object) -> bool:
        changed = self._painted.get(part) != state
        self._painted[part] = state
        return changed

    def _wipe(self, box: Box) -> pygame.Rect:
        area = pygame.Rect(box).move(self._origin)
        self._sheet.blit(self._backdrop, area, box)
        self._dirty.append(area)
        return area

    def _paint_board(self, board: Handheld, place: Place, labels: Mapping[int, str]) -> None:
        if self._changed(place.screen, (board.display, board.display.refreshes)):
            screen = pygame.transform.scale(_surface(board.image()), place.screen.size)
            self._sheet.blit(screen, self._wipe(place.screen))
        font = self._fonts[min(40, 10 + 10 * place.zoom)]
        for key, (box, cap) in enumerate(picture.caps(board, place.keys, place.strip)):
            label = labels.get(key, "")
            if self._changed(box, (id(cap), label, cap)):
                area = self._wipe(box)
                self._sheet.blit(_surface(cap), area)
                bright = self._sheet.get_at(area.center).grayscale().r > 125
                self._write(font, label, _DARK if bright else _LIGHT, area)
        if board.model.board.grid:
            knob = place.keys[keys.KNOB]
            for turn, side in ((ANTICLOCKWISE, -1), (CLOCKWISE, 1)):
                box = knob._replace(y=knob.y + side * knob.height)
                if self._changed(box, labels.get(turn, "")):
                    self._write(font, labels.get(turn, ""), _LIGHT, self._wipe(box))

    def _write(self, font: pygame.font.Font, text: str, ink: tuple[int, int, int], area: pygame.Rect) -> None:
        words = font.render(text, True, ink)
        self._sheet.blit(words, words.get_rect(center=area.center))

    def _paint_bar(self, buttons: Sequence[Button], note: str) -> None:
        sheet = self._sheet
        bar = sheet.fill(_BAR, (0, sheet.height - _BAR_HEIGHT, sheet.width, _BAR_HEIGHT))
        self._dirty.append(bar)
        self._buttons = []
        for size in _BAR_FONTS:
            font = self._fonts[size]
            widths = [font.size(button.key_name + button.text)[0] + 36 for button in buttons]
            if sum(widths) + font.size(note)[0] + 28 <= bar.width:
                break
        x = 12
        for button in buttons:
            name, text = font.render(button.key_name, True, _GOLD), font.render(button.text, True, _LIGHT)
            area = pygame.Rect(x, bar.y + 6, name.width + text.width + 28, _BAR_HEIGHT - 12)
            pygame.draw.rect(sheet, _BUTTON, area, border_radius=6)
            sheet.blit(name, name.get_rect(midleft=(x + 10, area.centery)))
            sheet.blit(text, text.get_rect(midright=(area.right - 10, area.centery)))
            self._buttons.append((area, button.scancode))
            x = area.right + 8
        words = font.render(note, True, _LIGHT)
        sheet.blit(words, words.get_rect(midleft=(max(x + 4, bar.right - 12 - words.width), bar.centery)))
