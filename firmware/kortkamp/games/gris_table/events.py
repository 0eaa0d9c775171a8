"""What Gris with real cards tells, besides rules/sign_events.py. Each comment gives its seat, a and b."""

from kortkamp import const

DEAL = const("deal")  # -
CLAIM = const("claim")  # seat: that person has claimed their key
