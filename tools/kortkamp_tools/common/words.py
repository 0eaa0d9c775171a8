"""The words of the window and of the party's pages. They lie with the boards' own, in the same format."""

from functools import cache

from kortkamp.ui.files import Words


def load_words(language: str, topic: str) -> dict[str, str]:
    """The `key = text` lines of one file."""
    pieces = Words(language, (topic,)).pieces
    lines = [line.split(" = ", 1) for piece in pieces for line in piece.decode().split("\n")]
    return {line[0]: line[1] for line in lines if len(line) == 2}


@cache
def laptop_words(language: str, name: str) -> dict[str, str]:
    """`name` is `window` or `party`. A line that the language lacks is English."""
    return load_words(language, "laptop/" + name)
