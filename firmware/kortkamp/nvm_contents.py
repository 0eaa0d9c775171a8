"""What nvm holds at power-on: our values, another program's bytes, and room for the log.

Bytes count as ours only if they prove it, since all else may be somebody's only copy. Loaded only at start.
"""

from __future__ import annotations

from binascii import crc32
from struct import unpack_from

from kortkamp import TYPE_CHECKING, const
from kortkamp.saved import FIELDS, HEAD, LARGEST, MARGIN, MARK, record_size

if TYPE_CHECKING:
    from nvm import ByteArray

_CELL = const(32)  # room is found in pieces of this size
_LEAST_ROOM = const(1024)
_FORMAT_1 = b"KK\1\x34"
_KEYS_AT = const(60)


def _entries(body: bytes) -> dict[str, int]:
    """Raises ValueError if they are malformed."""
    found = {}
    at = 0
    while at < len(body):
        stop = body.index(b"\0", at, max(0, len(body) - 4))
        found[body[at:stop].decode()] = unpack_from("<i", body, stop + 1)[0]
        at = stop + 5
    return found


def _on_the_way_to(found: bytes | bytearray, meant: bytes) -> bool:
    """Writing only clears bits, so a write that was cut short leaves every bit that was to stay."""
    return all([byte & bits == bits for byte, bits in zip(found, meant)])


class Contents:
    def __init__(self, nvm: ByteArray) -> None:
        self.others = bytearray(nvm[0 : len(nvm)])  # ends as a picture of nvm with our bytes blank
        self.values: dict[str, int] = {}
        self.newer = False
        self.damage = 0  # the sum of the places that should have been readable, counted from 1
        self.end = 0  # where the next record goes
        if any(self.others):
            self._read_log()
        else:  # zeros alone are nobody's data, but have to be erased
            self._claim(0, len(nvm))
        self.older = self._read_formats_1_and_2()
        self._find_room()

    def _claim(self, start: int, stop: int) -> None:
        self.others[start:stop] = b"\xff" * (stop - start)
        self.end = max(self.end, stop)

    def _sealed(self, start: int, stop: int) -> bytes:
        """The checksum that belongs at `stop`."""
        return crc32(self.others[start:stop]).to_bytes(4, "little")

    def _read_log(self) -> None:
        data = self.others
        ours = []
        at = data.find(MARK[:3])
        while 0 <= at <= len(data) - HEAD:
            length, inverse = unpack_from("<HH", data, at + 4)
            stop = at + HEAD + length
            if length ^ inverse == 0xFFFF and stop + 4 <= len(data):
                seal = self._sealed(at, stop)
                if data[stop : stop + 4] != seal or not self._read_record(at, stop):
                    self.damage += 1 + at
                if _on_the_way_to(data[stop : stop + 4], seal):
                    ours.append((at, stop + 4))
            at = data.find(MARK[:3], at + 3)
        for start, stop in ours:
            self._claim(start, stop)
        for _, stop in ours:
            while self._is_cut_head(data[stop : stop + HEAD]):
                self._claim(stop, stop + HEAD)
                stop += HEAD

    def _read_record(self, at: int, stop: int) -> bool:
        self.newer = self.newer or self.others[at + 3] > MARK[3]
        try:
            if not self.newer:
                self.values.update(_entries(bytes(self.others[at + HEAD : stop])))
        except ValueError:
            return False
        return True

    def _is_cut_head(self, head: bytearray) -> bool:
        return len(head) == HEAD and min(head) < 255 and _on_the_way_to(head, MARK)

    def _read_formats_1_and_2(self) -> bool:
        """Whether the values come from them. They count only until there is a log."""
        if self.others[:4] != _FORMAT_1:
            return False
        found = {"intro": 0}  # whoever saved has had the introduction, unless the second block says not
        whole = self._read_fields(found)
        # Behind a first block that stands alone lies whatever was there before.
        if whole and self.others[_KEYS_AT : _KEYS_AT + 4] == b"KEYS":
            whole = self._read_keys(found)
        self.damage += not whole
        if self.values or self.newer:
            return False
        self.values = found
        return True

    def _read_fields(self, found: dict[str, int]) -> bool:
        if self.others[_KEYS_AT - 4 : _KEYS_AT] != self._sealed(0, _KEYS_AT - 4):
            return False
        for field, value in zip(FIELDS, unpack_from("<13I", self.others, 4)):
            found[field[0]] = value
        self._claim(0, _KEYS_AT)
        return True

    def _read_keys(self, found: dict[str, int]) -> bool:
        stop = _KEYS_AT + 6 + unpack_from("<H", self.others, _KEYS_AT + 4)[0]
        if self.others[stop : stop + 4] != self._sealed(_KEYS_AT, stop):
            return False
        try:
            found.update(_entries(bytes(self.others[_KEYS_AT + 6 : stop])))
        except ValueError:
            return False
        self._claim(_KEYS_AT, stop + 4)
        return True

    def _find_room(self) -> None:
        """The longest stretch that holds nothing foreign. Later records win, so it cannot end before ours."""
        data = self.others
        size = len(data)
        blank = b"\xff" * _CELL
        self.start = self.limit = start = 0
        for stop in range(_CELL, size + 1, _CELL):
            if data[stop - _CELL : stop] != blank:
                start = stop
            elif stop >= self.end and stop - start > self.limit - self.start:
                self.start, self.limit = start, stop
        self.foreign = self.foreign_left = self._checksum(size)
        needed = min(size, max(_LEAST_ROOM, record_size(self.values) + 2 * MARGIN))
        if self.limit - self.start < needed:
            # Only an erase makes room then, at the end of nvm, where a program keeps least.
            self.start = size - needed
            self.end = self.limit = size
            self.foreign_left = self._checksum(self.start)
        self.end = max(self.end, self.start + MARGIN)

    def _checksum(self, stop: int) -> int:
        """Of the foreign bytes before `stop`. It is 0 only if there are none."""
        foreign = self.others[:stop].rstrip(b"\xff")
        return crc32(foreign) & LARGEST | 1 if foreign else 0
