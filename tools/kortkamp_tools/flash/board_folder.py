"""A board's folder on the laptop. See docs/formats.md."""

import contextlib
import os
import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.drive import Drive, sync_folder
from kortkamp_tools.flash.laptop import Laptop

MARK = "kortkamp.id"
_UNMARKED = "unmarked"


@dataclass(frozen=True)
class BoardFolder:
    """Cheap boards can share a UID, so a random mark on the drive tells which folder is whose.

    Nothing in a folder is ever replaced: each `add` is a new numbered version.
    """

    path: Path

    @classmethod
    def find(cls, laptop: Laptop, uid: str, drive: Drive | None = None) -> "BoardFolder":
        """With no mark to go by, this is a folder that all boards with this UID share. Writes nothing."""
        mark = re.fullmatch(rb"([0-9a-f]{8})\s*", (drive.read(MARK) if drive else None) or b"")
        name = re.sub(r"[^0-9A-F]", "", uid.upper())[:64] or "unknown"
        return cls(laptop.copies() / name / (mark[1].decode() if mark else _UNMARKED))

    @property
    def is_own(self) -> bool:
        """Whether what it holds may go on the board unasked."""
        return self.path.name != _UNMARKED

    @property
    def mark(self) -> bytes:
        """What `MARK` must hold for the board to be known again."""
        return f"{self.path.name}\n".encode()

    def own(self) -> "BoardFolder":
        """This folder if it is the board's own, or else a new one."""
        return self if self.is_own else BoardFolder(self.path.with_name(secrets.token_hex(4)))

    def others(self) -> list["BoardFolder"]:
        """The rest with this UID: this board's from before it lost its mark, or another board's."""
        return [BoardFolder(path) for path in sorted(self.path.parent.glob("*/")) if path != self.path]

    def versions(self, name: str) -> list[Path]:
        """The files that `add` made for this name, newest first."""
        return [file for _, file in self._numbered(name)]

    def add(self, name: str, data: bytes) -> Path:
        """Store `drive.zip` as `drive-N.zip`, unless the newest is the same. It is on disk on return."""
        try:
            number, file = next(iter(self._numbered(name)), (0, None))
            with contextlib.suppress(OSError):
                if file and file.stat().st_size == len(data) and file.read_bytes() == data:
                    return file
            file = self.path / Path(name).with_stem(f"{Path(name).stem}-{number + 1}")
            _write(file, data)
        except OSError as error:
            raise Failure(
                f"cannot keep a copy in {self.path} ({error.strerror}); make room there, or make it writable"
            ) from error
        return file

    def _numbered(self, name: str) -> list[tuple[int, Path]]:
        shape = re.compile(rf"{re.escape(Path(name).stem)}-([0-9]+){re.escape(Path(name).suffix)}")
        found = [(shape.fullmatch(file.name), file) for file in self.path.glob("*")]
        return sorted(((int(match[1]), file) for match, file in found if match), reverse=True)


def _write(file: Path, data: bytes) -> None:
    new_folders = [folder for folder in file.parents if not folder.exists()]
    file.parent.parent.mkdir(parents=True, exist_ok=True)
    file.parent.mkdir(mode=0o700, exist_ok=True)  # a board's files often hold a wifi password
    partial = file.with_name("partial")
    try:
        with partial.open("wb") as opened:
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    for entry in (file, *new_folders):
        sync_folder(entry.parent)
