"""Keeping a board's heap small. A laptop, where many boards share one process, unloads nothing."""

from __future__ import annotations

import gc
import sys
from binascii import crc32

from kortkamp import ROOMY, TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ON_BOARD = sys.implementation.name != "cpython"
# CircuitPython hands out a large area in multiples of this, and wastes the rest of the last one.
_AREA_STEP = const(8192)
_FIRST_AREA = const(7936)
_MOST_STEPS = const(32)
_anchor: list[int] | None = None  # what is left of it keeps the area from being handed back
# The checksums of the modules that `build` has given short names.
SHORTENED = b""
collecting: Callable[[], None] | None = None  # a simulator lets the time of a collection pass
if ROOMY:
    meanwhile: Callable[[], None] | None = None  # keeps the link alive while an edited file is read


def claim_heap() -> None:
    """Grow the heap in one piece, and leave 8 to 16 KB for CircuitPython's own needs."""
    global _anchor
    if _ON_BOARD and _anchor is None:
        whole = gc.mem_free() + gc.mem_alloc() - _FIRST_AREA  # type: ignore[attr-defined]
        size = (min(whole // _AREA_STEP, _MOST_STEPS) - 1) * _AREA_STEP
        try:
            _anchor = [0] * ((size - 160) // 33 * 8)  # an area has a header, and a byte of tables per 8 words
            _anchor.clear()
            _anchor += [0] * 8  # CircuitPython takes an area with only its first 16 bytes in use for empty
        except MemoryError:  # it has grown already, or the memory is in pieces
            pass


def collect() -> None:
    """Collect now, so that it does not happen in the middle of a race."""
    if _ON_BOARD:
        gc.collect()
    elif collecting:
        collecting()


def checksum(name: str) -> bytes:
    return crc32(name.encode()).to_bytes(4, "little")[:3]


def short_name(name: str, shortened: bytes) -> str:
    at = shortened.find(checksum(name)) // 3
    return name if at < 0 else "_%c%c" % (97 + at // 26, 97 + at % 26)


def load(name: str) -> Any:  # noqa: ANN401
    """Import a module only when it is needed."""
    return __import__(short_name(name, SHORTENED), None, None, ("_",))


def borrow(name: str) -> Any:  # noqa: ANN401
    """Load a module for one use. It leaves the heap when the caller lets go of it."""
    module = load(name)
    forget(name)
    return module


def is_loaded(name: str) -> bool:
    return short_name(name, SHORTENED) in sys.modules or name in sys.modules


def forget(prefix: str, keep: tuple[str, ...] = ()) -> None:
    """Unload the modules whose names start with `prefix`, but for those whose last part is in `keep`."""
    if not _ON_BOARD:
        return
    for key in list(sys.modules):
        name = sys.modules[key].__name__ if key.startswith("_") else key
        if name.startswith(prefix):
            package, _, last = name.rpartition(".")
            if last not in keep:
                del sys.modules[key]
                if name == key and hasattr(sys.modules.get(package), last):
                    delattr(sys.modules[package], last)


def forget_games(but_rules: bool = False) -> None:
    """Unload every game's screens and, unless a match needs them, its rules and bots."""
    forget("kortkamp.games.", ("seat", "rules", "races", "bot") if but_rules else ("seat",))
    if not but_rules:
        forget("kortkamp.rules.", ("about", "bits", "catalog", "game", "rng"))
