"""Which name a board goes by. Loaded only at power-on."""

from __future__ import annotations

from binascii import crc32

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.saved import Saved


def _mark(name: str) -> int:
    return crc32(name.encode()) & 0xFFFFFF | 1


def read(saved: Saved, given_name: str) -> tuple[str, int]:
    """The name, and the mark of the given one. One entered on the board counts until that mark changes."""
    mark = _mark(given_name)
    # Formats 1 and 2, which have no id, marked a name with a curled apostrophe as it stood, or as none.
    if saved.had_no_id and "'" in given_name:
        if saved.get("name_over") in (_mark(""), _mark(given_name.replace("'", "\u2019"))):
            saved.set("name_over", mark)
    if saved.get("name_over") != mark:
        return given_name, mark
    codes = [saved.get("name%d" % (at // 3)) >> at % 3 * 8 & 255 for at in range(8)]
    return "".join([chr(code) for code in codes if code >= 32]), mark
