"""Sizes, colours and styles. A style is an ink plus any flags; a one-bit screen shows every ink as white.

There are four colours, since a fifth would cost a colour board 5 KB. The felt is dark enough to
print the black suits with.
"""

from kortkamp import const

# The sizes of screen that layouts and art are made for: name, width, height, and dots from line to line.
SIZES = (("small", 128, 64, 9), ("medium", 160, 128, 12), ("large", 240, 228, 19))

FELT = const(0)
WHITE = const(1)
RED = const(2)
GOLD = const(3)
INK = const(3)

CENTRE = const(0x10)
RIGHT = const(0x20)
BAR = const(0x40)  # the ink fills the box, and the text is cut out of it

# Cards: a face is the default.
DARK = const(0x10)  # an outline with light print, for a card that is out of play for now
BACK = const(0x20)
COUNT = const(0x40)  # the value is a countdown's 1, 2 or 3
