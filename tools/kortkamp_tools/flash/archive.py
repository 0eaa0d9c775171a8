"""A board's files as one ZIP file, which holds any name and shows when it is damaged."""

import io
import re
import urllib.parse
import zipfile
import zlib
from pathlib import Path

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import MB, TooLarge
from kortkamp_tools.flash.manifest import stays_on_drive

LARGEST_BYTES = 32 * MB  # twice any board's flash
MOST_FILES = 10_000
# What some system would not unpack, or would unpack elsewhere; and a % that looks like our own.
_ODD = re.compile(r'[\x00-\x1f\x7f-\x9f\\:*?"<>|\udc80-\udcff]|[. ](?=/|\Z)|%(?=[0-9A-Fa-f]{2})')


def check_size(files: int, size: int, where: object) -> None:
    if files > MOST_FILES or size > LARGEST_BYTES:
        limit = f"{LARGEST_BYTES // MB} MB or {MOST_FILES:,} files"
        raise TooLarge(f"{where} is larger than {limit}, the limit for a copy of a board's files")


def pack(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            name = _ODD.sub(_escaped, path)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(file: Path) -> dict[str, bytes]:
    """The files that have a name which a drive can hold."""
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            check_size(len(entries), sum(entry.file_size for entry in entries), file)
            named = {urllib.parse.unquote(one.filename, errors="surrogateescape"): one for one in entries}
            return {path: archive.read(entry) for path, entry in named.items() if stays_on_drive(path)}
    except OSError as error:
        raise Failure(f"cannot read {file} ({error.strerror})") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Failure(f"{file} is damaged, or is not a ZIP file") from error


def _escaped(odd: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in odd[0].encode(errors="surrogateescape"))
