"""Copying what a board holds to the laptop, before CircuitPython is installed over it."""

import sys
from collections.abc import Callable

from tqdm import tqdm

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import archive, uf2
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.drive import LARGEST_FILE, Drive
from kortkamp_tools.flash.words import count, printable, say

_CHUNK = 1024
_NAMES_PER_CALL = 20
_CURRENT = "CURRENT.UF2"

# For MicroPython and CircuitPython alike; mpremote's own listing needs os.ilistdir, which the latter lacks.
# Names are bytes, since they need not be UTF-8. A volume larger than any flash is a card, which stays.
_WALK = f"""
import os
def is_card(path):
    size = os.statvfs(path)
    return size[1] * size[2] > {LARGEST_FILE}
def walk():
    folders = [b""]
    while folders:
        folder = folders.pop()
        for name in os.listdir(folder or b"/"):
            path = folder + b"/" + (name if isinstance(name, bytes) else name.encode())
            stat = os.stat(path)
            if not stat[0] & 0x4000:
                yield path, stat[6]
            elif not is_card(path):
                folders.append(path)
found = walk()
print(None)
"""
_NEXT = f"print([entry for _, entry in zip(range({_NAMES_PER_CALL}), found)])"
_OPEN = "file = open(%r, 'rb')\nprint(None)"
_READ = f"print(repr(file.read({_CHUNK})))"
_CLOSE = "print(file.close())"


def copy_through_repl(console: Console, folder: BoardFolder, name: str) -> None:
    """Raises unless every file is on the laptop. Those that could be read are kept even then."""
    files: dict[str, bytes] = {}
    failures = []
    try:
        sizes = _list_files(console)
        with tqdm(total=sum(sizes.values()), file=sys.stdout, unit="B", unit_scale=True, disable=None) as bar:
            for path, size in sizes.items():
                text = path.decode(errors="surrogateescape").lstrip("/")
                try:
                    files[text] = _read_file(console, path, size, bar.update)
                except Failure as failure:
                    failures.append(f"{printable(text)}: {failure}")
                    if not console.held:
                        break
    except Failure as failure:
        failures.append(str(failure))
    keep(files, folder, f"{name}-incomplete" if failures else name)
    if failures:
        raise Failure(
            f"left as it was, since not all of its files could be copied ({failures[0]}). "
            "To go on without them, open its bootloader yourself and flash again"
        )


def keep(files: dict[str, bytes], folder: BoardFolder, name: str) -> None:
    if files:
        say(f"{count(len(files))} copied to {folder.add(f'{name}.zip', archive.pack(files))}")


def copy_firmware(bootloader: Drive, folder: BoardFolder) -> None:
    """A PyBadge's bootloader shows its firmware as a file. Raspberry Pi's show nothing."""
    if bootloader.is_file(_CURRENT):
        file = folder.add("firmware.uf2", uf2.read_image(bootloader.place(_CURRENT)))
        say(f"its firmware is copied to {file}")


def _list_files(console: Console) -> dict[bytes, int]:
    console.run(_WALK)
    entries: list[tuple[bytes, int]] = []
    while more := console.run(_NEXT):
        match more:
            case [*pairs] if all(
                type(pair) is tuple and [*map(type, pair)] == [bytes, int] for pair in pairs
            ):
                entries += pairs
            case _:
                raise Failure(f"unexpected answer on {console.device}")
        archive.check_size(len(entries), sum(abs(size) for _, size in entries), "what it holds")
    return dict(entries)


def _read_file(console: Console, path: bytes, size: int, advance: Callable[[int], object]) -> bytes:
    console.run(_OPEN % path)
    data = bytearray()
    while len(data) <= size and isinstance(chunk := console.run(_READ), bytes) and chunk:
        data += chunk
        advance(len(chunk))
    console.run(_CLOSE)
    if len(data) != size:
        raise Failure(f"{len(data)} bytes came, and it should have {size}")
    return bytes(data)
