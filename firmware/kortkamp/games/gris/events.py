"""What the rules of Gris tell, besides rules/sign_events.py. Each comment gives the event's seat, a and b."""

from kortkamp import const

DEAL = const("deal")  # -
PICK = const("pick")  # seat, card, the direction voted for or NONE if the board picked
PASS = const("pass")  # -, the set of seats that the board picked for, direction
SWAP = const("swap")  # seat, the card that came back, the card drawn: straight after its PASS
MISS = const("miss")  # seat, the lock-out in ms, the wrong suit
UNLOCK = const("unlock")  # seat: its lock-out is over
IGNORED = const("ignored")  # seat, NO_SHOUT or NO_LONGER: a sign that neither counted nor cost anything
IDLE = const("idle")  # -: nobody has touched a key for 30 s, and the round's clocks stand still
WAKE = const("wake")  # -: the clocks go on
