"""The words, layouts and art that lie beside the screens' code.

Each is named by its folder within the firmware and its own name, such as "games/stress/play".
"""

from __future__ import annotations

import kortkamp
from kortkamp import FROM_SOURCE, ROOMY, const, memory

if FROM_SOURCE:
    from kortkamp.edits import as_typed

FOLDER = __file__[: __file__.rfind("files.") - len("ui/")]  # the firmware's
LANGUAGES = kortkamp.LANGUAGES
_PIECE_BYTES = const(400)


def path(name: str, pattern: str) -> str:
    """`pattern` places the name within its folder, which is ui/ if none is given."""
    folder, _, last = name.rpartition("/")
    return "%s%s/%s" % (FOLDER, folder or "ui", pattern % last)


def read_pieces(name: str, pattern: str) -> list[bytes]:
    """Whole lines between newlines, a few at a time. The free heap may have no gap for a whole file."""
    if FROM_SOURCE:
        return as_typed.remembered_pieces(path(name, pattern)).copy()
    pieces = []
    with open(path(name, pattern), "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            pieces.append(b"".join((b"\n", piece, file.readline(), b"\n")))
    if ROOMY and not _is_sealed(pieces):
        pieces.clear()
        pieces = memory.borrow("kortkamp.edits.as_typed").pieces(path(name, pattern))
    return pieces


if ROOMY:
    from binascii import crc32

    # `build` begins each file with a checksum of the rest. Any other file is tidied first, which is slow.
    SEAL = b"# %08x\n"

    def _is_sealed(pieces: list[bytes]) -> bool:
        checksum = 0
        start = len(SEAL % 0)
        for piece in pieces:
            checksum = crc32(memoryview(piece)[start + 1 : -1], checksum)
            start = 0
        return bool(pieces) and pieces[0].startswith(SEAL % checksum, 1)


class Words:
    """`key = text` lines, searched in their files' bytes: slower than a dict, at a third of the memory.

    A key whose endings are among `forms`, such as `go.pad`, answers to the plain key. The first line that
    applies counts. `renamed` has pairs of a button's usual name and what is printed on this board's.
    """

    def __init__(
        self,
        language: str,
        topics: tuple[str, ...],
        forms: tuple[str, ...] = (),
        renamed: tuple[tuple[str, str], ...] = (),
    ) -> None:
        self.pieces: list[bytes] = []
        if ROOMY:
            self._found: dict[str, str] = {}  # a search takes half a millisecond, and a menu makes twenty
        pattern = "text/%s/%%s.txt" % language
        for topic in topics:  # a function for this would take another frame at the stack's deepest
            try:
                self.pieces += read_pieces(topic, pattern)
            except OSError:  # a game that nobody has translated yet
                self.pieces += read_pieces(topic, "text/en/%s.txt")
        self._forms = {form.encode() for form in forms}
        self._renamed = renamed

    def __getitem__(self, key: str) -> str:
        word = self.get(key)
        if not word:
            raise KeyError(key)
        return word

    def get(self, key: str) -> str:
        """Empty if there is no such word."""
        if ROOMY:
            if key in self._found:
                return self._found[key]
        word = ""
        sought = b"\n" + key.encode()
        for text in self.pieces:
            at = 0
            while not word and (at := text.find(sought, at)) >= 0:
                at += len(sought)
                equals = text.find(b" = ", at)
                if at == equals or (
                    text.startswith(b".", at) and self._forms.issuperset(text[at + 1 : equals].split(b"."))
                ):
                    word = text[equals + 3 : text.index(b"\n", equals)].decode("utf-8")
        for usual, printed in self._renamed:
            word = word.replace(usual, printed)
        if ROOMY:
            self._found[key] = word
        return word
