"""How each chip writes its nvm, and what is left when it loses power halfway."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Flash:
    """The times are typical ones for the kind of chip, in ms."""

    size: int  # all of it is erased at once
    page: int
    erase_ms: float
    page_ms: float
    always_erases: bool  # otherwise a write into blank bytes only programs their pages


RP_FLASH = Flash(4096, 256, 45.0, 0.6, always_erases=False)
SAMD51_FLASH = Flash(8192, 512, 50.0, 1.5, always_erases=True)


class Write:
    """Of the bytes from `first` up to `stop`, begun at the time `start`."""

    def __init__(self, flash: Flash, before: bytes, first: int, stop: int, start: float) -> None:
        self._flash = flash
        self._before = before
        self.erases = flash.always_erases or bool(before[first:stop].strip(b"\xff"))
        if self.erases:
            first, stop = 0, flash.size  # the rest is kept in RAM meanwhile, and written back
        self._pages = range(first - first % flash.page, stop, flash.page)
        self.start = start
        self.end = start + self.erases * flash.erase_ms + len(self._pages) * flash.page_ms

    def cut_short(self, time: float, after: bytes, rng: Random) -> bytes:
        """What nvm holds if the power goes at `time`. It would have held `after`."""
        flash = self._flash
        spent_ms = time - self.start
        held = self._before
        if self.erases:
            # A guess: the bits read as blank well before the erase is over.
            held = _moved(held, b"\xff" * len(held), 3 * spent_ms / flash.erase_ms, rng)
            spent_ms -= flash.erase_ms
        result = bytearray(held)
        for done, at in enumerate(self._pages):
            page = slice(at, at + flash.page)
            result[page] = _moved(held[page], after[page], spent_ms / flash.page_ms - done, rng)
        return bytes(result)


def _moved(old: bytes, new: bytes, share: float, rng: Random) -> bytes:
    """Each bit has got its new value with this chance."""
    if not 0 < share < 1:
        return new if share > 0 else old
    return bytes(
        was ^ sum(1 << bit for bit in range(8) if (was ^ meant) >> bit & 1 and rng.random() < share)
        for was, meant in zip(old, new, strict=True)
    )
