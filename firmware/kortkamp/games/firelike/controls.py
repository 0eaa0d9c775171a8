"""Which key does what in Four Alike."""

from kortkamp import const
from kortkamp.ui import keys

# Four table cards, four in the hand, then: previous pile, next pile, stuck.
_GRID_TABLE = (keys.TOP_MIDDLE, keys.TOP_RIGHT, keys.UPPER_MIDDLE, keys.UPPER_RIGHT)
GRID_KEYS = _GRID_TABLE + keys.GRID_FOUR + (keys.LOWER_RIGHT, keys.BOTTOM_RIGHT, keys.TOP_LEFT)
PAD_KEYS = keys.PAD_FOUR + keys.PAD_FOUR + (keys.PAD_B, keys.PAD_A, keys.PAD_SELECT)
# For the left-handed, a grid is mirrored. On a d-pad the thumbs swap jobs.
LEFT_GRID_KEYS = (
    (keys.TOP_LEFT, keys.TOP_MIDDLE, keys.UPPER_LEFT, keys.UPPER_MIDDLE)
    + (keys.LOWER_MIDDLE, keys.LOWER_RIGHT, keys.BOTTOM_MIDDLE, keys.BOTTOM_RIGHT)
    + (keys.LOWER_LEFT, keys.BOTTOM_LEFT, keys.TOP_RIGHT)
)
_BUTTONS = (keys.PAD_SELECT, keys.PAD_START, keys.PAD_B, keys.PAD_A)
LEFT_PAD_KEYS = _BUTTONS + _BUTTONS + (keys.PAD_LEFT, keys.PAD_RIGHT, keys.PAD_DOWN)
HAND_KEYS = const(4)
NEXT_KEY = const(9)
STUCK_KEY = const(10)
