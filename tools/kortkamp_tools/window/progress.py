"""Keeps the virtual boards' settings and progress between runs: a file of each one's nvm."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import filelock

from kortkamp_tools.saves import Image, nvm_holding
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.flash_memory import RP_FLASH, SAMD51_FLASH
from kortkamp_tools.sim.handheld import Handheld

# A file can have been written by a virtual board of either kind.
_SIZES = (RP_FLASH.size, SAMD51_FLASH.size)


class Progress:
    """No trouble with a file stops the game, and no file is written over unless it was read."""

    def __init__(self, folder: Path, boards: Sequence[Handheld], stack: ExitStack) -> None:
        self.folder = folder
        self.trouble = ""  # the latest, as a key of the window's words
        self._boards = boards
        self._stored: dict[int, int] = {}  # per board that may be written, its count of writes then
        self._told: set[str] = set()
        self._mine = self._lock(stack)
        stack.callback(self.close)

    def _lock(self, stack: ExitStack) -> bool:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(self.folder / "play.lock", timeout=0))
        except filelock.Timeout:
            self._tell("not_kept", f"another window is using {self.folder}, so this one saves nothing")
        except OSError as error:
            self._tell("not_kept", f"cannot write in {self.folder}: {error.strerror}; nothing will be saved")
        return not self.trouble

    def _tell(self, trouble: str, message: str) -> None:
        self.trouble = trouble
        if message not in self._told:
            self._told.add(message)
            print(f"kortkamp: {message}", file=sys.stderr)

    def _path(self, index: int) -> Path:
        return self.folder / f"board-{index + 1}.nvm"

    def load(self, index: int) -> bytes:
        """What the board had saved. Empty if nothing."""
        path = self._path(index)
        data = b""
        try:
            if path.exists():
                with path.open("rb") as file:
                    data = file.read(max(_SIZES) + 1)
                found = Image(data[: max(_SIZES)].ljust(max(_SIZES), b"\xff")).contents
                if found.newer:
                    self._tell("not_kept", f"a newer Kortkamp wrote {path}; it is left as it is")
                    return b""
                if found.damage or found.foreign or not found.values or len(data) not in _SIZES:
                    self._set_aside(path)
                data = nvm_holding(found.values) if found.values else b""
        except OSError as error:
            self._tell("not_kept", f"cannot use {path}: {error.strerror}; it is left as it is")
            return b""
        if self._mine:
            # What could be read of a damaged file is written anew at once.
            self._stored[index] = -1 if data and not path.exists() else self._boards[index].nvm.writes
        return data

    def _set_aside(self, path: Path) -> None:
        if self._mine:
            names = (path.with_suffix(f".damaged-{number}") for number in count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            self._tell("damaged", f"{path} is damaged; it is kept as {aside.name}, and a new one is begun")

    def store(self) -> None:
        """Write the boards whose nvm has changed."""
        for index, writes in self._stored.items():
            nvm = self._boards[index].nvm
            if nvm.writes != writes:
                self._stored[index] = nvm.writes
                self._write(index)

    def _write(self, index: int) -> None:
        path = self._path(index)
        new = path.with_suffix(".new")
        try:
            with new.open("wb") as file:
                file.write(self._boards[index].nvm)
                file.flush()
                os.fsync(file.fileno())
            new.replace(path)
        except OSError as error:
            self._tell("not_kept", f"cannot write {path}: {error.strerror}; what it held is unchanged")

    def close(self) -> None:
        """A board saves only once it is idle, which the window does not wait for."""
        for index in self._stored:
            board = self._boards[index]
            if board.front.saved.changed:
                Cpu.running = board.cpu
                board.front.saved.write()
        if self.trouble == "not_kept":  # one more try for those that failed
            self._stored = {index: -1 for index in self._stored if self._boards[index].nvm.writes}
        self.store()
