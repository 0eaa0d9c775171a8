"""The words of the pages, and those in which a touch screen differs from a board.

They are in words.toml here, and in NAME.toml beside a game's module, by language and topic.
"""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from kortkamp.ui.files import Words
from kortkamp.ui.front import Front

_HERE = Path(__file__).parent
_FILES = [_HERE.parent / "party" / "words.toml", *sorted(_HERE.parent.glob("games/*.toml"))]
_KEY_MAP = re.compile("[①-⑫◎] ?")  # a phone has buttons with words on, and no grid


@cache
def topic(language: str, name: str) -> dict[str, str]:
    """In a language that lacks them, the pages' own words are English and a board's stay as they are."""
    found: dict[str, str] = {}
    for path in _FILES:
        languages = tomllib.loads(path.read_text(encoding="utf-8"))
        for each in ("en", language) if name in ("page", "buttons") else (language,):
            found |= languages.get(each, {}).get(name, {})
    return found


class _TouchWords(Words):
    def __init__(self, usual: Words, changed: dict[str, str]) -> None:
        self._usual = usual
        self._changed = changed

    def get(self, key: str) -> str:
        usual = self._usual.get(key)
        if key.isdigit() and usual in ("", "-"):  # a page of help about a rule that is not in force
            return usual
        return self._changed[key] if key in self._changed else _KEY_MAP.sub("", usual)


def read(front: Front, usual: Callable[..., Words], topics: tuple[str, ...], *forms: str) -> Words:
    changed = {key: text for name in topics for key, text in topic(front.language, name).items()}
    return _TouchWords(usual(topics, *forms), changed)
