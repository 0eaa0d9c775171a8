"""Uses the games' .py files that have been dropped on the drive, in place of the compiled ones."""

from __future__ import annotations

import os
import sys
from binascii import crc32

from kortkamp import TYPE_CHECKING, const, memory

if TYPE_CHECKING:
    from collections.abc import Iterator

    from kortkamp.edits.running import ShortNames

# Source takes far more heap than what `build` makes of it. This is room for any one of the games' files.
_MOST_KB = const(20)
_OTHER_WAY = "Use flash --watch"


def code_lines(path: str) -> Iterator[bytes]:
    """Without what an editor may add, or a comment. None of that changes a rule."""
    with open(path, "rb") as file:
        for line in file:
            if code := line.replace(b"\xef\xbb\xbf", b"").partition(b"#")[0].rstrip():
                yield code


def checksum(folder: str, files: list[str]) -> int:
    """Of these files within the folder, in 15 bits."""
    total = 0
    for file in sorted(files):
        total = crc32(file.encode(), total)
        for line in code_lines(folder + file):
            total = crc32(line, total)
    return total & 0x7FFF


def patch(folder: str, files: list[str]) -> int:
    """`folder` is the package's. Returns the files' checksum, which is never 0."""
    if sys.implementation.version[0] < 10:  # 9 has too small a stack
        raise ValueError(".py files need CircuitPython 10. " + _OTHER_WAY)
    if sum([os.stat(folder + file)[6] for file in files]) > 1024 * _MOST_KB:
        raise ValueError("over %d KB of .py files. %s" % (_MOST_KB, _OTHER_WAY))
    dropped = {}
    for file in files:
        name = "kortkamp." + file[:-3].replace("/", ".")
        recipe = (name, folder + file, _read_notes(folder, file))
        # Compiled files ask for each other by short names.
        dropped[name] = dropped[memory.short_name(name, memory.SHORTENED)] = recipe
        # So that a syntax error is told at once, and the file's names, which stay, lie together.
        for _ in memory.load("kortkamp.edits.running").compiled(recipe[1], recipe[2]):
            pass
    memory.forget("kortkamp.edits.running")
    memory.load("kortkamp.edits.importing").lead_to(dropped)
    return checksum(folder, files) or 1


def _read_notes(folder: str, file: str) -> ShortNames:
    """The laptop's build/for_edits.py has their format."""
    short_names = []
    constants = set()
    with open(folder + "edits/notes.txt", "rb") as notes:
        for line in notes:
            about, subject, *short = line.split()
            if about == file.encode() and short:
                short_names.append((subject, short[0]))
            elif about == file.encode():
                constants.add(subject)
    for line in code_lines(folder + file):
        constants.discard(line.replace(b" ", b""))
    if constants:
        raise ValueError("%s is built in. %s" % (min(constants).split(b"=")[0].decode(), _OTHER_WAY))
    return short_names
