"""Getting a CircuitPython image, checking it, and handing it to a bootloader."""

import contextlib
import http.client
import os
import re
import ssl
import struct
import urllib.request
from collections.abc import Callable
from pathlib import Path

import truststore

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import MB, read_limited
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.manifest import digest
from kortkamp_tools.flash.models import MODELS, PINNED_CIRCUITPYTHON, Model, is_too_old, too_old

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ERRATUM_FAMILY = 0xE48BFF57  # one extra block that RP2350 images may start with
_SAMD51_START = 0x4000  # just above its bootloader
_LARGEST_BYTES = 32 * MB  # a 16 MB flash, as UF2
PAGE = 256
SECTOR = 4096
# On Raspberry Pi's chips, CircuitPython keeps the saved data and the drive after its firmware.
NVM_START = 0x100FF000
DRIVE_START = 0x10100000
_HOLDS_DRIVE = (
    "it holds a drive as well as CircuitPython, and would replace all your files. "
    "Such a file is for dragging onto the bootloader's drive"
)


def pages_of(image: bytes) -> dict[int, bytes]:
    """What an image writes, by address."""
    whole = image[: len(image) - len(image) % _BLOCK.size]
    return {address: data[:size] for _, _, _, address, size, _, _, _, data, _ in _BLOCK.iter_unpack(whole)}


def from_pages(pages: dict[int, bytes], family: int) -> bytes:
    return b"".join(
        _BLOCK.pack(
            *_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(pages), family, pages[address], _MAGIC[2]
        )
        for number, address in enumerate(sorted(pages))
    )


def holds_drive(image: bytes) -> bool:
    """Whether the image has a FAT volume in it."""
    pages = pages_of(image)
    return any(
        address % SECTOR == 0 and page[54:57] == b"FAT" and pages.get(address + PAGE, b"")[-2:] == b"\x55\xaa"
        for address, page in pages.items()
    )


def check_image(image: bytes, model: Model) -> str | None:
    """Raise unless the image is whole and for this board. Returns its CircuitPython version."""
    if image[:4] != b"UF2\n":
        raise Failure("it is not a UF2 file")
    if len(image) % _BLOCK.size:
        raise Failure("it is cut short")
    pieces: dict[int, bytes] = {}
    totals, families, addresses = set(), set(), set()
    for magic0, magic1, flags, address, size, number, total, family, data, end in _BLOCK.iter_unpack(image):
        if (magic0, magic1, end) != _MAGIC or size > len(data) or number >= total:
            raise Failure("it is damaged")
        if not (flags & _HAS_FAMILY and family == _ERRATUM_FAMILY):
            pieces[number] = data[:size]
            totals.add(total)
            addresses.add(address)
            families.add(family if flags & _HAS_FAMILY else None)
    if totals != {len(pieces)}:
        raise Failure("it is cut short")
    # SAMD51 builds name no family, and are known by where they start.
    is_bare_samd51 = families == {None} and min(addresses) == _SAMD51_START
    if families != {model.uf2_family} and not (model.chip == "SAMD51" and is_bare_samd51):
        raise Failure(f"it is not for the {model.title}'s chip, the {model.chip}")
    apart = [address for address in addresses if address >= NVM_START and address - PAGE not in addresses]
    if apart or holds_drive(image):
        raise Failure(_HOLDS_DRIVE)
    return _check_contents(b"".join(pieces[number] for number in sorted(pieces)), model)


def _check_contents(flash: bytes, model: Model) -> str | None:
    banner = re.search(rb"Adafruit CircuitPython (\d[\w.+-]*) on ", flash)
    if banner is None:
        if b"MicroPython" in flash and b"CircuitPython" not in flash:
            raise Failure("it holds MicroPython, not CircuitPython")
        return None
    if model.board_id.encode() + b"\0" not in flash:
        others = [other.title for other in MODELS if other.board_id.encode() + b"\0" in flash]
        raise Failure(f"it is for {'a ' + others[0] if others else 'another board'}, not a {model.title}")
    version = banner[1].decode()
    if is_too_old(version):
        raise Failure(too_old(version))
    return version


def pinned_name(model: Model) -> str:
    return f"adafruit-circuitpython-{model.board_id}-en_US-{PINNED_CIRCUITPYTHON}.uf2"


def pinned_url(laptop: Laptop, model: Model) -> str:
    return f"{laptop.download_site}/bin/{model.board_id}/en_US/{pinned_name(model)}"


def read_image(file: Path) -> bytes:
    return read_limited(file, _LARGEST_BYTES, "a UF2 image")


def refuse_drive(file: Path) -> None:
    """Even if no board needs the image, as its owner expects the files in it to be installed."""
    if file.is_file() and holds_drive(read_image(file)):
        raise Failure(f"cannot use {file}: {_HOLDS_DRIVE}")


def given_image(file: Path, model: Model, say: Callable[[str], None]) -> bytes:
    try:
        image = read_image(file)
        if check_image(image, model) is None:
            say(f"note: {file} fits the chip, but does not say that it is CircuitPython")
    except (Failure, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        page = f"https://circuitpython.org/board/{model.board_id}/"
        raise Failure(f"cannot use {file}: {reason}; get {pinned_name(model)} from {page}") from error
    return image


def cached_image(laptop: Laptop, model: Model) -> bytes | None:
    """The image, if it is still as it was downloaded. UF2 has no checksum of its own."""
    file = laptop.cache() / pinned_name(model)
    with contextlib.suppress(Failure, OSError):
        image = read_image(file)
        if read_limited(file.with_suffix(".sha256"), MB, "a checksum") == digest(image).encode():
            check_image(image, model)
            return image
    return None


def cache_image(laptop: Laptop, model: Model, image: bytes) -> None:
    """If this is cut off, the two files disagree and the image is fetched again."""
    file = laptop.cache() / pinned_name(model)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(image)
    file.with_suffix(".sha256").write_bytes(digest(image).encode())


def pinned_image(laptop: Laptop, model: Model, say: Callable[[str], None]) -> bytes:
    """From the cache, or else downloaded into it."""
    if image := cached_image(laptop, model):
        return image
    url = pinned_url(laptop, model)
    say(f"download {url}")
    try:
        request = urllib.request.Request(url, headers={"User-Agent": "kortkamp"})
        # The system's own root certificates, since python.org's Python for macOS comes with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(request, timeout=30, context=context) as response:
            image = response.read(_LARGEST_BYTES)
        check_image(image, model)
    except (Failure, OSError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        cure = f"get {url} some other way, and pass it with --uf2 FILE"
        if isinstance(reason, ssl.SSLCertVerificationError):
            cure = f"check this laptop's clock, and any proxy or wifi login; or {cure}"
        raise Failure(f"the download of CircuitPython failed ({reason}); {cure}") from error
    try:
        cache_image(laptop, model, image)
    except OSError as error:
        say(f"note: could not keep a copy in {laptop.cache()} ({error.strerror})")
    return image


def write_image(laptop: Laptop, drive: Drive, image: bytes) -> None:
    """The bootloader restarts at the last block, so its drive may vanish under the write."""
    try:
        with open(drive.place("circuitpython.uf2"), "wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        if not laptop.wait_for(lambda: not os.path.exists(drive.root / "INFO_UF2.TXT"), 3):
            raise Failure(
                f"cannot write to the bootloader ({error.strerror}); replug and try again"
            ) from error
