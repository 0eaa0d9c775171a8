"""Words and layouts as people type them, put in the strict form that ui/files.py reads."""

from __future__ import annotations

import sys

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const

if TYPE_CHECKING:
    Pairs = tuple[tuple[str, str], ...]  # each key and its text

FORMS = ("touch", "unlit", "grid", "pad", "left", "helper", "small", "medium", "large")
_LINES_PER_PIECE = const(12)


def pieces(path: str) -> list[bytes]:
    """None on CircuitPython 9, whose stack is too small for this. It reads the file as it stands."""
    if sys.implementation.name == "circuitpython" and sys.implementation.version[0] < 10:
        return []
    lines = tidied(path)
    starts = range(0, len(lines), _LINES_PER_PIECE)
    return [("\n%s\n" % "\n".join(lines[at : at + _LINES_PER_PIECE])).encode() for at in starts]


def tidied(path: str) -> list[str]:
    """The lines of a layout or of a file of words. `path` has forward slashes."""
    try:
        if path.endswith(".layout"):
            return [line for _, line in lines_of(_read(path))]
        folder, language, name = path.rsplit("/", 2)
        return _translated(_pairs(_read(path)), _pairs(_read(folder + "/en/" + name)), language + "/" + name)
    except UnicodeError:
        raise ValueError("save %s as UTF-8" % path.rpartition("kortkamp/")[2]) from None


def lines_of(raw: tuple[bytes, ...]) -> list[tuple[int, str]]:
    """Those that are neither empty nor comments, each with its number."""
    lines = []
    for at, content in enumerate(raw):
        line = _composed(content.decode()).replace("\ufeff", "").replace("\xa0", " ").strip()
        if line and not line.startswith("#"):
            lines.append((at + 1, line))
    return lines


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


def _read(path: str) -> tuple[bytes, ...]:
    """In lines, since a board's free heap may have no gap that holds a whole file."""
    with open(path, "rb") as file:
        return tuple([line for part in file for line in part.splitlines()])


def _composed(text: str) -> str:
    """A Mac can save å as two characters. A board has no table with which to join them."""
    if FROM_SOURCE:
        from unicodedata import normalize

        text = normalize("NFC", text)
    return text


def _translated(own: Pairs, english: Pairs, name: str) -> list[str]:
    """In the English order, and with the English for each line that it lacks."""
    texts, originals = dict(own), dict(english)
    lines = []
    # The first line that applies counts, so a translation's own particular ones go first.
    for key, original in [pair for pair in own if pair[0] not in originals] + list(english):
        text = texts.get(key, original)
        if "%" in original and _blanks(text) != _blanks(original):
            raise ValueError("%s: %s needs the blanks of: %s" % (name, key, original))
        lines.append(key + " = " + text)
    return lines


def _blanks(text: str) -> list[str]:
    kinds = [part.lstrip("-.0123456789")[:1] for part in text.replace("%%", "").split("%")[1:]]
    return [kind for kind in kinds if kind in ("s", "d")]


def _pairs(raw: tuple[bytes, ...]) -> Pairs:
    pairs = []
    for _, line in lines_of(raw):
        if (pair := key_and_text(line)) and pair[1]:
            pairs.append(pair)
    return tuple(pairs)


if FROM_SOURCE:  # a laptop tidies every file, each time that a screen opens
    from functools import lru_cache

    lines_of = lru_cache(256)(lines_of)
    _pairs = lru_cache(256)(_pairs)
    _translated = lru_cache(256)(_translated)
