"""Settings and scores that survive power-off, in `microcontroller.nvm`: whole numbers, by name.

A power cut during an erase wipes all of nvm. So each save is a record that is added to a log, in blank
bytes, and the log is erased and begun anew only when it is full or the chip can write in no other way.
docs/formats.md has the bytes, and nvm_contents.py reads them.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack, pack_into

from kortkamp import TYPE_CHECKING, const, memory

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from nvm import ByteArray

MARK = b"KKS\3"  # its last byte is the format's version
HEAD = const(8)
# The log begins this far behind other data, and behind the start of nvm, which most programs write to.
MARGIN = const(256)

# Format 1's names in stored order, each with its default, lowest and highest value. Never add to it.
FIELDS = (
    ("language", 0, 0, 2),  # 0 follows settings.toml
    ("brightness", 3, 1, 5),
    ("volume", 2, 1, 4),
    ("mute", 0, 0, 1),
    ("sign_delay", 15, 0, 40),  # tenths of a second
    ("sign_strength", 2, 1, 5),
    ("wins_stress", 0, 0, 99999),
    ("wins_firelike", 0, 0, 99999),
    ("wins_gris", 0, 0, 99999),
    ("round_stress", 0, 0, 3600000),  # the fastest, in ms; 0 is none yet
    ("round_firelike", 0, 0, 3600000),
    ("reaction", 0, 0, 3600000),
    ("counted_match", 0, 0, 0xFFFFFF),  # so that a win is not counted again after a restart
)
# Together these fit the smallest nvm, which has 4,096 bytes.
MOST_KEYS = const(133)
LONGEST_KEY = const(24)
LARGEST = const(0x3FFFFFFF)

SOUND = const(0)
DAMAGED = const(1)
NEWER = const(2)


def record_size(names: Iterable[str]) -> int:
    return HEAD + sum([len(name.encode()) + 5 for name in names]) + 4


def record(values: dict[str, int], names: Collection[str], before: int = 0, after: int = 0) -> bytearray:
    """Between so many blank bytes. It is made in place, as the free heap may have only one gap for it."""
    body = record_size(names) - HEAD - 4
    data = bytearray(before + HEAD + body + 4 + after)
    for at in range(len(data)):
        data[at] = 255
    pack_into("<4sHH", data, before, MARK, body, body ^ 0xFFFF)
    at = before + HEAD
    for name in names:
        entry = name.encode() + pack("<Bi", 0, values[name])
        data[at : at + len(entry)] = entry
        at += len(entry)
    pack_into("<I", data, at, crc32(memoryview(data)[before:at]))
    return data


class Saved:
    flat = False  # the battery could give out in the middle of an erase, so there is none

    def __init__(self, nvm: ByteArray, erases: bool = False) -> None:
        """`erases` is whether the chip erases all of nvm at every write."""
        found = memory.borrow("kortkamp.nvm_contents").Contents(nvm)
        self._nvm = nvm
        self._erases = erases
        # Whether the next write erases.
        self.full: bool = erases or found.end + 2 * HEAD > found.limit
        self._start, self._end, self._limit = found.start, found.end, found.limit
        # Checksums of another program's bytes, now and after an erase. 0 if there are none.
        self.foreign: int = found.foreign
        self._foreign_left = found.foreign_left
        self.values = {field[0]: field[1] for field in FIELDS}
        self.changed: list[str] = []  # the names that are still to be written
        for name in found.values:
            self._put(name, found.values[name])
        if found.older:
            self.changed = list(self.values)
        # These three tell of power-on.
        self.empty = not found.values
        self.had_no_id = not self.get("id")
        self.blank = not (found.newer or "intro" in self.values)  # nobody has played here
        self.state = NEWER if found.newer else SOUND
        if found.damage != self.get("damage") and not found.newer:  # so that it is told once
            self.set("damage", found.damage)
            self.state = DAMAGED if found.damage else SOUND

    def get(self, name: str, default: int = 0) -> int:
        return self.values.get(name, default)

    def _put(self, name: str, value: int) -> None:
        lowest, highest = -LARGEST, LARGEST
        for field in FIELDS:
            if field[0] == name:
                lowest, highest = field[2:]
        self.values[name] = max(lowest, min(highest, value))

    def set(self, name: str, value: int) -> None:
        """Any name will do. Names that this release does not use are kept as they are."""
        before = self.values.get(name)
        if before is None and (
            len(self.values) >= len(FIELDS) + MOST_KEYS or len(name.encode()) > LONGEST_KEY or "\0" in name
        ):
            raise ValueError("cannot save %s: %d names of %d bytes fit" % (name, MOST_KEYS, LONGEST_KEY))
        self._put(name, value)
        if self.values[name] != before and name not in self.changed:
            self.changed.append(name)

    def beat(self, name: str, time_ms: int) -> bool:
        """Keep a time if it is the fastest yet."""
        faster = 0 < time_ms < (self.get(name) or time_ms + 1)
        if faster:
            self.set(name, time_ms)
        return faster

    def blocked(self) -> bool:
        """Whether a write would put the only copy of another program's data at risk.

        `spare` is that data's checksum, once the laptop has a copy or the owner has agreed.
        """
        return self.full and self.foreign not in (0, self.get("spare"))

    def write(self, may_erase: bool = True) -> None:
        """Adding to the log takes about 2 ms. An erase stops the board for about 70."""
        if self.state == NEWER:
            self.changed.clear()
        try:
            if self.changed and not self.full:
                self._append(record(self.values, self.changed))
            if self.changed and may_erase and not (self.flat or self.blocked()):
                self._begin_anew()
        except MemoryError:  # the free heap is in small pieces, so the changes wait for the next call
            pass

    def _append(self, data: bytearray) -> None:
        at = self._end
        end = at + len(data)
        self.full = end + HEAD > self._limit
        if not self.full:
            # In three steps, so that what a power cut leaves can be told from another program's bytes.
            self._nvm[at : at + HEAD] = data[:HEAD]
            self._nvm[at + HEAD : end - 4] = data[HEAD:-4]
            self._nvm[end - 4 : end] = data[-4:]
            self._end = end
            self.changed.clear()

    def _begin_anew(self) -> None:
        if self.foreign:
            self.foreign = self.values["spare"] = self._foreign_left
        size = record_size(self.values)
        start = self._start
        margin = min(MARGIN, self._limit - start - size)
        if margin < 0:  # it has outgrown its room since power-on, and takes from another program's
            start = max(0, start + margin)
            margin = 0
        end = start + margin + size
        data = record(self.values, self.values, margin, max(0, self._end - end))
        self._nvm[start : start + len(data)] = data
        self._end = end
        self.full = self._erases
        self.changed.clear()
