"""Keeps the virtual boards' settings and progress between runs: a file for each, laid out as its nvm."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import filelock

from kortkamp_tools.saves import Image, nvm_holding, with_changes
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.flash_memory import RP_FLASH
from kortkamp_tools.sim.handheld import Handheld

_LOCK_S = 2


class _Newer(Exception):
    pass


class Progress:
    """No trouble with a file stops the game, and no file is written over unless it was read.

    Several windows can be open, so each adds its own changes to what the file holds by then.
    """

    def __init__(self, folder: Path, boards: Sequence[Handheld], stack: ExitStack) -> None:
        self.folder = folder
        self.trouble = ""  # the latest, as a key of the window's words
        self._boards = boards
        self._lock = filelock.FileLock(folder / "play.lock", timeout=_LOCK_S)
        # Per board that may be written: its values when the file last took them, and its count of writes.
        self._stored: dict[int, dict[str, int]] = {}
        self._writes: dict[int, int] = {}
        self._told: set[str] = set()
        stack.callback(self.close)

    def _tell(self, trouble: str, message: str) -> None:
        self.trouble = trouble
        if message not in self._told:
            self._told.add(message)
            print(f"kortkamp: {message}", file=sys.stderr)

    def _path(self, index: int) -> Path:
        return self.folder / f"board-{index + 1}.nvm"

    @contextmanager
    def _using(self, path: Path, verb: str) -> Iterator[None]:
        try:
            yield
        except _Newer:
            self._tell("not_kept", f"a newer Kortkamp wrote {path}; it is left as it is")
        except filelock.Timeout:
            self._tell("not_kept", f"another window keeps {self.folder} locked; {path.name} is left as it is")
        except OSError as error:
            self._tell("not_kept", f"cannot {verb} {path}: {error.strerror}; it is left as it is")

    def load(self, index: int) -> bytes:
        """What the board had saved. Empty if nothing."""
        path = self._path(index)
        values: dict[str, int] = {}
        with self._using(path, "use"):
            values, sound = _read(path)
            self._stored[index] = values
            self._writes[index] = self._boards[index].nvm.writes
            if not sound:
                self._write(index, values)
        return nvm_holding(values) if values else b""

    def store(self) -> None:
        """Write the boards whose nvm has changed."""
        for index, writes in self._writes.items():
            nvm = self._boards[index].nvm
            if nvm.writes != writes:
                self._writes[index] = nvm.writes
                self._write(index, Image(bytes(nvm)).contents.values)

    def _write(self, index: int, values: dict[str, int]) -> None:
        path = self._path(index)
        new = path.with_suffix(".new")
        with self._using(path, "write"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._lock:
                stored, sound = _read(path)
                merged = with_changes(stored or self._stored[index], self._stored[index], values)
                with new.open("wb") as file:
                    file.write(nvm_holding(merged).ljust(RP_FLASH.size, b"\xff"))
                    file.flush()
                    os.fsync(file.fileno())
                if not sound:
                    self._set_aside(path)
                new.replace(path)
            self._stored[index] = values

    def _set_aside(self, path: Path) -> None:
        names = (path.with_suffix(f".damaged-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        self._tell("damaged", f"{path} is damaged; it is kept as {aside.name}, and a new one is begun")

    def close(self) -> None:
        """A board saves only once it is idle, which the window does not wait for."""
        for index in self._writes:
            board = self._boards[index]
            Cpu.running = board.cpu
            board.front.saved.write()
            if self.trouble == "not_kept" and board.nvm.writes:  # one more try
                self._writes[index] = -1
        self.store()


def _read(path: Path) -> tuple[dict[str, int], bool]:
    """What can be read of it, and whether that is all."""
    if not path.exists():
        return {}, True
    with path.open("rb") as file:
        data = file.read(RP_FLASH.size + 1)
    found = Image(data[: RP_FLASH.size].ljust(RP_FLASH.size, b"\xff")).contents
    if found.newer:
        raise _Newer
    return found.values, len(data) == RP_FLASH.size and not (found.damage or found.foreign)
