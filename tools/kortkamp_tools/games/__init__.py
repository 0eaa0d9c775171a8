"""A module per game, named as its folder in the firmware, with all that the laptop knows of it.

    fields(game, event, seat, a, b)       an event's line in the match record, or None
    press(fingers, screen, seat, move)    a bot's move, made with the keys
    REPLAY                                its rules, made to follow a record
    HEAVIEST, ENDINGS                     for `bench`: the heaviest rules, and verbs that each end a round

Records are written on MicroPython too, so these modules keep to the firmware's subset of Python.
"""
