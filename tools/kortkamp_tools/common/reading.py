"""Reading users' files within stated limits, so that a wrong file is refused at once."""

import json
from pathlib import Path
from typing import Any

from kortkamp_tools.common.errors import Failure

MB = 1 << 20
DEEPEST_JSON = 32  # our own files nest four deep


class TooLarge(Failure):
    """A file is past the limit for its kind."""


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"lists and objects are nested more than {DEEPEST_JSON} deep")


def read_limited(path: Path, limit: int, kind: str) -> bytes:
    """Counts what it reads, since a pipe or a device states no size."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        size = f"{limit // MB} MB" if limit >= MB else f"{limit >> 10} KB"
        raise TooLarge(f"{path} is larger than {size}, the limit for {kind}")
    return data


def decode(data: bytes, errors: str = "strict") -> tuple[str, str]:
    """The text, and which of UTF-8, UTF-16 and UTF-32 it was in."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, errors), encoding


def parse_json(text: str | bytes) -> Any:  # noqa: ANN401
    """Raises ValueError. What it returns is shallow enough to print or compare."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise TooDeep from None
    level = [value]
    for _ in range(DEEPEST_JSON + 1):
        nests = [one.values() if type(one) is dict else one for one in level if type(one) in (dict, list)]
        if not nests:
            return value
        level = [inner for nest in nests for inner in nest]
    raise TooDeep
