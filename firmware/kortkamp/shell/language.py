"""Saves a choice of language. Loaded only with the screens that offer one."""

from __future__ import annotations

from kortkamp import LANGUAGES, TYPE_CHECKING, const

if TYPE_CHECKING:
    from kortkamp.saved import Saved

# Format 1's `language` can name only the first two.
_FIRST_LANGUAGES = const(2)


def choose_language(saved: Saved, language: str) -> None:
    number = LANGUAGES.index(language) + 1
    saved.set("language", number if number <= _FIRST_LANGUAGES else 0)
    if number > _FIRST_LANGUAGES:
        saved.set("later_language", number)
