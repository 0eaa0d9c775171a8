"""Which key does what in Fire like."""

from kortkamp import const
from kortkamp.ui import keys

# Four table cards, four in the hand, then: previous pile, next pile, stuck.
_GRID_TABLE = (keys.TOP_MIDDLE, keys.TOP_RIGHT, keys.UPPER_MIDDLE, keys.UPPER_RIGHT)
GRID_KEYS = _GRID_TABLE + keys.GRID_FOUR + (keys.LOWER_RIGHT, keys.BOTTOM_RIGHT, keys.TOP_LEFT)
PAD_KEYS = keys.PAD_FOUR + keys.PAD_FOUR + (keys.PAD_B, keys.PAD_A, keys.PAD_SELECT)
HAND_KEYS = const(4)
NEXT_KEY = const(9)
STUCK_KEY = const(10)
