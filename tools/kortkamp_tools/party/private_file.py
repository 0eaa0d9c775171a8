"""The party's own files on the laptop. They hold secrets and hands, so only their owner can read them."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

from kortkamp_tools.common.reading import MB, TooLarge, parse_json, read_limited

FORMAT = 1
_MOST_BYTES = 64 * MB  # twice the largest match record, all of which may be unwritten


class Newer(Exception):
    """A later release wrote the file."""


def make_folder(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)


def write(path: Path, fields: dict[str, Any]) -> None:
    """Whole, or not at all."""
    make_folder(path.parent)
    new = path.with_suffix(f".{os.getpid()}.new")
    try:
        with open(new, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(json.dumps({"format": FORMAT} | fields))
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)


def read(path: Path) -> dict[str, Any]:
    """Raises ValueError if it is damaged."""
    try:
        fields = parse_json(read_limited(path, _MOST_BYTES, "a party's file"))
    except TooLarge as error:
        raise ValueError(error) from error
    if not (isinstance(fields, dict) and isinstance(fields.get("format"), int)):
        raise ValueError("it names no format")
    if fields["format"] > FORMAT:
        raise Newer
    return fields


def set_aside(path: Path) -> Path:
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
