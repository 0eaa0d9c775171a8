"""Words and layouts as people type them, put in the strict form that ui/files.py reads.

All goes a line at a time, since a board has no room for several copies of a file.
"""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

FORMS = ("touch", "unlit", "grid", "pad", "left", "helper", "small", "medium", "large")
_PIECE_BYTES = const(300)


def pieces(path: str) -> list[bytes]:
    found = [b"\n"]
    try:
        for line in tidied(path):
            if len(found[-1]) > _PIECE_BYTES:
                found.append(b"\n")
            found[-1] += line.encode() + b"\n"
    except RuntimeError:  # 9's stack cannot hold a screen's making and the link's work at once
        raise ValueError("edits need CircuitPython 10. Use flash --watch") from None
    return found


def tidied(path: str) -> Iterator[str]:
    """The lines of a layout or of a file of words. `path` has forward slashes."""
    if path.endswith(".layout"):
        yield from _lines(path)
        return
    own = dict(_pairs(path))
    english = {key for key, _ in _pairs(_in_english(path))}
    # The first line that applies counts, so a translation's own particular ones go first.
    for key, text in _pairs(path):
        if key not in english:
            yield key + " = " + text
    for key, original in _pairs(_in_english(path)):
        text = own.pop(key, original)
        if "%" in original and _blanks(text) != _blanks(original):
            raise ValueError("%s: %s needs the blanks of: %s" % (_short(path), key, original))
        yield key + " = " + text


def lines_of(raw: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Those that are neither empty nor comments, each with its number."""
    for at, content in enumerate(raw):
        line = content.decode().replace("\ufeff", "").replace("\xa0", " ").strip()
        if FROM_SOURCE:  # a Mac can save å as two characters, and a board has no table to join them by
            line = normalize("NFC", line)
        if line and not line.startswith("#"):
            yield at + 1, line


def key_and_text(line: str) -> tuple[str, str] | None:
    key, equals, text = line.partition("=")
    # An ending such as `.runs=on` has an equals sign of its own.
    while "." in key and "=" in text and not _is_whole(key):
        more, _, rest = text.partition("=")
        if not _is_key(more.rstrip()):
            break
        key, text = key + "=" + more, rest
    return (key.rstrip(), text.lstrip()) if equals and _is_key(key.rstrip()) else None


def _is_whole(key: str) -> bool:
    ending = key.rpartition(".")[2]
    return ending in FORMS or "=" in ending or ending != ending.rstrip()


def _is_key(text: str) -> bool:
    return bool(text) and not text.lower().strip("abcdefghijklmnopqrstuvwxyz0123456789_-+.=")


def _lines(path: str) -> Iterator[str]:
    with open(path, "rb") as file:
        try:
            for _, line in lines_of(line for part in file for line in part.splitlines()):
                yield line
                if memory.meanwhile:
                    memory.meanwhile()
        except UnicodeError:
            raise ValueError("save %s as UTF-8" % _short(path)) from None


def _pairs(path: str) -> Iterator[tuple[str, str]]:
    for line in _lines(path):
        if (pair := key_and_text(line)) and pair[1]:
            yield pair


def _blanks(text: str) -> list[str]:
    kinds = [part.lstrip("-.0123456789")[:1] for part in text.replace("%%", "").split("%")[1:]]
    return [kind for kind in kinds if kind in ("s", "d")]


def _in_english(path: str) -> str:
    folder, _, name = path.rsplit("/", 2)
    return folder + "/en/" + name


def _short(path: str) -> str:
    return path.rpartition("kortkamp/")[2]


if FROM_SOURCE:
    from functools import lru_cache
    from pathlib import Path
    from unicodedata import normalize

    def remembered_pieces(path: str) -> list[bytes]:
        """For a laptop, which has only untidied files, and opens them for every screen."""
        sources = (path,) if path.endswith(".layout") else (path, _in_english(path))
        return _pieces_with(path, *(Path(source).read_bytes() for source in sources))

    @lru_cache(512)
    def _pieces_with(path: str, *contents: bytes) -> list[bytes]:
        return pieces(path)
