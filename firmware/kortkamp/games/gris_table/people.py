"""Who is who at a table with real cards: each person's key and colour."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys, lights, style
from kortkamp.ui.key_names import key_names

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen
    from kortkamp.ui.front import Front

# For one to eight people, clockwise and as far apart as can be: a hexadecimal digit for each key's role.
_GRID_KEYS = ("a", "0b", "059", "02b9", "02b94", "028a64", "028b964", "0125b973")
# In the order that they are given out. START is the table's until the eighth person needs it.
_PAD_KEYS = [keys.PAD_A, keys.PAD_LEFT, keys.PAD_SELECT, keys.PAD_RIGHT, keys.PAD_B]
_JOYSTICK_KEYS = [keys.PAD_A, keys.PAD_LEFT, keys.PAD_SELECT, keys.PAD_B, keys.PAD_RIGHT]
_LAST_KEYS = [keys.PAD_DOWN, keys.PAD_UP, keys.PAD_START]
# By colour, for the lights and for the screen.
HUES = (
    lights.RED,
    lights.BLUE,
    lights.YELLOW,
    lights.GREEN,
    lights.PURPLE,
    lights.WHITE,
    lights.ORANGE,
    lights.CYAN,
)
INKS = (style.RED, style.BLUE, style.GOLD, style.GREEN, style.PURPLE, style.WHITE, style.ORANGE, style.SKY)


def keys_for(front: Front, people: int) -> tuple[int, ...]:
    if front.grid:
        return tuple(int(role, 16) for role in _GRID_KEYS[people - 1])
    return tuple((_JOYSTICK_KEYS if front.joystick else _PAD_KEYS) + _LAST_KEYS)[:people]


def key_labels(screen: GameScreen) -> list[str]:
    """By seat: a button's name, or a map of the grid. Empty at the other board, and on a phone."""
    front = screen.front
    seats = screen.place.numbers
    labels = [""] * screen.game.seats
    for seat, key in zip(seats, keys_for(front, len(seats))):
        if "touch" not in front.forms:
            labels[seat] = chr(keys.FIRST_MAP + key) if front.grid else key_names(front)[key]
    return labels
