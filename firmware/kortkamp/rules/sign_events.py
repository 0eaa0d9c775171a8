"""The events of both kinds of Gris. Each comment gives the event's seat, a and b."""

from kortkamp import const

SIGN = const("sign")  # seat, 1 for the round's first sign (true or false) or 0 for a copy, suit
ROUND = const("round")  # -, the set of seats that got a letter, the reason: see signs.py
