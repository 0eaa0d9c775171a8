"""The USB block, and a laptop that opens the console through it and can write to the drive."""

import collections
import itertools
import struct
from collections.abc import Callable, Generator
from functools import partial

from rp2040py.utils.fifo import FIFO

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.samd51.core import Core

_USB = 0x41000000
_INTERRUPT = 80
_BUSY, _ENABLE_CLEAR, _ENABLE_SET, _FLAGS, _SUMMARY, _BANKS = (_USB + at for at in (2, 20, 24, 28, 32, 36))
_END_OF_RESET = 8
_ENDPOINTS, _ENDPOINT_SIZE, _ENDPOINT_COUNT = _USB + 0x100, 0x20, 8
_STATUS_CLEAR, _STATUS_SET, _ENDPOINT_FLAGS = 4, 5, 7
_OUT_FULL, _IN_READY = 0x40, 0x80
_OUT_DONE, _IN_DONE, _SETUP_DONE = 0x01, 0x02, 0x10
_BYTE_COUNT = 0x3FFF
_PACKET_SIZE = 64
_RESPONSE_MS = 0.05

_GET_CONFIGURATION = (0x80, 6, 0x200, 0, 512)
_SET_ADDRESS = (0, 5, 1, 0, 0)
_SET_CONFIGURATION = (0, 9, 1, 0, 0)
_SET_LINES = (0x21, 0x22)  # DTR and RTS
_INTERFACE, _ENDPOINT = 4, 5
_SERIAL_CLASS, _STORAGE_CLASS = 0x0A, 0x08
_TO_HOST = 0x80
_SCSI_WRITE, _SECTOR_SIZE = 0x2A, 512

Steps = Generator[None, None, bytes]  # yields while it waits for the board


