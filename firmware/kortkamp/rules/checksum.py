"""A number that differs if two copies of the source could play a match differently.

A laptop works it out as it starts. No board gets this file: `build` writes the number into link/ring.py.
"""

from pathlib import Path

from kortkamp.edits.sources import checksum

_PACKAGE = Path(__file__).parent.parent


def rules_checksum() -> int:
    # Rules and bots may not use what screens are made of, so a file that does is neither.
    shared = [
        path.relative_to(_PACKAGE).as_posix()
        for pattern in ("rules/[!.]*.py", "match/[!.]*.py", "games/*/[!.]*.py")
        for path in _PACKAGE.glob(pattern)
        if b"\nfrom kortkamp.ui" not in path.read_bytes()
    ]
    return checksum(f"{_PACKAGE}/", shared)


RULES_CHECKSUM = rules_checksum()
