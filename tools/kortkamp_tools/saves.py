"""Saved data on the laptop: to start a virtual board with, and to put two versions of it together."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kortkamp.nvm_contents import Contents
from kortkamp.rules import catalog
from kortkamp.rules.about import COUNT
from kortkamp.saved import FIELDS, LARGEST, MARGIN, Saved, record

_DEFAULTS = {name: default for name, default, _, _ in FIELDS}
# These describe the bytes in nvm, so an earlier copy's say nothing of today's.
_OF_THE_BYTES = ("damage", "spare")
_COUNTS = {name for about in catalog.ABOUT for name, unit in about.records if unit == COUNT}
_NAME = ("name_over", "name0", "name1", "name2")


def nvm_holding(values: dict[str, int]) -> bytes:
    """The start of an nvm that holds these, and nothing else."""
    return b"\xff" * MARGIN + record(values, values)


def introduced_nvm(board_id: int = 0) -> bytes:
    """The start of the nvm of a board that has had its introduction and seen every game's goal.

    Without an id, the board draws one when it starts.
    """
    return nvm_holding({"intro": 0, "id": board_id})


@dataclass(frozen=True)
class Image:
    """All of a board's nvm."""

    data: bytes

    @property
    def contents(self) -> Contents:
        nvm: Any = self.data
        return Contents(nvm)

    def with_values(self, values: dict[str, int]) -> "Image":
        """As the board itself would save them, given that a copy of any foreign bytes is safe."""
        nvm: Any = bytearray(self.data)
        saved = Saved(nvm)
        for name, value in values.items():
            saved.set(name, value)
        if saved.foreign:
            saved.set("spare", saved.foreign)
        saved.write()
        return Image(bytes(nvm))


def new_origin() -> int:
    return secrets.randbelow(LARGEST) | 1


def foreign_brought_back(now: Contents, copies: Iterable[Contents]) -> bytes:
    """Another program's bytes, with those that an erase has cost it, from copies that come newest first.

    An erase only sets bits. So can the program itself, which is why there must be a second sign of one:
    the game's data began anew as well, or the bytes now end earlier.
    """
    others = bytes(now.others)
    for copy in copies:
        pairs = list(zip(others, copy.others, strict=True))
        began_anew = copy.values and (not now.values or now.values.get("origin") != copy.values.get("origin"))
        shorter = len(others.rstrip(b"\xff")) < len(copy.others.rstrip(b"\xff"))
        if (began_anew or shorter) and all(was == 0xFF or byte & was == was for byte, was in pairs):
            others = bytes(byte & was for byte, was in pairs)
    return others


def brought_back(now: dict[str, int], earlier: dict[str, int]) -> dict[str, int]:
    """What a board should hold, given an earlier copy of its data. Nothing earned since is lost.

    A board draws a new `origin` when it finds nothing saved. `took_ORIGIN` says that the wins of that
    earlier life have been added, so that it is done only once.
    """
    took = f"took_{earlier.get('origin', 0)}"
    if took in now:
        return now
    began_anew = now.get("origin", 0) not in (0, earlier.get("origin", 0))
    merged = {name: value for name, value in earlier.items() if name not in _OF_THE_BYTES} | now
    if began_anew:
        merged |= _settings_of_both(now, earlier) | {took: 1}
    elif now and not now.get("origin") and earlier.get("origin"):
        merged["took_0"] = 1  # damage had cost it its origin, and a copy of that state must not count again
    sums = {name: now.get(name, 0) + earlier[name] for name in _COUNTS if began_anew and name in earlier}
    return merged | _best_of(now, earlier) | sums


def with_changes(stored: dict[str, int], before: dict[str, int], after: dict[str, int]) -> dict[str, int]:
    """`stored`, with what one board has set and earned between `before` and `after`. Others may have too."""
    before = _DEFAULTS | before
    changed = {name: value for name, value in after.items() if value != before.get(name)}
    sums = {
        name: stored.get(name, 0) + changed[name] - before.get(name, 0) for name in _COUNTS & changed.keys()
    }
    return stored | changed | _best_of(stored, changed) | sums


def _best_of(*both: dict[str, int]) -> dict[str, int]:
    """Each record and ladder that either has."""
    best = {}
    for about in catalog.ABOUT:
        for name, unit in about.records:
            if found := [values[name] for values in both if values.get(name)]:
                best[name] = max(found) if unit == COUNT else min(found)
        ladder = f"ladder_{about.name}"
        for level in about.ladder:
            if any(values.get(ladder) == level + 1 for values in both):
                best[ladder] = level + 1
    return best


def _settings_of_both(now: dict[str, int], earlier: dict[str, int]) -> dict[str, int]:
    """Of a board that began anew: what it has only by default gives way to the earlier choice."""
    chosen = {
        name: earlier[name] for name in _DEFAULTS if now.get(name) == _DEFAULTS[name] and name in earlier
    }
    for name in ("intro", "unseen"):
        chosen[name] = now.get(name, -1) & earlier.get(name, 0)
    if not now.get("name0"):
        chosen |= {name: earlier[name] for name in _NAME if name in earlier}
    return chosen
