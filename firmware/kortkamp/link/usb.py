"""Offering this board to a laptop that opens its USB console. The rest is loaded only if one accepts."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory

if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kortkamp.link.ring import Ring

# With the protocol's number. A terminal takes it for a window title, as it does CircuitPython's own.
OFFER = b"\x1b]0;Kortkamp link %07d\x1b\\"
KNOCK = b"~~"
# Endless offers would fill a port that is open and unread, and then CircuitPython's next print would hang.
_OFFERS = const(8)


def watch(console: Serial | None, ring: Ring) -> Iterator[None]:
    """Advance this at least once a second. With no console, the cable is the only link."""
    offers = _OFFERS
    while True:
        yield
        if not (console and console.connected):
            offers = _OFFERS
        elif offers:
            offers -= 1
            if KNOCK in (console.read(console.in_waiting) or b""):
                ring.restart()  # a session must not take a faster cable's timing along
                yield from memory.load("kortkamp.link.relay").serve(console, ring.framer, KNOCK)
                memory.forget("kortkamp.link.relay")
                offers = _OFFERS
            elif not console.out_waiting:
                console.write(OFFER % ring.protocol)
