"""The laptop's copy of the owner's files on a drive, and what a restore takes from it."""

import contextlib
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import archive, backup
from kortkamp_tools.flash.board_folder import MARK, BoardFolder
from kortkamp_tools.flash.drive import LOOSE_ENDS, Drive, is_link, is_litter
from kortkamp_tools.flash.manifest import MANIFEST, Manifest
from kortkamp_tools.flash.owner import Owner
from kortkamp_tools.flash.plan import MARKER, Plan, is_game
from kortkamp_tools.flash.settings import SETTINGS
from kortkamp_tools.flash.words import count, say, some

DRIVE = "drive.zip"
_RESTORED = "restored.txt"
_DISPLACED = f"{backup.FOLDER}/displaced"
_NOT_THE_OWNERS = {"boot_out.txt", MARK, MANIFEST, MARKER, backup.HEADER, *LOOSE_ENDS}
_SYSTEMS = re.compile(
    r"\.Trash.*|\.fseventsd|\.Spotlight-V100|\.TemporaryItems|\.metadata_never_index"
    r"|System Volume Information|\$RECYCLE\.BIN"
)


@dataclass(frozen=True)
class Copy:
    """One ZIP file. It is laid out as the drive is after a flash, without the game."""

    file: Path
    files: dict[str, bytes]

    @classmethod
    def read(cls, file: Path) -> "Copy":
        return cls(file, archive.unpack(file))

    @classmethod
    def newest(cls, folder: BoardFolder) -> "Copy | None":
        for file in folder.versions(DRIVE):
            try:
                return cls.read(file)
            except Failure as failure:
                say(f"note: {failure}")
        return None

    @property
    def replaced(self) -> dict[str, bytes]:
        return _below(backup.FILES, self.files)

    @property
    def bystanders(self) -> dict[str, bytes]:
        return _outside_backup(self.files)

    @property
    def everything(self) -> dict[str, bytes]:
        return backup.overlay(self.bystanders, self.replaced)

    def __str__(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.file.stat().st_mtime))
        return f"{self.file} of {when}, with {some(sorted(self.everything))}"


