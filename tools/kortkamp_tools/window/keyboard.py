"""Which keys of the laptop work a board. They go by position, and are named here as on a US keyboard."""

import sys
from collections.abc import Mapping

from kortkamp.ui import keys
from kortkamp_tools.sim.models import Model
from kortkamp_tools.window.sdl import pygame

# Beside a board's own key numbers.
ANTICLOCKWISE = -1
CLOCKWISE = -2

_GRID = (*range(12), keys.KNOB, ANTICLOCKWISE, CLOCKWISE)
_PAD = (
    *(keys.PAD_UP, keys.PAD_LEFT, keys.PAD_DOWN, keys.PAD_RIGHT),
    *(keys.PAD_SELECT, keys.PAD_START, keys.PAD_B, keys.PAD_A),
)
# For the player on the left, and the one on the right.
_GRID_SIDES = ("123qweasdzxc4rf", "890iopkl;,./-['")
_PAD_SIDES = ("wasdqecf", "ijkluo.;")
_SIGNS = {";": "SEMICOLON", ",": "COMMA", ".": "PERIOD", "/": "SLASH"}
_SIGNS |= {"-": "MINUS", "[": "LEFTBRACKET", "'": "APOSTROPHE"}
_MENU = {
    pygame.KSCAN_UP: keys.UP,
    pygame.KSCAN_DOWN: keys.DOWN,
    pygame.KSCAN_LEFT: keys.LEFT,
    pygame.KSCAN_RIGHT: keys.RIGHT,
    pygame.KSCAN_RETURN: keys.OK,
    pygame.KSCAN_BACKSPACE: keys.BACK,
    pygame.KSCAN_SPACE: keys.GO,
}
_NUMBER_PAD = {getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in "0123456789"}
_NUMBER_PAD |= {pygame.KSCAN_KP_MINUS: "-", pygame.KSCAN_KP_DIVIDE: "/", pygame.KSCAN_KP_PERIOD: "."}
_NUMBER_PAD_ARROWS = {
    "8": pygame.KSCAN_UP,
    "2": pygame.KSCAN_DOWN,
    "4": pygame.KSCAN_LEFT,
    "6": pygame.KSCAN_RIGHT,
}
_SCANCODES = 512
_LATIN = range(0x21, 0x180)


def scancode(us_name: str) -> int:
    return int(getattr(pygame, "KSCAN_" + _SIGNS.get(us_name, us_name.upper())))


def meant(event: pygame.event.Event, names: Mapping[int, str]) -> int:
    """The scancode of a press. A key of the number pad counts as the other key that does the same."""
    if event.scancode == pygame.KSCAN_KP_ENTER:
        return pygame.KSCAN_RETURN
    sign = _NUMBER_PAD.get(event.scancode)
    if sign is None:
        return int(event.scancode)
    if sign not in "-/" and not (
        event.mod & pygame.KMOD_NUM or sys.platform == "darwin"
    ):  # no Num Lock there
        return _NUMBER_PAD_ARROWS.get(sign, pygame.KSCAN_UNKNOWN)
    if sign.isdigit():
        return scancode(sign)
    return next((code for code, name in names.items() if name == sign), pygame.KSCAN_UNKNOWN)


def side_keys(model: Model, side: int) -> dict[int, int]:
    """The board's key for each scancode."""
    names, targets = (_GRID_SIDES[side], _GRID) if model.board.grid else (_PAD_SIDES[side], _PAD)
    return {scancode(name): key for name, key in zip(names, targets, strict=True)}


def menu_keys(model: Model) -> dict[int, int]:
    meanings = keys.GRID if model.board.grid else keys.PAD
    return {code: meanings.index(meaning) for code, meaning in _MENU.items()}


def printed_names() -> dict[int, str]:
    """What is printed on each key, in the keyboard layout that is in use."""
    names = {scancode(name): name.upper() for name in (*"abcdefghijklmnopqrstuvwxyz0123456789", *_SIGNS)}
    # pygame's only way from a character to its position: the table of pressed keys looks it up.
    positions = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    for character in map(chr, _LATIN):
        if character.isprintable() and not character.isupper() and positions[ord(character)]:
            capital = character.upper()
            names[int(positions[ord(character)])] = capital if len(capital) == 1 else character
    return names
