"""Leaves lines out of a file of words."""

import re
from collections.abc import Set

_PATH = re.compile(r".*/text/\w+/[^/]+\.txt")


def holds_words(path: str) -> bool:
    return bool(_PATH.fullmatch(path))


def without_forms(content: bytes, forms: Set[str]) -> bytes:
    """Without the lines whose key has one of these endings. A board holds a screen's files whole."""
    endings = {form.encode() for form in forms}
    lines = content.splitlines(keepends=True)
    return b"".join(line for line in lines if endings.isdisjoint(line.partition(b" = ")[0].split(b".")[1:]))
