"""Where an evening is kept while the party runs, and for some hours after."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import filelock

from kortkamp_tools.party import private_file

LAPSE_S = 12 * 3600
_REFRESH_S = 60


class EveningFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._written: dict[str, Any] = {}
        self._written_at = 0.0

    def read(self) -> dict[str, Any] | None:
        """None if there is none to go on with. Raises ValueError if it is damaged."""
        if not self.path.exists() or _has_lapsed(self.path):
            return None
        return private_file.read(self.path)

    def write(self, evening: dict[str, Any]) -> None:
        """Its age is that of the file, so even a quiet evening is written now and then."""
        if evening == self._written and time.time() - self._written_at < _REFRESH_S:
            return
        try:
            private_file.write(self.path, evening)
        except OSError as error:
            self.trouble = f"cannot write {self.path}: {error.strerror}. If the party stops, it starts anew"
        else:
            self.trouble = ""
            self._written, self._written_at = evening, time.time()


def _has_lapsed(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > LAPSE_S


@contextmanager
def evening_for(folder: Path, port: int) -> Iterator[EveningFile]:
    """Each --http-port has its own. Two parties that ask for the same, as for any free one, get one each."""
    try:
        private_file.make_folder(folder)
        for path in filter(_has_lapsed, folder.glob("evening-*.json")):
            path.unlink()
        lock, path = _first_free(folder, port)
    except OSError:  # the first write says why
        lock, path = None, folder / f"evening-{port}-1.json"
    try:
        yield EveningFile(path)
    finally:
        if lock:
            lock.release()


def _first_free(folder: Path, port: int) -> tuple[filelock.BaseFileLock, Path]:
    for number in count(1):
        path = folder / f"evening-{port}-{number}.json"
        lock = filelock.FileLock(path.with_suffix(".lock"), timeout=0)
        with suppress(filelock.Timeout):
            lock.acquire()
            break
    return lock, path
