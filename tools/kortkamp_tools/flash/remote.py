"""What we ask of a board that is held in the REPL."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from kortkamp import VERSION
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.console import Console

_PATHS_PER_CALL = 20  # keeps each snippet small enough for a PyBadge to compile
_TRACEBACK_S = 2
_LINES_SHOWN = 30
_NVM_PER_CALL = 1024

_IDENTIFY = """
import board, microcontroller, sys
print(repr((bytes(microcontroller.cpu.uid), getattr(board, "board_id", ""), sys.implementation.version[:3])))
"""

_CHECKSUMS = """
import binascii
def checksum(path):
    crc = 0
    try:
        with open("/" + path, "rb") as file:
            while True:
                chunk = file.read(512)
                if not chunk:
                    return crc & 0xFFFFFFFF
                crc = binascii.crc32(chunk, crc)
    except OSError:
        return None
print([checksum(path) for path in %s])
"""

_LACKS_DISPLAY = """
import board, sys
affected = (10, 1, 0) <= sys.implementation.version[:3] <= (10, 1, 3)
print(affected and hasattr(board, "DISPLAY") and not hasattr(board.DISPLAY, "refresh"))
"""

_TO_BOOTLOADER = """
import microcontroller
microcontroller.on_next_reset(microcontroller.RunMode.BOOTLOADER)
microcontroller.reset()
"""

_MICROPYTHON_TO_BOOTLOADER = """
import machine
machine.bootloader()
"""


@dataclass(frozen=True)
class Identity:
    uid: str  # empty in the boot_out.txt of CircuitPython 7 and older
    board_id: str  # empty on 6 and older
    version: str


def identify(console: Console) -> Identity:
    uid, board_id, version = console.run(_IDENTIFY)
    return Identity(uid.hex().upper(), board_id, ".".join(map(str, version)))


def differing(console: Console, expected: dict[str, bytes | None]) -> list[str]:
    """The paths where the board itself reads something else. None stands for no such file."""
    paths = list(expected)
    found: list[int | None] = []
    for start in range(0, len(paths), _PATHS_PER_CALL):
        found += console.run(_CHECKSUMS % ascii(paths[start : start + _PATHS_PER_CALL]))
    wanted = [None if data is None else zlib.crc32(data) for data in expected.values()]
    return [path for path, want, got in zip(paths, wanted, found, strict=True) if want != got]


def read_nvm(console: Console) -> bytes:
    size = console.run("import binascii, microcontroller; print(len(microcontroller.nvm))")
    read = "print(binascii.hexlify(microcontroller.nvm[%d:%d]))"
    pieces = [console.run(read % (at, min(size, at + _NVM_PER_CALL))) for at in range(0, size, _NVM_PER_CALL)]
    return bytes.fromhex(b"".join(pieces).decode())


def write_nvm(console: Console, present: bytes, wanted: bytes) -> None:
    """In one write, since each can be an erase."""
    changed = [at for at, byte in enumerate(wanted) if byte != present[at]]
    start, stop = changed[0], changed[-1] + 1
    console.run("import binascii, microcontroller; data = bytearray(); print(0)")
    for at in range(start, stop, _NVM_PER_CALL):
        piece = wanted[at : min(stop, at + _NVM_PER_CALL)]
        console.run(f"data.extend(binascii.unhexlify('{piece.hex()}')); print(0)")
    console.run(f"microcontroller.nvm[{start}:{stop}] = data; print(0)")
    if read_nvm(console) != wanted:
        raise Failure(
            "the board's saved data reads wrong after writing; the laptop has a copy, so flash again"
        )


def enter_bootloader(console: Console) -> None:
    console.run_and_leave(_TO_BOOTLOADER)


def enter_micropythons_bootloader(console: Console) -> None:
    console.run_and_leave(_MICROPYTHON_TO_BOOTLOADER)


def reset_if_display_is_lost(console: Console) -> bool:
    """Under these versions a SAMD51 needs a reset to get a released display back, and its port then goes."""
    lost: bool = console.run(_LACKS_DISPLAY)
    if lost:
        console.run_and_leave("import microcontroller; microcontroller.reset()")
    return lost


def start_game(console: Console, timeout_s: float, in_source: Callable[[list[str]], list[str]]) -> str:
    """Restart the board and wait until the game says that its menu is up. Returns that line."""
    console.restart()
    printed: list[str] = []
    for line in console.printed_lines(timeout_s):
        ready = re.search(r"kortkamp ready version=(\S+)", line)
        if ready and ready[1] == VERSION:
            return line
        printed = [*printed[-_LINES_SHOWN:], line]
        if ready:
            break
        if line.startswith("Traceback"):
            printed += console.printed_lines(min(timeout_s, _TRACEBACK_S))
            break
    words = "".join(f"\n      {line}" for line in in_source(printed[-_LINES_SHOWN:])) or " nothing"
    raise Failure(f"the files are in place, but the game did not start; press reset. The board said:{words}")
