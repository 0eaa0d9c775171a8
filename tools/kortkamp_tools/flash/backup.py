"""Copies of the owner's files, kept on the board itself. See docs/formats.md."""

import contextlib
import itertools
import json
from collections.abc import Collection

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.manifest import digest, read_versioned

FOLDER = "kortkamp_backup"
FORMAT = 1
HEADER = f"{FOLDER}/backup.json"
FILES = f"{FOLDER}/files"  # what --restore puts back
KEPT = f"{FOLDER}/kept"  # every other version, in numbered folders


class Backup:
    """A copy gets its name only once it is whole, so the folders need no index that could go stale."""

    def __init__(self, drive: Drive) -> None:
        self._drive = drive
        header = read_versioned(drive, HEADER, FORMAT)
        self._has_header = bool(header)
        self._digests = header["saved"] if isinstance(header.get("saved"), list) else []
        drive.files_under(FOLDER)  # refuses a link in here before anything is written

    def paths(self) -> list[str]:
        return [copy.removeprefix(f"{FILES}/") for copy in self._drive.files_under(FILES)]

    def restorable(self, spared: Collection[str] = ()) -> dict[str, bytes]:
        """A copy that cannot be read is an error, unless the laptop has it: those are `spared`."""
        copies = {}
        for path in self.paths():
            try:
                copies[path] = self._drive.read(f"{FILES}/{path}") or b""
            except OSError:
                if path not in spared:
                    raise
        return copies

    def holds(self, path: str, data: bytes) -> bool:
        with contextlib.suppress(OSError):
            return self._drive.read(f"{FILES}/{path}") == data
        return False

    def vouches_for(self, data: bytes) -> bool:
        """Whether a flash saved just these bytes, so that they are not damaged."""
        return digest(data) in self._digests

    def kept(self) -> list[str]:
        return self._drive.files_under(KEPT)

    def save(self, path: str, data: bytes) -> None:
        """Make `data` the version of `path` that a restore puts back."""
        if not self.vouches_for(data):
            self._digests.append(digest(data))
            self._write_header()
        for other in [other for other in self.paths() if _collide(other, path)]:
            older = self._drive.read(f"{FILES}/{other}") or b""
            if other.lower() == path.lower() and older == data:
                return
            self.keep(other, older)
            self._drive.remove(f"{FILES}/{other}")
        self._drive.remove_empty_folders(f"{FILES}/{path}")
        self._copy(f"{FILES}/{path}", data)

    def keep(self, path: str, data: bytes) -> None:
        """Store a version that a restore leaves where it is."""
        for number in itertools.count(1):
            copy = f"{KEPT}/{number}/{path}"
            if self._drive.read(copy) == data:
                return
            if not any(_collide(copy, other) for other in self.kept()):
                self._drive.remove_empty_folders(copy)
                self._copy(copy, data)
                return

    def put_back(self, path: str, data: bytes) -> None:
        """A move, which needs no room on the drive, unless only the laptop has these bytes."""
        if self.holds(path, data):
            self._drive.rename(f"{FILES}/{path}", path)
        else:
            self._drive.write(path, data)

    def drop_restorable(self) -> None:
        for copy in self._drive.files_under(FILES):
            self._drive.remove(copy)
        if self._drive.is_file(HEADER) and not self.kept():
            self._drive.remove(HEADER)
        self._drive.remove_empty_folders(FOLDER)

    def _write_header(self) -> None:
        self._drive.write(HEADER, json.dumps({"format": FORMAT, "saved": self._digests}).encode() + b"\n")
        self._has_header = True

    def _copy(self, copy: str, data: bytes) -> None:
        if not self._has_header:
            self._write_header()
        self._drive.write(copy, data)
        if self._drive.read(copy) != data:
            raise Failure(f"{copy} did not read back as written; replug the board and flash again")


def overlay(older: dict[str, bytes], newer: dict[str, bytes]) -> dict[str, bytes]:
    """The newer files, and the older ones that can be on a drive with them."""
    fitting = {path: data for path, data in older.items() if not any(_collide(path, one) for one in newer)}
    return fitting | newer


def _collide(path: str, other: str) -> bool:
    """Whether two files cannot both exist on a drive that ignores letter case."""
    path, other = path.lower() + "/", other.lower() + "/"
    return path.startswith(other) or other.startswith(path)
