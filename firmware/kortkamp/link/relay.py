"""The USB console in the cable's place, for as long as a laptop relays the link.

Frames leave as they are. They arrive in hex, since a byte 3 would be Ctrl-C, with knocks in between.
Nothing here can block: it reads only what is waiting, and writes only what there is room for.
"""

from __future__ import annotations

from binascii import unhexlify

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kortkamp.link.frames import Framer

_PATIENCE = const(4)  # turns of `serve`: a second in the menus, and four in a match
# More than a frame. The rest can wait in USB, which loses nothing.
_MOST_BUFFERED = const(66)


class Relay:
    """As much of a UART as the framer uses."""

    def __init__(self, console: Serial, knock: bytes) -> None:
        self._console = console
        self._knock = knock
        self._unread = b""
        self.patience = _PATIENCE

    @property
    def in_waiting(self) -> int:
        console = self._console
        if console.in_waiting > 1 and len(self._unread) < _MOST_BUFFERED:
            text = console.read(console.in_waiting & -2) or b""
            try:
                self._unread += unhexlify(text.replace(self._knock, b""))
                self.patience = _PATIENCE
            except ValueError:
                console.reset_input_buffer()  # a stray character has put the pairs out of step
        return len(self._unread)

    def readinto(self, target: bytearray | memoryview) -> int:
        """`target` must be no longer than `in_waiting`."""
        size = len(target)
        target[:] = self._unread[:size]
        self._unread = self._unread[size:]
        return size

    def write(self, frame: memoryview) -> None:
        if self._console.out_waiting < _MOST_BUFFERED:
            self._console.write(frame)


def serve(console: Serial, framer: Framer, knock: bytes) -> Iterator[None]:
    """Advance this at least once a second. It ends when the laptop has closed the port or fallen silent."""
    cable = framer.uart
    framer.uart = relay = Relay(console, knock)  # type: ignore[assignment]
    while relay.patience and console.connected:
        relay.patience -= 1
        yield
        cable.reset_input_buffer()
    framer.uart = cable
