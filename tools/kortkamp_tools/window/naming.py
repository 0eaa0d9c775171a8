"""Typing a name on the laptop's keyboard, in place of picking its letters."""

from kortkamp.shell.pages.name import Naming
from kortkamp.ui import keys
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.window.sdl import pygame

_CONTROLS = {pygame.KSCAN_RETURN: keys.GO, pygame.KSCAN_SPACE: keys.GO, pygame.KSCAN_BACKSPACE: keys.BACK}


def asks_for_name(board: Handheld) -> bool:
    return board.powered and isinstance(board.front.screen, Naming)


def control_key(board: Handheld, scancode: int) -> int | None:
    """The board's key for Enter, Space or Backspace."""
    return board.front.meanings.index(_CONTROLS[scancode]) if scancode in _CONTROLS else None


def type_letter(board: Handheld, printed: str, at: float) -> None:
    """The screen chooses between capital and small. A letter that it does not offer is passed over."""
    place = board.front.screen.words["capitals"].find(printed)
    if place >= 0:
        board.touch(at, "letter", place)
