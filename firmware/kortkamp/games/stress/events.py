"""What the rules of Stress tell. Each comment gives the event's seat, a and b."""

from kortkamp import const

DEAL = const("deal")  # -: the first countdown has begun
COUNTDOWN = const("countdown")  # caller or NONE: a later countdown has begun, and ends at `flip_at`
PICK = const("pick")  # seat, card: what a seat with no draw pile will flip
FLIP = const("flip")  # caller or NONE: every pile has a new top
PLAY = const("play")  # seat, card, pile: the card has left slot `laid_from`
RUN = const("run")  # seat, card, pile: a further card of the run that a PLAY began
TURN = const("turn")  # seat, card: a hidden card is turned up
MISS = const("miss")  # seat, card, the lock-out in ms
LOST = const("lost")  # seat, card, pile: a race is lost by `lost_ms[seat]`, to `race_winner`
HINT = const("hint")  # -: nothing has moved for 5 s, so hint() has an answer
STALL = const("stall")  # -: nothing has moved for 10 s, so a flip may be called
SHOUT = const("shout")  # seat: one of several that have gone out on a flip
EARLY = const("early")  # seat: it shouted just before that flip, and is locked out
ROUND = const("round")  # winner or NONE, the reason, the set of seats with the fewest cards left
