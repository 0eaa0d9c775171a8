"""The words of the window and of the party's pages. They lie with the boards' own, in the same format."""

from functools import cache

from kortkamp.ui.files import load_words


@cache
def laptop_words(language: str, name: str) -> dict[str, str]:
    """`name` is `window` or `party`. A line that the language lacks is English."""
    return load_words(language, "laptop/" + name)
