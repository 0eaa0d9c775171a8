"""The boards on the laptop's USB sockets. docs/link.md describes what passes between them and us."""

import contextlib
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from kortkamp.link.ring import PROTOCOL
from kortkamp.link.usb import KNOCK, OFFER
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.port_errors import explain_port_error

_TITLES = {target.usb_id: target.title for board in BOARDS.values() for target in board.targets}
_OWN_OFFER = OFFER % PROTOCOL
_ANY_OFFER = OFFER.partition(b"%")[0]
_FRAME_MARK, _FRAME_MIRROR = 0xC0, 0x7F
_MOST_BYTES = 4096  # kept in each direction
_KNOCK_S = 0.2
# A board that has stopped reading is sent no more, since a full buffer would keep a later Ctrl-C out.
_QUIET_S = 0.5
_SILENT_S = 3.0  # long enough for the game to start
_SCAN_S = 1.0
# In scans. A port that is not playing is left alone this long, and opening it again asks for an offer.
_REST_SCANS = 2
_REFLASH = "end the party and run `kortkamp flash`"
_SILENT = f"it is starting, or runs another program or an older Kortkamp. Press its reset, or {_REFLASH}"
_OTHER_RELEASE = f"it has another release of Kortkamp; {_REFLASH}"


class Port(Protocol):
    """Neither call blocks. Both raise OSError once the board is gone."""

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> int: ...


class UsbLink:
    """One board, for as long as its port stays open. `clock` is in seconds."""

    def __init__(self, key: str, title: str, port: Port, clock: Callable[[], float] = time.monotonic) -> None:
        self.key = key
        self.title = title
        self.playing = False
        self.ended = False
        self.why = ""  # it ended, if the host should know
        self._port = port
        self._in_use = threading.RLock()
        self._clock = clock
        self._offered = False  # and the board has printed nothing since, so it still runs the game
        self._heard_at = clock()
        self._knocked_at = -math.inf
        self._unsorted = bytearray()
        self._frames = bytearray()
        self._unsent = bytearray()

    def read(self) -> bytes:
        """The whole frames that the board has sent since the last call."""
        self.exchange()
        frames = bytes(self._frames)
        self._frames.clear()
        return frames

    def write(self, data: bytes) -> None:
        """As on a cable, what the board cannot take is lost."""
        if self.playing and self._is_listening() and len(self._unsent) + 2 * len(data) <= _MOST_BYTES:
            self._unsent += data.hex().encode()
            self.exchange()

    def exchange(self) -> None:
        """Keeps the board on the laptop, if called at least every 0.2 s."""
        with self._in_use:
            if self.ended:
                return
            try:
                self._exchange(self._clock())
            except OSError:
                self.end()

    def end(self, why: str = "") -> None:
        """Any thread may call this, and then close the port."""
        with self._in_use:
            self.why = why
            self.playing = self._offered = False
            self.ended = True

    def _exchange(self, now: float) -> None:
        self._unsorted += self._port.read()
        self._sort(now)
        if self._is_listening():
            if now - self._knocked_at >= _KNOCK_S and not self._unsent:
                self._knocked_at = now
                self._unsent += KNOCK
            if self._unsent:
                del self._unsent[: self._port.write(bytes(self._unsent))]
        elif now - self._heard_at > _SILENT_S:
            self.end(self.why or _SILENT)

    def _is_listening(self) -> bool:
        return self._offered and self._clock() - self._heard_at < _QUIET_S

    def _sort(self, now: float) -> None:
        """Tells frames and offers from all else that a console carries."""
        data = self._unsorted
        while len(data) >= 2:
            if self._offered and data[0] > _FRAME_MARK and data[0] ^ data[1] == _FRAME_MIRROR:
                size = data[0] - _FRAME_MARK + 2
                if len(data) < size:
                    return
                if len(self._frames) + size <= _MOST_BYTES:
                    self._frames += data[:size]
                self.playing, self._heard_at = True, now
            elif _ANY_OFFER.startswith(data[: len(_ANY_OFFER)]):
                size = len(_OWN_OFFER)
                if len(data) < size:
                    return
                self._begin_again(offered=data[:size] == _OWN_OFFER)
                if self._offered:
                    self._heard_at = now
                else:
                    self.why = _OTHER_RELEASE
            else:
                self._begin_again(offered=False)
                escape = data.find(_ANY_OFFER[0], 1)
                size = escape if escape > 0 else len(data)
            del data[:size]

    def _begin_again(self, offered: bool) -> None:
        self._offered = offered
        self.playing = False
        self._unsent.clear()


