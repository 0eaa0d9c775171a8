"""Words and layouts as people type them, put in the strict form that files.py reads. No board gets this."""

from __future__ import annotations

import io
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

FORMS = ("touch", "unlit", "grid", "pad", "left", "helper", "small", "medium", "large")
# An ending such as `.runs=on` has an equals sign of its own.
_CONDITION = rf"\.(?!(?:{'|'.join(FORMS)})=)[\w-]+=[\w-]+(?=(?:\.[\w=.-]+)?\s*=)"
_LINE = re.compile(rf"([\w-]+(?:{_CONDITION}|\.[\w+-]+)*)\s*=\s*(.*)")


def lines_of(content: bytes) -> list[tuple[int, str]]:
    """Those that are neither empty nor comments, each with its number."""
    text = unicodedata.normalize("NFC", content.decode("utf-8-sig")).replace("\N{NO-BREAK SPACE}", " ")
    lines = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def key_and_text(line: str) -> tuple[str, str] | None:
    found = _LINE.fullmatch(line)
    return (found[1], found[2]) if found else None


def english_of(file: Path) -> Path:
    return file.parent.with_name("en") / file.name


def is_words(file: Path) -> bool:
    return file.suffix == ".txt" and file.parent.parent.name == "text"


def tidied(file: Path) -> bytes:
    if is_words(file):
        return _translated(file.read_bytes(), english_of(file).read_bytes())
    return _bare(file.read_bytes())


def open_tidied(path: str, mode: str) -> io.BytesIO:
    return io.BytesIO(tidied(Path(path)))


@lru_cache(maxsize=64)
def _bare(content: bytes) -> bytes:
    return "\n".join(line for _, line in lines_of(content)).encode()


@lru_cache(maxsize=256)
def _translated(content: bytes, in_english: bytes) -> bytes:
    """In the English order, and with the English for each line that it lacks."""
    own, english = _words(content), _words(in_english)
    # The first line that applies counts, so a translation's own particular ones go first.
    words = {key: text for key, text in own.items() if key not in english} | english | own
    return "\n".join(f"{key} = {text}" for key, text in words.items()).encode()


def _words(content: bytes) -> dict[str, str]:
    pairs = (key_and_text(line) for _, line in lines_of(content))
    return {pair[0]: pair[1] for pair in pairs if pair and pair[1]}
