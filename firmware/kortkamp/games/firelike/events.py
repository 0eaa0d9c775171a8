"""What the rules of Four Alike tell. Each comment gives the event's seat, a and b."""

from kortkamp import const

DEAL = const("deal")  # -: the countdown has begun
GO = const("go")  # -: the countdown has ended
HOLD = const("hold")  # seat, pile: the seat took up another pile
SWAP = const("swap")  # seat, the card given, the card taken: in pile `held[seat]`
DOWN = const("down")  # seat, pile, rank: follows the SWAP that completed it, and the seat holds its next pile
LOST = const("lost")  # seat, card, the margin in ms or NONE if it went long ago: `race_winner` took it
STUCK = const("stuck")  # seat, 1 if it says that it is stuck or 0 if it takes that back
ROUND = const("round")  # winner, or NONE for a redeal
