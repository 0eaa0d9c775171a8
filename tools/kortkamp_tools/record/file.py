"""A match record on the laptop's disk, which grows as the rounds are played."""

import json
import os
import sys
from binascii import crc32
from pathlib import Path

from kortkamp_tools.record import writer


class RecordFile:
    """What is on the disk is never written again, so a write that fails can only cut the record short.

    All of it is also kept here, and the next `save` makes up for one that failed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""  # why the last write failed
        self._data = bytearray()
        self._written = 0  # bytes of it that are known to be on the disk
        self._time = 0
        self._summed = (0, 0)  # a size, and the checksum so far
        self._replaces = path.is_file() and path.stat().st_size > 0
        self._is_stream = path.exists() and not path.is_file()  # such as /dev/stdout

    @property
    def size(self) -> int:
        return len(self._data)

    @property
    def written(self) -> int:
        return self._written

    def part(self, start: int) -> bytes:
        return bytes(self._data[start:])

    def checksum(self, size: int) -> int:
        """Of its start. A size that has been asked about must not be taken back."""
        if size < self._summed[0]:
            self._summed = (0, 0)
        self._summed = (size, crc32(self._data[self._summed[0] : size], self._summed[1]))
        return self._summed[1]

    def go_on_from(self, written: bytes, unwritten: bytes) -> None:
        """The file begins with `written`. What it has after that is replaced at the next `save`."""
        self._data = bytearray(written + unwritten)
        self._written = len(written)
        self._replaces = False
        if self._data:
            self._time = json.loads(self._data[self._data.rfind(b"\n", 0, -1) + 1 :])["t"]

    def add(self, line: "writer.Line") -> None:
        self._data += _encoded(line)
        self._time = line["t"]

    def take_back(self, size: int) -> None:
        """Forget the lines that were added since it had this size."""
        del self._data[size:]
        self._written = min(self._written, size)

    def save(self) -> bool:
        """Between rounds. A stream cannot take its `end` back, and so waits for `close`."""
        return self._is_stream or self._try()

    def save_or_tell(self) -> None:
        """For people at play, whom a full disk should not stop."""
        before = self.trouble
        if self.save() and before:
            _say(f"{self.path} is whole again")
        elif self.trouble != before:
            _say(f"{self.trouble}. The game goes on, and this is tried again after every round")

    def close(self) -> bool:
        """False if something is missing from the file."""
        if not self._data:
            _say(f"no match began, so {self.path} was not written")
        elif not self._try():
            left = "It is as it was" if self._replaces else "`replay` shows as much as was written"
            _say(f"{self.trouble}. {left}")
        return not self.trouble

    def _try(self) -> bool:
        if not self._data:
            return True
        end = _encoded({"event": writer.END, "t": self._time})
        try:
            if self._is_stream:
                self.path.write_bytes(self._data + end)
            elif self._replaces:
                self._replace(end)
            else:
                self._append(end)
        except OSError as error:
            self.trouble = f"cannot write {self.path}: {error.strerror}"
        else:
            self.trouble = ""
            self._written = self.size
        return not self.trouble

    def _append(self, end: bytes) -> None:
        with self.path.open("ab") as file:
            self._written = min(self._written, file.tell())  # it may have been deleted meanwhile
            file.truncate(self._written)
            file.write(self._data[self._written :] + end)

    def _replace(self, end: bytes) -> None:
        """An earlier file of this name stays until the new one is whole."""
        path = self.path.resolve()
        new = path.with_name(f".kortkamp-{os.getpid()}.new")
        try:
            new.write_bytes(self._data + end)
            new.replace(path)
        finally:
            new.unlink(missing_ok=True)
        self._replaces = False


def _encoded(line: "writer.Line") -> bytes:
    return (writer.encode(line) + "\n").encode()


def _say(text: str) -> None:
    print(f"kortkamp: {text}", file=sys.stderr, flush=True)
