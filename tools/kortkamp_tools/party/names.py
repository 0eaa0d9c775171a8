"""A guest's name as typed, and the short form that the link carries and boards show."""

import unicodedata
from collections.abc import Collection
from functools import cache
from itertools import count

from anyascii import anyascii

from kortkamp.config import NAME_LENGTH
from kortkamp.ui.sheet import Sheet
from kortkamp_tools.party.refusal import Refused

MOST_LETTERS = 16
MOST_CODE_POINTS = 48  # with the marks and joiners that some scripts add to their letters
_JOINERS = "\u200c\u200d"


def clean_name(typed: object) -> str:
    if not isinstance(typed, str):
        raise Refused("junk")
    name = " ".join(unicodedata.normalize("NFC", typed).replace("’", "'").split())
    kinds = [unicodedata.category(sign) for sign in name if sign not in _JOINERS]
    # An unassigned code point passes, since phones know newer emoji than Python does.
    if any(kind in ("Cc", "Cf", "Cs", "Co") for kind in kinds):
        raise Refused("name_letters")
    if not 0 < sum(kind[0] != "M" for kind in kinds) <= MOST_LETTERS or len(name) > MOST_CODE_POINTS:
        raise Refused("name_length")
    return name


def name_key(name: str) -> str:
    """The same for Amalie and AMALIE."""
    return unicodedata.normalize("NFKC", name).casefold()


@cache
def _board_letters() -> str:
    """The link has a byte for each."""
    return "".join(letter for letter in Sheet("font").names if letter <= "\xff")


def short_form(name: str, taken: Collection[str]) -> str:
    spelt = "".join(sign if sign in _board_letters() else anyascii(sign).strip(":") for sign in name)
    words = spelt.split() or ["?"]
    whole = " ".join(words)
    short = next((one for one in (whole, words[0]) if len(one) <= NAME_LENGTH), "")
    short = short or whole[: NAME_LENGTH - 1] + "."
    used = {one.casefold() for one in taken}
    numbered = (whole[: NAME_LENGTH - len(str(number))] + str(number) for number in count(2))
    return (
        short if short.casefold() not in used else next(one for one in numbered if one.casefold() not in used)
    )
