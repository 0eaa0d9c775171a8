"""How a length of time is worded."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.files import Words


def duration(words: Words, key: str, time_ms: int) -> str:
    """The word takes seconds and tenths. From a minute, its `.long` form takes minutes and seconds."""
    if time_ms < 60_000:
        return words[key] % divmod(time_ms // 100, 10)
    return words[key + ".long"] % divmod(time_ms // 1000, 60)
