"""Sizes, colours and styles. A style is an ink plus any flags."""

from kortkamp import const

# The sizes of screen that layouts and art are made for: name, width, height, and dots from line to line.
SIZES = (("small", 128, 64, 9), ("medium", 160, 128, 12), ("large", 240, 228, 19))

# On a one-bit screen FELT, BLACK and SHADE are dark, and the others are lit.
FELT = const(0)
WHITE = const(1)
RED = const(2)
GOLD = const(3)
BLACK = const(4)
GREY = const(5)
GREEN = const(6)
BLUE = const(7)
ORANGE = const(8)
PINK = const(9)
SKY = const(10)
PURPLE = const(11)
BROWN = const(12)
SKIN = const(13)
SHADE = const(14)
CREAM = const(15)
INK = const(15)
BARE = const(16)  # as paper: felt that has nothing on it to clear

COLOURS = (
    0x084428,
    0xFFFFFF,
    0xE82830,
    0xFFD030,
    0x101018,
    0x90A8A0,
    0x48D860,
    0x2860D8,
    0xFF8820,
    0xFF88B0,
    0x80D0FF,
    0xA058E0,
    0x905028,
    0xF8C090,
    0x002414,
    0xFFF0C8,
)


def palette(felt: int, dimmed: bool) -> list[int]:
    """COLOURS, on a game's own `felt` if it has one."""
    colours = list(COLOURS)
    if felt:
        colours[FELT] = felt
        colours[SHADE] = felt >> 1 & 0x7F7F7F
    return [rgb >> 2 & 0x3F3F3F if dimmed else rgb for rgb in colours]


CENTRE = const(0x10)
RIGHT = const(0x20)
BAR = const(0x40)  # the ink fills the box, and the text is cut out of it

# Cards: a face is the default.
DARK = const(0x10)  # an outline with light print, for a card that is out of play for now
BACK = const(0x20)
HINT = const(0x80)  # a bold frame