class Usb:
    def __init__(self, core: Core) -> None:
        self.on_serial_data: Callable[[bytes | bytearray], None] | None = None
        self.on_device_connected: Callable[[], None] | None = None
        self.tx_fifo = FIFO(512)
        self.plugged = False
        self._reading = True
        self._core = core
        self._registers = registers = core.registers
        self._tasks: list[Steps] = []
        self._endpoints: dict[tuple[int, bool], int] = {}  # by class, and whether it sends to the host
        self._unwritten: collections.deque[tuple[int, bytes]] = collections.deque()
        self._due = False
        registers.resettable(_USB)
        registers.readers[_BUSY] = itertools.cycle((1, 0)).__next__  # TinyUSB waits to see it rise and fall
        registers.pair(_ENABLE_CLEAR, _ENABLE_SET, self._plug_in)
        registers.flags(_FLAGS)
        registers.readers[_SUMMARY] = self._summary
        for number in range(_ENDPOINT_COUNT):
            registers.flags(_at(number, _ENDPOINT_FLAGS))
            for offset, change in ((_STATUS_CLEAR, registers.clear_bits), (_STATUS_SET, registers.set_bits)):
                registers.writers[_at(number, offset)] = partial(self._change_status, change, number)
        core.on_reset.append(self._unplug)

    def send_serial_byte(self, data: int) -> None:
        self.tx_fifo.push(data)
        self._respond_soon()

    def set_control_lines(self, *, dtr: bool, rts: bool) -> None:
        self._tasks.append(self._control((*_SET_LINES, dtr | rts << 1, 0, 0)))
        self._respond_soon()

    def set_reading(self, reading: bool) -> None:
        """A laptop takes no more from the console once its own buffer is full."""
        self._reading = reading
        self._respond_soon()

    def write_sectors(self, sectors: dict[int, bytes]) -> None:
        """Through CircuitPython, as a laptop does. The sectors are numbered from the volume's start."""
        self._unwritten.extend(sectors.items())
        self._respond_soon()

    def _plug_in(self) -> None:
        if self.plugged and not self._tasks and not self._endpoints:
            self._tasks.append(self._enumerate())
            self._core.after(1, self._respond)

    def _unplug(self) -> None:
        self._tasks.clear()
        self._endpoints.clear()
        self.tx_fifo.reset()
        self._unwritten.clear()
        self._due = False

    def _change_status(self, change: Callable[[int, int], None], number: int, bits: int) -> None:
        change(_at(number, _STATUS_SET), bits)
        self._respond_soon()

    def _respond_soon(self) -> None:
        if not self._due:
            self._due = True
            self._core.after(_RESPONSE_MS, self._respond)

    def _respond(self) -> None:
        self._due = False
        for task in list(self._tasks):
            try:
                next(task)
            except StopIteration:
                self._tasks.remove(task)

    def _summary(self) -> int:
        flags = (self._registers[_at(number, _ENDPOINT_FLAGS)] for number in range(_ENDPOINT_COUNT))
        return sum(1 << number for number, raised in enumerate(flags) if raised)

    def _interrupting(self) -> int:
        return self._registers[_FLAGS] or self._summary()

    def _signal(self, address: int, flag: int) -> Generator[None, None, None]:
        """Raise a flag, and wait until the board has taken it."""
        self._registers.set_bits(address, flag)
        self._core.request(_INTERRUPT, self._interrupting)
        while self._registers[address] & flag:
            self._respond_soon()
            yield

    def _bank(self, number: int, to_host: bool) -> tuple[int, int, int]:
        """Where its descriptor and its buffer lie, and its word of sizes."""
        address = self._registers[_BANKS] + 32 * number + 16 * to_host
        buffer, sizes = struct.unpack("<II", self._core.read(address, 8))
        return address, buffer, sizes

    def _put(self, number: int, data: bytes, flag: int) -> Generator[None, None, None]:
        address, buffer, sizes = self._bank(number, False)
        if data:
            self._core.cpu.mem_write(buffer, data)
        self._core.cpu.mem_write(address + 4, struct.pack("<I", sizes & ~_BYTE_COUNT | len(data)))
        self._registers.set_bits(_at(number, _STATUS_SET), _OUT_FULL)
        yield from self._signal(_at(number, _ENDPOINT_FLAGS), flag)

    def _await_room(self, number: int) -> Generator[None, None, None]:
        while self._registers[_at(number, _STATUS_SET)] & _OUT_FULL:
            yield

    def _send(self, number: int, data: bytes) -> Generator[None, None, None]:
        yield from self._await_room(number)
        yield from self._put(number, data, _OUT_DONE)

    def _receive(self, number: int) -> Steps:
        while not self._registers[_at(number, _STATUS_SET)] & _IN_READY:
            yield
        _, buffer, sizes = self._bank(number, True)
        data = self._core.read(buffer, sizes & _BYTE_COUNT) if sizes & _BYTE_COUNT else b""
        self._registers.clear_bits(_at(number, _STATUS_SET), _IN_READY)
        yield from self._signal(_at(number, _ENDPOINT_FLAGS), _IN_DONE)
        return data

    def _control(self, request: tuple[int, ...]) -> Steps:
        yield from self._put(0, struct.pack("<BBHHH", *request), _SETUP_DONE)
        reply = packet = yield from self._receive(0)
        while len(packet) == _PACKET_SIZE:
            packet = yield from self._receive(0)
            reply += packet
        if request[0] & _TO_HOST:
            yield from self._send(0, b"")
        return reply

    def _enumerate(self) -> Steps:
        for number in range(_ENDPOINT_COUNT):  # no buffer is offered yet
            self._registers.set_bits(_at(number, _STATUS_SET), _OUT_FULL)
        yield from self._signal(_FLAGS, _END_OF_RESET)
        yield from self._control(_SET_ADDRESS)
        descriptors = yield from self._control(_GET_CONFIGURATION)
        yield from self._control(_SET_CONFIGURATION)
        interface_class = 0
        while descriptors:
            if descriptors[1] == _INTERFACE:
                interface_class = descriptors[5]
            elif descriptors[1] == _ENDPOINT:
                self._endpoints.setdefault((interface_class, descriptors[2] >= _TO_HOST), descriptors[2] & 15)
            descriptors = descriptors[descriptors[0] :]
        if (_SERIAL_CLASS, True) in self._endpoints:
            yield from self._control((*_SET_LINES, 3, 0, 0))
            self._tasks += [self._listen(), self._type(), self._store()]
            self._respond_soon()
            if self.on_device_connected:
                self.on_device_connected()
        return b""

    def _listen(self) -> Steps:
        while True:
            while not self._reading:
                yield
            data = yield from self._receive(self._endpoints[_SERIAL_CLASS, True])
            if data and self.on_serial_data:
                self.on_serial_data(data)

    def _type(self) -> Steps:
        number, fifo = self._endpoints[_SERIAL_CLASS, False], self.tx_fifo
        while True:
            while fifo.empty:
                yield
            yield from self._send(
                number, bytes(fifo.pull() for _ in range(min(fifo.item_count, _PACKET_SIZE)))
            )

    def _store(self) -> Steps:
        while True:
            while not self._unwritten:
                yield
            sector, data = self._unwritten.popleft()
            out, back = self._endpoints[_STORAGE_CLASS, False], self._endpoints[_STORAGE_CLASS, True]
            # CircuitPython makes up a partition table, and puts it before the volume.
            command = struct.pack(">BxIxHx", _SCSI_WRITE, sector + 1, 1)
            yield from self._send(
                out, struct.pack("<4sII2xB16s", b"USBC", 0, len(data), len(command), command)
            )
            yield from self._send(out, data)
            if (yield from self._receive(back))[-1]:
                raise Failure(f"the emulated board refused a write to sector {sector}")


def _at(endpoint: int, offset: int) -> int:
    return _ENDPOINTS + endpoint * _ENDPOINT_SIZE + offset
