"""A mistake in a file, told so that an editor can jump to it."""

import difflib
from collections.abc import Iterable
from pathlib import Path

from kortkamp.edits import as_typed
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import decode, read_limited

_LARGEST_FILE = 64 << 10  # a board reads these whole, and the largest of ours has under 5 KB


class Mistake(Failure):
    def __init__(self, file: Path, line: int, problem: str) -> None:
        place = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        message = f"{place}:{line}: {problem}" if line else f"{place}: {problem}"
        super().__init__("".join(letter if letter.isprintable() else "?" for letter in message))


def read_lines(file: Path) -> list[tuple[int, str]]:
    content = read_limited(file, _LARGEST_FILE, "words and layouts")
    encoding = decode(content, "replace")[1].upper()
    if not encoding.startswith("UTF-8"):
        raise Mistake(file, 1, f"this is {encoding[:6]}; save it as UTF-8")
    try:
        content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Mistake(
            file, line, "this is not UTF-8, but perhaps Windows-1252 (ANSI); save it as UTF-8"
        ) from None
    return list(as_typed.lines_of(content.splitlines()))


def guess(word: str, known: Iterable[str]) -> str:
    """The end of a message, for a word that may be misspelt."""
    close = difflib.get_close_matches(word.lower(), list(known), 1)
    return f"; did you mean `{close[0]}`?" if close else ""
