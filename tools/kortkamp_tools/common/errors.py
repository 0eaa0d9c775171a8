"""Faults that end a command with one message and no traceback."""


class Failure(Exception):
    """The command could not do its job."""

    status = 1


class WrongCall(Failure):
    """The command was called with arguments that it cannot take."""

    status = 2