class LaptopBackup:
    """One drive, as it is found, beside what the laptop has of it. Only `store` and `close` write."""

    def __init__(self, found: BoardFolder, drive: Drive) -> None:
        self.folder = found.own()
        self._found, self._drive = found, drive
        self.last = Copy.newest(found) if found.is_own else None
        on_drive = backup.Backup(drive)
        on_laptop = self.last.replaced if self.last else {}
        self._on_drive = on_drive.restorable(spared=on_laptop)
        # A whole copy on the drive wins, as another laptop may have made it since.
        whole = {path: data for path, data in self._on_drive.items() if on_drive.vouches_for(data)}
        self.replaced = backup.overlay(backup.overlay(self._on_drive, on_laptop), whole)

    @property
    def mended(self) -> list[str]:
        """The backed-up files that are gone or damaged on the drive."""
        return [path for path, data in self.replaced.items() if self._on_drive.get(path) != data]

    def notes(self, was_interrupted: bool) -> list[str]:
        """What the laptop has and the drive has lost."""
        if self.last is None:
            return []
        notes = []
        if self.mended:
            notes.append(
                f"the drive's backup of {some(self.mended)} is gone or changed; the laptop's copy stands in"
            )
        # At other times, a file that differs is one that its owner has edited.
        lost = [
            path
            for path, data in self.last.bystanders.items()
            if (now := self._read(path)) is None or (was_interrupted and now != data and path != SETTINGS)
        ]
        if lost:
            notes.append(f"gone or changed since the last flash: {some(lost)}; {_bring_back(self.last)}")
        return notes

    def strays(self) -> list[Copy]:
        """Copies with this UID that hold something which this drive lacks, newest first."""
        folders = [folder for folder in self._found.others() if not folder.versions(_RESTORED)]
        copies = [
            copy
            for copy in filter(None, map(Copy.newest, folders))
            if any(
                data not in (self.replaced.get(path), self._read(path))
                for path, data in copy.everything.items()
            )
        ]
        return sorted(copies, key=lambda copy: copy.file.stat().st_mtime, reverse=True)

    def stray_notes(self) -> list[str]:
        return [
            f"a board with this UID once held {some(sorted(copy.everything))}; if it was this one, "
            + _bring_back(copy)
            for copy in self.strays()
        ]

    def choose_stray(self, owner: Owner) -> Copy | None:
        """For a drive with no mark, only its owner knows which copy is this board's."""
        strays = {} if self._found.is_own else {str(n): copy for n, copy in enumerate(self.strays(), 1)}
        if not strays:
            return None
        say("the drive does not say which copy is its own, and two boards can share a UID. The laptop has:")
        for number, copy in strays.items():
            say(f"{number}: {copy}")
        answer = owner.choose(
            "Which is this board's? Type its number, or just Enter for none:", [*strays, ""]
        )
        return strays.get(answer or "")

    def store(self, plan: Plan, game: dict[str, bytes]) -> Path | None:
        """Copy all of the owner's files, before the plan touches the drive."""
        found = owners_files(self._drive)
        replaced = backup.overlay(self.replaced, plan.save)
        files = {f"{backup.FILES}/{path}": data for path, data in replaced.items()}
        for path, data in found.items():
            if path in plan.save or files.get(path) == data or (is_game(path) and game.get(path) == data):
                continue
            is_displaced = path.startswith(f"{backup.FILES}/") or (path in plan.keep and path != SETTINGS)
            files[f"{_DISPLACED}/{path}" if is_displaced else path] = data
        return self.folder.add(DRIVE, archive.pack(files)) if any(files.values()) else None

    def close(self) -> None:
        """After a restore, so that these copies are offered to no board."""
        if self.folder.versions(DRIVE):
            self.folder.add(_RESTORED, b"These files were put back on the board.\n")

    def _read(self, path: str) -> bytes | None:
        with contextlib.suppress(OSError, Failure):
            return self._drive.read(path)
        return None


def owners_files(drive: Drive) -> dict[str, bytes]:
    """All on the drive but what flashing, CircuitPython and the laptop's system put there."""
    installed, files, size, unreadable = Manifest.read(drive), {}, 0, []
    paths = {SETTINGS}  # which may be waiting under its second name
    for folder, folders, names in os.walk(
        drive.root, onerror=lambda error: unreadable.append(error.filename)
    ):
        here = Path(folder)
        folders[:] = [name for name in folders if _is_wanted(here / name)]
        paths |= {
            (here / name).relative_to(drive.root).as_posix() for name in names if _is_wanted(here / name)
        }
        archive.check_size(len(paths), 0, drive.root)
    for path in sorted(paths - _NOT_THE_OWNERS):
        try:
            data = drive.read(path)
        except OSError:
            unreadable.append(path)
            continue
        if data is not None and not installed.owns(path, data):
            files[path] = data
            size += len(data)
            archive.check_size(len(files), size, drive.root)
    if unreadable:
        say(f"note: {count(len(unreadable))} cannot be read, and so not copied: {some(unreadable)}")
    return files


def _is_wanted(path: Path) -> bool:
    return not (is_litter(path.name) or _SYSTEMS.fullmatch(path.name) or is_link(path))


def _below(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    inside = {path[len(folder) + 1 :]: data for path, data in files.items() if path.startswith(f"{folder}/")}
    return _outside_backup(inside)


def _outside_backup(files: dict[str, bytes]) -> dict[str, bytes]:
    return {
        path: data
        for path, data in files.items()
        if path.split("/")[0].lower() != backup.FOLDER and path.lower() not in _NOT_THE_OWNERS
    }


def _bring_back(copy: Copy) -> str:
    return f'`kortkamp flash --restore --from "{copy.file}"` puts its files back'