class _SerialPort:
    def __init__(self, device: str) -> None:
        self._serial = serial.Serial(device, 115200, timeout=0, write_timeout=0, exclusive=True)

    def read(self) -> bytes:
        return self._serial.read(_MOST_BYTES)

    def write(self, data: bytes) -> int:
        if sys.platform == "win32":  # where pyserial can have only one write under way
            return 0 if self._serial.out_waiting else self._serial.write(data) or 0
        try:
            return os.write(self._serial.fileno(), data)  # pyserial would spin while the port is full
        except BlockingIOError:
            return 0

    def close(self) -> None:
        with contextlib.suppress(Exception):  # termios.error, if the board is gone
            self._serial.reset_output_buffer()  # or closing would wait for the board to read it
        with contextlib.suppress(OSError):
            self._serial.close()


@dataclass
class _Attached:
    key: str
    title: str
    port: _SerialPort | None = None
    link: UsbLink | None = None
    why: str = ""
    rest: int = 0


class UsbBoards:
    """Listing, opening and closing ports can all be slow, so a thread does that. Use the rest from one."""

    def __init__(
        self,
        list_ports: Callable[[], Iterable[ListPortInfo]] = comports,
        clock: Callable[[], float] = time.monotonic,
        scan_s: float = _SCAN_S,
    ) -> None:
        self._list_ports = list_ports
        self._clock = clock
        self._scan_s = scan_s
        self._attached: dict[tuple[str, str], _Attached] = {}  # replaced whole, by device and serial number
        self._ranks: dict[str, int] = {}
        self._trouble = ""
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_looking, name="usb", daemon=True)
        self._thread.start()

    def poll(self) -> Sequence[UsbLink]:
        """The boards that play now, in the order that they first did. Call it at least every 0.2 s."""
        playing = []
        for board in self._attached.values():
            if link := board.link:
                link.exchange()
                if link.playing:
                    board.why = ""
                    self._ranks.setdefault(link.key, len(self._ranks))
                    playing.append(link)
        return sorted(playing, key=lambda link: self._ranks[link.key])

    def notes(self) -> list[str]:
        """A line for each attached board that is not playing, once the reason is known."""
        lines = [
            f"The {board.title} on {device} is not playing: {board.why}."
            for (device, _), board in self._attached.items()
            if board.why
        ]
        return [self._trouble, *lines] if self._trouble else lines

    def close(self) -> None:
        """Gives the boards back to their cables."""
        self._closing.set()
        self._thread.join()
        for board in self._attached.values():
            self._let_go(board)
        self._attached = {}

    def _keep_looking(self) -> None:
        while not self._closing.is_set():
            try:
                consoles = self._consoles()
            except (OSError, TypeError, ValueError) as error:  # pyserial's, if a board leaves as it looks
                self._trouble = f"The USB ports cannot be listed: {error}."
            else:
                self._trouble = ""
                self._follow(consoles)
            self._closing.wait(self._scan_s)

    def _consoles(self) -> dict[tuple[str, str], str]:
        """Each board's title. Of a board with two ports, the first is the console."""
        boards: dict[tuple[str, str], tuple[str, str]] = {}
        for port in sorted(self._list_ports(), key=lambda port: (port.location or "", port.device)):
            if title := _TITLES.get((port.vid or 0, port.pid or 0)):
                socket = (port.location or port.device).partition(":")[0]
                boards.setdefault((socket, port.serial_number or ""), (port.device, title))
        return {(device, number): title for (_, number), (device, title) in boards.items()}

    def _follow(self, consoles: dict[tuple[str, str], str]) -> None:
        attached = {name: board for name, board in self._attached.items() if name in consoles}
        for name in self._attached.keys() - attached.keys():
            self._let_go(self._attached[name])
        for (device, number), title in consoles.items():
            if (device, number) not in attached:
                # Some Picos share a serial number.
                is_twin = any(board.key == number for board in attached.values())
                attached[device, number] = _Attached(device if is_twin or not number else number, title)
        self._attached = attached
        for (device, _), board in attached.items():
            self._tend(device, board)

    def _tend(self, device: str, board: _Attached) -> None:
        if board.link:
            if board.link.ended:
                board.why = board.link.why
                board.rest = _REST_SCANS if board.why else 0
                self._let_go(board)
        elif board.rest:
            board.rest -= 1
        else:
            try:
                board.port = _SerialPort(device)
            except Exception as error:  # termios.error is no OSError
                known = error if isinstance(error, OSError) else OSError(*error.args)
                board.why = explain_port_error(device, known, sys.platform)
            else:
                board.link = UsbLink(board.key, board.title, board.port, self._clock)

    def _let_go(self, board: _Attached) -> None:
        if board.link:
            board.link.end()
        if board.port:
            board.port.close()
        board.link = board.port = None
