"""What a click on a board's screen does: the same as a tap on a phone, or the key that a prompt names."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.shell.intro import Language, LearnOrPlay
from kortkamp.shell.pages.ladder import Ladder
from kortkamp.ui import keys, view
from kortkamp.ui.box import Box as ScreenBox
from kortkamp.ui.screen import Screen
from kortkamp.ui.style import CENTRE, RIGHT
from kortkamp_tools.common import game_files
from kortkamp_tools.drawing.layout import Box, Point
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.hands import Fingers
from kortkamp_tools.touch.screens import kind_of, menu_of, touch_of
from kortkamp_tools.touch.spots import NO_KEY

Click = Callable[[Fingers], None]
_ARROWS = {"◀": keys.LEFT, "▶": keys.RIGHT, "▲": keys.UP, "▼": keys.DOWN}


def click_at(board: Handheld, dot: Point) -> Click | None:
    """None if nothing is there to click."""
    if not board.powered:
        return None
    if board.front.dark:
        return _tap(board.front.meanings.index(keys.OK))
    return _spot_at(board, dot) or _choice_at(board, dot) or _prompt_at(board, dot)


def _tap(*roles: int) -> Click:
    def click(fingers: Fingers) -> None:
        for role in roles:
            fingers.tap(role)

    return click


def _holds(box: ScreenBox, dot: Point) -> bool:
    return Box(box.x, box.y, box.width, box.height).holds(dot)


def _spot_at(board: Handheld, dot: Point) -> Click | None:
    front = board.front
    screen = front.screen
    touch = touch_of(board.front.screen)
    for place, (box, key, row) in enumerate(touch.spots):
        if key == NO_KEY or not _holds(box, dot):
            continue
        if touch.in_menu or not isinstance(screen, GameScreen):
            return partial(_choose, board, row, keys.GRID[key])
        own_click = getattr(game_files.load(kind_of(screen.game)), "click", None)
        if own_click and not front.grid:
            return partial(own_click, screen=screen, place=place)
        return _tap(key) if front.grid or key in screen.keys else None
    return None


def _choose(board: Handheld, row: str, meaning: int, fingers: Fingers) -> None:
    menu = menu_of(board.front.screen)
    if menu and row:
        menu.cursor = [each[0] for each in menu.rows()].index(row)
    fingers.tap(board.front.meanings.index(meaning))


def _choices(screen: Screen) -> list[list[ScreenBox]]:
    """Rows of boxes that LEFT and RIGHT move the screen's `cursor` along."""
    boxes = screen.boxes
    if isinstance(screen, Ladder):
        return [boxes[name].columns(len(screen.levels)) for name in ("faces", "marks")]
    if isinstance(screen, LearnOrPlay):
        return [boxes.all("pictures"), boxes.all("ways")]
    return [boxes.all("languages")] if isinstance(screen, Language) else []


def _choice_at(board: Handheld, dot: Point) -> Click | None:
    """A first click points, and a second chooses."""
    screen: Any = board.front.screen
    for row in _choices(screen):
        for place, box in enumerate(row):
            if _holds(box, dot):
                steps = place - screen.cursor % len(row)
                meanings = [keys.RIGHT if steps > 0 else keys.LEFT] * abs(steps) or [keys.OK]
                return _tap(*map(board.front.meanings.index, meanings))
    return None


def _prompt_at(board: Handheld, dot: Point) -> Click | None:
    """A line can name several keys. Each has the words up to the next."""
    front = board.front
    if front.grid:
        named = {chr(keys.FIRST_MAP + role): role for role in range(keys.KNOB)} | {"◎": keys.KNOB}
    else:
        named = {name + ":": role for role, name in enumerate(front.key_names()) if name.isalpha()}
    pattern = "|".join(rf"(?<!\w){name}" for name in named)
    measure = front.view.font.measure
    for thing in front.view.shown:
        if thing and thing[0] in (view.TEXT, view.HEADLINE) and Box(*thing[1:5]).holds(dot):
            _, left, _, width, _, text, style = thing[:7]
            if _ARROWS.get(text) in front.screen.LIT:
                return _tap(front.meanings.index(_ARROWS[text]))
            spare = width - measure(text)
            left += spare // 2 if style & CENTRE else spare if style & RIGHT else 0
            marks = list(re.finditer(pattern, text))
            before = [mark for mark in marks if left + measure(text[: mark.start()]) <= dot[0]]
            return _tap(named[(before or marks[:1])[-1][0]]) if marks else None
    return None
