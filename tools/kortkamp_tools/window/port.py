"""A virtual board's cable, through a serial adapter."""

import errno
import os
import sys
from contextlib import suppress

import serial

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.uart import BUFFER_BYTES, BYTE_MS
from kortkamp_tools.sim.world import World

_BAUD = 115200
_RETRY_MS = 1000


def _cause(error: Exception) -> str:
    number = getattr(error, "errno", None)
    # Windows gives no number, only the text of the error behind it.
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return "there is no such port; `python -m serial.tools.list_ports` lists them"
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return "another program is using it"
    if number == errno.EACCES:
        return "permission denied; on Linux, join the group that owns it (often dialout) and log in again"
    return os.strerror(number) if number else "it is not a serial port"


class Port:
    """While the adapter is unplugged the board hears nothing, as with a pulled cable."""

    def __init__(self, device: str, world: World) -> None:
        self.device = device
        self._world = world
        (self._board,) = world.boards
        self._retry_at = 0.0
        try:
            self._serial: serial.Serial | None = self._open()
        except (OSError, ValueError) as error:
            raise Failure(f"cannot open {device}: {_cause(error)}") from error
        self._board.wire.deliver = self._send
        self._board.link_to_laptop()

    @property
    def present(self) -> bool:
        return self._serial is not None

    def _open(self) -> serial.Serial:
        port = serial.Serial(self.device, _BAUD, timeout=0, write_timeout=0.005, exclusive=True)
        # FTDI adapters otherwise hold bytes for 16 ms. Only Linux can ask, and only some adapters.
        with suppress(AttributeError, NotImplementedError, ValueError):
            port.set_low_latency_mode(True)
        return port

    def _send(self, start: float, data: bytes) -> None:
        # The simulated processor runs a little ahead of the world, and a frame must not leave early.
        self._world.after(start - self._world.now, lambda: self._write(data))

    def _write(self, data: bytes) -> None:
        try:
            if self._serial:
                self._serial.write(data)
        except serial.SerialTimeoutException:
            pass  # nobody is reading; the link repeats what matters
        except OSError:
            self._lose()

    def receive(self, time: float) -> None:
        """Hand the board what has arrived by `time`."""
        if not self._serial:
            self._retry(time)
            return
        try:
            data = self._serial.read(BUFFER_BYTES)
        except OSError:
            self._lose()
            return
        if data and self._board.wire.plugged:
            self._board.receive(time - len(data) * BYTE_MS, data)

    def _lose(self) -> None:
        self.close()
        print(f"kortkamp: {self.device} is gone; waiting for it to come back", file=sys.stderr)

    def _retry(self, time: float) -> None:
        if time >= self._retry_at:
            self._retry_at = time + _RETRY_MS
            with suppress(OSError):
                self._serial = self._open()
                print(f"kortkamp: {self.device} is back", file=sys.stderr)

    def close(self) -> None:
        if self._serial:
            with suppress(OSError):
                self._serial.close()
        self._serial = None
