"""Frames on a UART: two header bytes, a body, and the body's CRC-32.

The header is 0xC0 + the length of the rest, then that byte XOR 0x7F. It marks the start, so
nothing is escaped and no byte of a good frame is touched by Python.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack_into

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from busio import UART

MAX_BODY = const(59)
OVERHEAD = const(6)
BYTE_TIME = const(89)  # at 115200 baud, in 1024ths of a millisecond
# Bodies that start below this belong to a session, whose key seeds their CRC.
CONTROL = const(0x80)

_MARK = const(0xC0)
_MIRROR = const(0x7F)
# The CRC of any body followed by its own CRC. Being a small int, it is compared without allocating.
_RESIDUE = const(0x2144DF1C)
_JUNK_PER_CALL = const(48)
_KEPT_VIEWS = const(6)


class Framer:
    def __init__(self, uart: UART) -> None:
        self.uart = uart  # relay.py stands in for it while a laptop relays
        self.byte_time = BYTE_TIME
        self._header = bytearray(2)
        self._next_byte = memoryview(self._header)[1:]
        self._half_a_header = False  # the header's first byte is read, and is a leftover
        self._length = 0
        self.received = bytearray(MAX_BODY + 4)
        self._frame = memoryview(bytearray(MAX_BODY + OVERHEAD))
        self.body = self._frame[2:]  # the caller fills this, then calls send()
        # A slice allocates, so those of the latest few lengths are kept.
        self._in_views: dict[int, memoryview] = {}
        self._out_views: dict[int, tuple[memoryview, memoryview]] = {}
        self.damaged = False  # set here, cleared by whoever acts on it

    def ready(self) -> bool:
        """Whether a whole frame is waiting. Cheap, and it skips junk a little at a time."""
        uart = self.uart
        waiting = uart.in_waiting
        if self._length or not waiting:
            return 0 < self._length <= waiting
        header = self._header
        for _ in range(_JUNK_PER_CALL):
            view = self._next_byte if self._half_a_header else header
            if waiting < len(view):
                break
            if not self._read_into(view):
                continue
            waiting -= len(view)
            first = header[0]
            self._half_a_header = first < _MARK + 5 or first ^ header[1] != _MIRROR
            if not self._half_a_header:
                self._length = first - _MARK
                return self._length <= waiting
            header[0] = header[1]
            self.damaged = True
        return False

    def resync(self) -> None:
        """Drop every header whose body has not come.

        Two bytes within a frame can look like a header, whose "body" then swallows the next frame's real one.
        If that frame is only ever repeated, as HELLO is, this would go on for good.
        """
        while not self.ready() and self._length:
            self._length = 0

    def read(self, key: int) -> int:
        """Put the ready frame's body in `received`. Returns its length, or 0 if it is damaged or unread."""
        length = self._length
        view = self._in_views.get(length)
        if view is None:
            if len(self._in_views) >= _KEPT_VIEWS:
                self._in_views.clear()
            view = self._in_views[length] = memoryview(self.received)[:length]
        if not self._read_into(view):
            return 0
        self._length = 0
        if crc32(view, key if view[0] < CONTROL else 0) == _RESIDUE:
            return length - 4
        self.damaged = True
        return 0

    def _read_into(self, view: bytearray | memoryview) -> bool:
        """Whether the waiting bytes were taken. A SAMD51 takes none if a millisecond ends during the call."""
        uart = self.uart
        waiting = uart.in_waiting
        return bool(uart.readinto(view)) or uart.in_waiting < waiting

    def send(self, length: int, key: int) -> int:
        """Send the first `length` bytes of `body`. Returns their time on the wire, in whole ms."""
        frame = self._frame
        views = self._out_views.get(length)
        if views is None:
            if len(self._out_views) >= _KEPT_VIEWS:
                self._out_views.clear()
            views = self._out_views[length] = (self.body[:length], frame[: length + OVERHEAD])
        frame[0] = first = _MARK + length + 4
        frame[1] = first ^ _MIRROR
        pack_into("<I", frame, length + 2, crc32(views[0], key))
        self.uart.write(views[1])
        return (length + OVERHEAD) * self.byte_time + 512 >> 10
