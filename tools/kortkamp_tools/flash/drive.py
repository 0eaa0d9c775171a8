"""A mounted drive. Every change to a board's files goes through the few methods here."""

import contextlib
import errno
import os
import shutil
import stat
import sys
from pathlib import Path

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import MB, read_limited

PARTIAL = "kortkamp.partial"
# FAT drops a file before its replacement has the name. These two cannot be made again, so
# their replacement waits under a second name, by which it can be found after a cable pull.
_SPARES = {"kortkamp.json": "kortkamp.new.json", "settings.toml": "kortkamp.new.toml"}
LOOSE_ENDS = (PARTIAL, *_SPARES.values())
LARGEST_FILE = 16 * MB  # more than any board's flash
_LARGEST_SETTINGS = 64 << 10  # a board reads the whole file into its heap
READ_ONLY = (
    "the drive is read-only; unplug the board and plug it in again. If that does not help, "
    "a boot.py that calls storage.remount() has locked it: press reset twice, slowly, for safe mode, "
    "and delete that line"
)


def is_litter(name: str) -> bool:
    """What macOS leaves beside the files that it touches."""
    return name.startswith("._") or name == ".DS_Store"


def is_link(path: Path) -> bool:
    """Whether this is a symbolic link, or a junction on Windows."""
    try:
        os.readlink(path)
    except (OSError, ValueError):
        return False
    return True


class Drive:
    """Files by their posix path below `root`."""

    def __init__(self, root: Path, mounted_read_only: bool = False) -> None:
        self.root = root
        self._mounted_read_only = mounted_read_only

    def place(self, path: str) -> Path:
        """Where a file is. A board's drive has no links, but a folder given with --drive can."""
        here = self.root
        for part in path.split("/"):
            here /= part
            if is_link(here):
                raise Failure(
                    f"{here} is a link, which could lead outside the drive; replace it with what it points to"
                )
        return here

    def read(self, path: str) -> bytes | None:
        is_settings = path == "settings.toml"
        limit = (_LARGEST_SETTINGS, "settings") if is_settings else (LARGEST_FILE, "a file on a board")
        for name in (path, _SPARES.get(path)):
            if name and self.is_file(name):
                return read_limited(self.root / name, *limit)
        return None

    def is_file(self, path: str) -> bool:
        return self.place(path).is_file()

    def is_folder(self, path: str) -> bool:
        return self.place(path).is_dir()

    def files_under(self, folder: str) -> list[str]:
        if not self.is_folder(folder):
            return []
        found = (one for one in self.place(folder).rglob("*") if not is_litter(one.name))
        return sorted(filter(self.is_file, (one.relative_to(self.root).as_posix() for one in found)))

    def is_read_only(self) -> bool:
        if self._mounted_read_only or not os.access(self.root, os.W_OK):
            return True
        # Windows sets the read-only bit on folders that it merely decorates.
        return sys.platform != "win32" and not self.root.stat().st_mode & 0o222

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.root).free

    def cluster_bytes(self) -> int:
        if sys.platform == "win32":
            return 4096 if shutil.disk_usage(self.root).total > 2 << 20 else 1024  # on the safe side
        return os.statvfs(self.root).f_frsize

    def write(self, path: str, data: bytes) -> None:
        """Give a file its name only once it is whole, so that half a code.py can never run."""
        self.write_in_place(PARTIAL, data)
        if spare := _SPARES.get(path):
            self.rename(PARTIAL, spare)
        self.rename(spare or PARTIAL, path)

    def has_loose_ends(self) -> bool:
        return any([self.is_file(path) for path in LOOSE_ENDS])

    def tie_loose_ends(self) -> None:
        """Finish or drop the write that a cable pull cut off."""
        if self.is_file(PARTIAL):
            self.remove(PARTIAL)
        for path, spare in _SPARES.items():
            if self.is_file(spare) and self.is_file(path):
                self.remove(spare)
            elif self.is_file(spare):
                self.rename(spare, path)

    def write_in_place(self, path: str, data: bytes) -> None:
        try:
            with open(self.place(path), "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            if error.errno in (errno.EROFS, errno.EACCES):
                raise Failure(READ_ONLY) from error
            raise
        self._settle(self.root / path)

    def rename(self, path: str, new_path: str) -> None:
        target = self.place(new_path)
        target.parent.mkdir(parents=True, exist_ok=True)
        _unlock(target)
        os.replace(self.place(path), target)
        self._settle(target)

    def remove(self, path: str) -> None:
        file = self.place(path)
        _unlock(file)
        file.unlink(missing_ok=True)
        self._settle(file)

    def remove_empty_folders(self, folder: str) -> None:
        """Remove `folder` and those inside it, as far as they hold no files."""
        for name, _, files in os.walk(self.place(folder), topdown=False):
            here = Path(name)
            for file in filter(is_litter, files):
                (here / file).unlink(missing_ok=True)
            if not any(here.iterdir()):
                here.rmdir()
                self._settle(here)

    def _settle(self, changed: Path) -> None:
        """Drop macOS's companion file, and push the folder's entry out to the board."""
        changed.with_name(f"._{changed.name}").unlink(missing_ok=True)
        sync_folder(changed.parent)


def sync_folder(path: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not cache it
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _unlock(file: Path) -> None:
    """Windows will neither replace nor remove a file that is marked read-only."""
    if file.is_file() and not os.access(file, os.W_OK):
        file.chmod(file.stat().st_mode | stat.S_IWUSR)
