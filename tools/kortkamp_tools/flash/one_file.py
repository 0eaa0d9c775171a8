"""CircuitPython and a whole drive as one UF2 file, for a board's owner who has no Python."""

import tempfile
from pathlib import Path

from folder2uf2 import FatBuilder, Geometry, build_tree

from kortkamp import VERSION
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import MB
from kortkamp_tools.flash import uf2
from kortkamp_tools.flash.manifest import MANIFEST, Manifest, digest
from kortkamp_tools.flash.models import MODELS, Model
from kortkamp_tools.flash.settings import SETTINGS
from kortkamp_tools.flash.uf2 import DRIVE_START, NVM_START, PAGE, SECTOR

_FLASH_START = 0x10000000
_FAT_SECTOR = 512
_ERASED = b"\xff"
_WHY_NOT = {
    "SAMD51": "its bootloader cannot write the drive, which is on another chip",
    "RP2350": "only an RP2040's boot ROM is known to write one rightly",
}


def model_for(word: str) -> Model:
    models = [model for model in MODELS if model.answers_to(word)]
    for model in models:
        if model.chip == "RP2040":
            return model
    why = _WHY_NOT.get(models[0].chip)
    raise Failure(
        f"there is no one-file image for the {word}: {why}. Use `kortkamp flash`, or build a folder"
    )


def combine(stock: bytes, model: Model, files: dict[str, bytes]) -> bytes:
    """`stock` has passed `uf2.check_image`. The saved data, between it and the drive, is not touched."""
    pieces = uf2.pages_of(stock)
    if min(pieces) < _FLASH_START or max(at + len(piece) for at, piece in pieces.items()) > NVM_START:
        raise Failure(
            "this CircuitPython does not lie below the usual place of the drive; use `kortkamp flash`"
        )
    listed = Manifest(VERSION, {path: [digest(data)] for path, data in files.items()}, model.build)
    size = _FLASH_START + model.flash_mb * MB - DRIVE_START
    pieces[DRIVE_START] = _volume(files | {MANIFEST: listed.encode(), SETTINGS: b""}, size)
    return uf2.from_pages(_whole_sectors(pieces), model.uf2_family)


def is_ours(image: bytes) -> bool:
    """Whether `combine` made this image, so that nothing is lost if it is made again."""
    return uf2.holds_drive(image) and b"kortkamp" in b"".join(uf2.pages_of(image).values())


def _volume(files: dict[str, bytes], size: int) -> bytes:
    """A FAT volume as far as its last file. What the flash holds beyond that is free space."""
    with tempfile.TemporaryDirectory() as folder:
        for path, data in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(data)
        builder = FatBuilder(Geometry(size // _FAT_SECTOR), "CIRCUITPY")
        try:
            builder.layout(build_tree(folder))
        except ValueError as error:
            raise Failure(f"the game does not fit the board's drive of {size >> 10} KB") from error
    return bytes(builder.image[: builder.used_bytes()])


def _whole_sectors(pieces: dict[int, bytes]) -> dict[int, bytes]:
    """The boot ROM erases once for every 16 blocks, so each sector must have all 16 (erratum RP2040-E14)."""
    flash = bytearray(
        _ERASED * (max(at + len(piece) for at, piece in pieces.items()) - _FLASH_START + SECTOR)
    )
    sectors: set[int] = set()
    for address, piece in pieces.items():
        start = address - _FLASH_START
        flash[start : start + len(piece)] = piece
        sectors.update(range(start - start % SECTOR, start + len(piece), SECTOR))
    return {
        _FLASH_START + at: bytes(flash[at : at + PAGE])
        for sector in sectors
        for at in range(sector, sector + SECTOR, PAGE)
    }
