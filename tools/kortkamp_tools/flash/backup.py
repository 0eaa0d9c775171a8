"""Copies of the owner's files, kept on the board itself. See docs/formats.md."""

import itertools
import json

from kortkamp_tools.errors import Failure
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.manifest import read_versioned

FOLDER = "kortkamp_backup"
FORMAT = 1
HEADER = f"{FOLDER}/backup.json"
FILES = f"{FOLDER}/files"  # what --restore puts back
KEPT = f"{FOLDER}/kept"  # every other version, in numbered folders


class Backup:
    """A copy is whole once it has its name, so the folders need no index that could go stale."""

    def __init__(self, drive: Drive) -> None:
        self._drive = drive
        self._has_header = bool(read_versioned(drive, HEADER, FORMAT))
        drive.files_under(FOLDER)  # refuses a link in here before anything is written

    def restorable(self) -> dict[str, bytes]:
        copies = self._drive.files_under(FILES)
        return {copy.removeprefix(f"{FILES}/"): self._drive.read(copy) or b"" for copy in copies}

    def kept(self) -> list[str]:
        return self._drive.files_under(KEPT)

    def save(self, path: str, data: bytes) -> None:
        """Make `data` the version of `path` that a restore puts back."""
        for other, older in self.restorable().items():
            if other.lower() == path.lower() and older == data:
                return
            if _collide(other, path):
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

    def put_back(self, path: str) -> None:
        """A move, which needs no room on the drive."""
        self._drive.rename(f"{FILES}/{path}", path)

    def drop_restorable(self) -> None:
        for copy in self._drive.files_under(FILES):
            self._drive.remove(copy)
        if self._drive.is_file(HEADER) and not self.kept():
            self._drive.remove(HEADER)
        self._drive.remove_empty_folders(FOLDER)

    def _copy(self, copy: str, data: bytes) -> None:
        if not self._has_header:
            self._drive.write(HEADER, json.dumps({"format": FORMAT}).encode() + b"\n")
            self._has_header = True
        self._drive.write(copy, data)
        if self._drive.read(copy) != data:
            raise Failure(f"{copy} did not read back as written; replug the board and flash again")


def _collide(path: str, other: str) -> bool:
    """Whether two files cannot both exist on a drive that ignores letter case."""
    path, other = path.lower() + "/", other.lower() + "/"
    return path.startswith(other) or other.startswith(path)
