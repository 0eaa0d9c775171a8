"""A board's REPL, reached through mpremote's transport."""

import ast
import contextlib
import io
import math
import re
import sys
import time
from collections.abc import Iterator
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.port_errors import explain_port_error

_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
SAFE_MODE = "press reset twice, slowly, for safe mode, where no program runs"
_POLL_S = 0.2
_LONGEST_LINE = 500
_TERMINAL_CODES = re.compile(r"\x1b\][^\x1b]*\x1b\\|\x1b\[[0-9;]*[A-Za-z]")


class NoRepl(Failure):
    """The port opened, but no Python prompt answered."""


class _TimedPort:
    """mpremote looks at the clock only when the port is quiet, which a chatty program never lets it be."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self.deadline = math.inf

    def read(self, size: int) -> bytes:
        if time.monotonic() > self.deadline:
            raise TransportError("no answer in time")
        return self._port.read(size)

    def __getattr__(self, name: str) -> object:
        return getattr(self._port, name)


class Console:
    def __init__(self, device: str, patience_s: float = 8) -> None:
        self.device = device
        self.held = False
        self._patience_s = patience_s
        self._half_line = b""
        try:
            self._transport = SerialTransport(device, timeout=_POLL_S)
        except TransportError as error:
            raise Failure(_why_closed(device)) from error
        self._serial = self._transport.serial
        self._serial.write_timeout = patience_s / 4
        self._transport.serial = self._timed = _TimedPort(self._serial)
        # In raw-paste mode, an exception crashes CircuitPython 10.0 on a SAMD51.
        self._transport.use_raw_paste = False

    def hold(self) -> None:
        """Stop the program and wait in a fresh raw REPL, where writes to the drive reload nothing."""
        deadline = time.monotonic() + self._patience_s
        self._half_line = b""
        with self._talking(_POLL_S):
            # Ctrl-C swallows a Ctrl-A that shares its USB packet, so the first try often fails.
            while not self._try_raw_repl():
                if time.monotonic() > deadline:
                    self._serial.reset_output_buffer()  # or closing the port would wait for it to be read
                    raise NoRepl(f"the program on {self.device} does not stop for Ctrl-C")
            self.held = True
            # mpremote's own soft reset waits for English words, which CircuitPython translates.
            self._serial.write(b"\x04")
            self._await(_RAW_BANNER)
            # Earlier tries may still be answered; read past them.
            self._serial.write(b"print(1234*2)\x04")
            self._await(b"2468\r\n\x04\x04")

    def run(self, code: str) -> Any:  # noqa: ANN401
        """Run `code` on the held board, and return the Python literal that it prints last."""
        self.start(code)
        return self.finish()

    def start(self, code: str) -> None:
        """The first half of `run`. Until `finish` or `hold`, the code has the port to itself."""
        with self._talking(self._patience_s):
            self._transport.exec_raw_no_follow(code)

    def type_line(self, line: str) -> None:
        with self._talking(_POLL_S):
            self._serial.write(line.encode() + b"\r")

    def finish(self) -> Any:  # noqa: ANN401
        with self._talking(self._patience_s):
            output, error = self._transport.follow(self._patience_s)
        if error:
            raise Failure(f"the board reported: {_lines(error)[-1]}")
        try:
            return ast.literal_eval(_lines(output)[-1])
        except (ValueError, SyntaxError, IndexError):
            raise Failure(f"unexpected answer on {self.device}: {output!r}; replug the board") from None

    def run_and_leave(self, code: str) -> None:
        """Start `code` that resets the board, so that no answer will come."""
        self.held = False
        with contextlib.suppress(Failure):
            self.start(code)

    def restart(self) -> None:
        """Leave the REPL and run code.py. The port stays open, so its first words are not missed."""
        self.held = False
        with self._talking(_POLL_S):
            self._transport.exit_raw_repl()
            self._await(b">>> ")
            self._serial.write(b"\x04")

    def printed_lines(self, timeout_s: float) -> Iterator[str]:
        """The lines that the board prints from now on, until the time is up."""
        deadline = time.monotonic() + timeout_s
        while time.monotonic() < deadline:
            with self._talking(_POLL_S):
                self._half_line += self._serial.read_until(b"\n", _LONGEST_LINE)
            if self._half_line.endswith(b"\n") or len(self._half_line) >= _LONGEST_LINE:
                line, self._half_line = self._half_line, b""
                yield from _lines(line)

    def close(self) -> None:
        """Let go of the port, and never leave the board waiting in the REPL."""
        if self.held:
            with contextlib.suppress(Failure):
                self.restart()
        with contextlib.suppress(OSError):  # the board may be gone
            self._serial.close()

    def _try_raw_repl(self) -> bool:
        try_s = self._patience_s / 16
        self._timed.deadline = time.monotonic() + try_s
        try:
            self._transport.enter_raw_repl(soft_reset=False, timeout_overall=try_s)
        except (TransportError, serial.SerialTimeoutException):
            return False
        return True

    def _await(self, ending: bytes) -> None:
        patience_s = self._patience_s
        self._timed.deadline = time.monotonic() + patience_s
        if not self._transport.read_until(1, ending, patience_s, timeout_overall=patience_s).endswith(ending):
            raise TransportError("no answer")

    @contextlib.contextmanager
    def _talking(self, read_timeout_s: float) -> Iterator[None]:
        self._timed.deadline = time.monotonic() + self._patience_s
        try:
            if self._serial.timeout != read_timeout_s:
                self._serial.timeout = read_timeout_s
            with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints raw bytes when it fails
                yield
        except (TransportError, OSError) as error:
            self.held = False
            raise Failure(
                f"lost contact on {self.device} ({error}); replug the board and try again"
            ) from error


def _lines(output: bytes) -> list[str]:
    text = _TERMINAL_CODES.sub("", output.decode(errors="replace"))
    lines = ("".join(filter(str.isprintable, line)).rstrip() for line in text.splitlines())
    return [line for line in lines if line]


def _why_closed(device: str) -> str:
    """mpremote hides why a port would not open, so ask again."""
    try:
        serial.Serial(device, 115200, exclusive=True).close()
    except OSError as error:
        return explain_port_error(device, error, sys.platform)
    return f"{device} was busy for a moment; try again"
