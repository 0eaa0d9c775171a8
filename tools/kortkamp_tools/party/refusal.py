"""What ends a page's connection."""


class Refused(Exception):
    """Its argument is the name of one of the page's words, which says why."""
