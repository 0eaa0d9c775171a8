"""The roles that a board's keys can have, and what they mean outside a game.

A board has one of two sets: a grid of four rows of three with a knob, or a d-pad with four buttons.
Screens only ever hear roles, whichever pins and order a board has its keys in.
"""

from kortkamp import const

TOP_LEFT = const(0)
TOP_MIDDLE = const(1)
TOP_RIGHT = const(2)
UPPER_LEFT = const(3)
UPPER_MIDDLE = const(4)
UPPER_RIGHT = const(5)
LOWER_LEFT = const(6)
LOWER_MIDDLE = const(7)
LOWER_RIGHT = const(8)
BOTTOM_LEFT = const(9)
BOTTOM_MIDDLE = const(10)
BOTTOM_RIGHT = const(11)
KNOB = const(12)

PAD_B = const(0)
PAD_A = const(1)
PAD_START = const(2)
PAD_SELECT = const(3)
PAD_RIGHT = const(4)
PAD_DOWN = const(5)
PAD_UP = const(6)
PAD_LEFT = const(7)

# The keys of four cards, in reading order: a square on the grid, and a diamond on the d-pad.
GRID_FOUR = (LOWER_LEFT, LOWER_MIDDLE, BOTTOM_LEFT, BOTTOM_MIDDLE)
PAD_FOUR = (PAD_UP, PAD_LEFT, PAD_RIGHT, PAD_DOWN)

# The font has a little map of the grid for each role, with that key marked: ① to ⑫.
FIRST_MAP = const(0x2460)

NOTHING = const(0)
UP = const(1)
DOWN = const(2)
LEFT = const(3)
RIGHT = const(4)
OK = const(5)
BACK = const(6)
GO = const(7)

# The meaning of each role.
GRID = bytes((NOTHING, UP, NOTHING, LEFT, OK, RIGHT, NOTHING, DOWN, NOTHING, BACK, NOTHING, GO, OK))
PAD = bytes((BACK, OK, GO, NOTHING, RIGHT, DOWN, UP, LEFT))
