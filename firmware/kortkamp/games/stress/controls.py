"""Which key does what in Stress."""

from kortkamp import const
from kortkamp.ui import keys

# Four cards, then: held for a run, call a flip, move the mark.
GRID_KEYS = keys.GRID_FOUR + (keys.LOWER_RIGHT, keys.UPPER_RIGHT, keys.UPPER_LEFT)
PAD_KEYS = keys.PAD_FOUR + (keys.PAD_B, keys.PAD_SELECT, keys.PAD_A)
RUN_KEY = const(4)
CALL_KEY = const(5)
MARK_KEY = const(6)
