"""What an RP2040's boot ROM does with a UF2 file, as its source (bootrom/virtual_disk.c) says."""

import random
import struct

FLASH_START = 0x10000000
_FAMILY = 0xE48BFF56


def used_flash(size):
    return bytearray(random.Random(1).randbytes(size))


def drag(image, flash):
    """Write the file's blocks in order. Returns whether the ROM then restarts, with every block taken."""
    total, written, erased = None, set(), set()
    for at in range(0, len(image), 512):
        *magic, flags, address, size, number, count, family, page, end = struct.unpack_from(
            "<8I256s220xI", image, at
        )
        if (*magic, end) != (0x0A324655, 0x9E5D5157, 0x0AB16F30):
            continue
        if flags & 0x2001 != 0x2000 or family != _FAMILY or size != 256:
            continue
        if count != total:  # it takes this for another file
            total, written, erased = count, set(), set()
        start = address - FLASH_START
        assert start % 256 == 0 and 0 <= start < len(flash) and number < count
        if number in written:
            continue
        written.add(number)
        if number // 16 not in erased:  # by the block's number, and not by its address
            erased.add(number // 16)
            flash[start - start % 4096 : start - start % 4096 + 4096] = b"\xff" * 4096
        bits = int.from_bytes(flash[start : start + 256]) & int.from_bytes(page)  # writing only clears bits
        flash[start : start + 256] = bits.to_bytes(256)
        if len(written) == total:
            return at + 512 == len(image)
    return False
