"""Everything outside this process that flashing uses, in one object that tests replace."""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import filelock
import platformdirs
import psutil
from serial.tools import list_ports

from kortkamp_tools.common.data_folder import data_folder
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.drive import Drive

T = TypeVar("T")
_POLL_S = 0.5
# Boards are FAT drives. Looking into anything else could wake a disk or hang on a network share.
_FAT = ("vfat", "msdos", "fat", "lifs")


@dataclass(frozen=True)
class Port:
    device: str
    usb_id: tuple[int, int] | None = None
    uid: str = ""  # the USB serial number


class Laptop:
    download_site = "https://downloads.circuitpython.org"
    start_timeout_s = 30.0
    turn_timeout_s = 600.0

    def ports(self) -> list[Port]:
        # By interface, since a board with a second port has its console on the first.
        found = sorted(list_ports.comports(), key=lambda port: (port.location or "", port.device))
        return [
            Port(port.device, (port.vid, port.pid), (port.serial_number or "").upper())
            for port in found
            if port.vid is not None and port.pid is not None
        ]

    def drives(self) -> list[Drive]:
        return [
            self.drive(Path(mount.mountpoint), bool({"ro", "readonly"} & set(mount.opts.split(","))))
            for mount in psutil.disk_partitions(all=True)
            if mount.fstype.lower().startswith(_FAT)
        ]

    def drive(self, root: Path, mounted_read_only: bool = False) -> Drive:
        return Drive(root, mounted_read_only)

    def console(self, device: str) -> Console:
        return Console(device)

    def cache(self) -> Path:
        return platformdirs.user_cache_path("kortkamp", appauthor=False)

    def copies(self) -> Path:
        return data_folder() / "boards"

    def lock_file(self) -> Path:
        user = os.getuid() if sys.platform != "win32" else ""  # Windows gives each user a temporary folder
        return Path(tempfile.gettempdir(), f"kortkamp-boards{user}.lock")

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """One command at a time works on the boards. The system frees the lock if that command dies."""
        lock = filelock.FileLock(self.lock_file())
        other = "another `kortkamp flash` or `doctor` is at work on the boards"
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            print(f"{other}; waiting for it", flush=True)
            try:
                lock.acquire(timeout=self.turn_timeout_s)
            except filelock.Timeout:
                raise Failure(f"{other} still; answer or stop it, and try again") from None
        try:
            yield
        finally:
            lock.release()

    def ask(self, question: str) -> str | None:
        """The user's answer, or None when nobody is at the keyboard."""
        if sys.stdin is None or not sys.stdin.isatty():
            return None
        try:
            return input(question)
        except EOFError:
            return None

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def wait_for(self, look: Callable[[], T], timeout_s: float) -> T:
        """Call `look` until it finds something or the time is up, and return its last answer."""
        found = look()
        while not found and timeout_s > 0:
            self.sleep(_POLL_S)
            timeout_s -= _POLL_S
            found = look()
        return found
