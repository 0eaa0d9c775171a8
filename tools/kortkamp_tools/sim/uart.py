"""A UART and the wire from its TX, byte by byte in virtual time."""

import math
from collections import deque
from collections.abc import Callable
from random import Random

from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost, Model

BYTE_MS = 10 / 115.2
BUFFER_BYTES = 512
# Between the two looks that a SAMD51's read takes at the clock. A guess, on the long side.
_READ_WINDOW_MS = 0.01


class Wire:
    """`noise` is the share of bytes that arrive damaged; `loss` and `echo` vanish or come twice."""

    def __init__(self, rng: Random, noise: float = 0.0) -> None:
        self.rng = rng
        self.noise = noise
        self.loss = 0.0
        self.echo = 0.0
        self.delay_ms = 0.0  # as through an adapter
        self.plugged = True
        self.tap: Callable[[float, bytes], object] | None = None
        self.deliver: Callable[[float, bytes], None] | None = None  # when the first byte starts

    def carry(self, start: float, data: bytes) -> None:
        if self.tap:
            self.tap(start, data)
        if self.plugged and self.deliver:
            self.deliver(start + self.delay_ms, self._spoil(data))

    def _spoil(self, data: bytes) -> bytes:
        share = self.noise + self.loss + self.echo
        if not share or self.rng.random() < (1 - share) ** len(data):
            return data
        # At least one byte is hit; the first is drawn given that, and the rest freely.
        first = self.rng.choices(range(len(data)), [(1 - share) ** at for at in range(len(data))])[0]
        spoiled = bytearray(data[:first])
        for at in range(first, len(data)):
            luck = self.rng.random() * (share if at == first else 1)
            if luck < self.noise:
                spoiled.append(data[at] ^ self.rng.randrange(1, 256))
            elif luck >= self.noise + self.loss:
                spoiled += data[at : at + 1] * (2 if luck < share else 1)
        return bytes(spoiled)


class Uart:
    def __init__(self, model: Model, cpu: Cpu, wire: Wire) -> None:
        self._model = model
        self._cpu = cpu
        self._wire = wire
        self._buffer = bytearray()
        self._coming: deque[tuple[float, bytes]] = deque()
        self._sent_by = 0.0
        self._reading = False

    def feed(self, start: float, data: bytes) -> None:
        if self._coming:
            start = max(start, self._coming[-1][0] + len(self._coming[-1][1]) * BYTE_MS)
        self._coming.append((start, data))

    def drop_what_is_coming(self) -> None:
        self._coming.clear()

    def next_arrival(self) -> float:
        """When the next write from the other end is all here."""
        if not self._coming:
            return math.inf
        start, data = self._coming[0]
        return start + len(data) * BYTE_MS

    def unread(self) -> bool:
        """Whether the firmware is reading, and has not yet come to the end."""
        reading, self._reading = self._reading, False
        return reading and bool(self._buffer)

    @property
    def in_waiting(self) -> int:
        coming = self._coming
        while coming:
            start, data = coming[0]
            count = int((self._cpu.time - start) / BYTE_MS + 1e-6)
            if count <= 0 and data:
                break
            self._buffer += data[:count]
            if count < len(data):
                coming[0] = (start + count * BYTE_MS, data[count:])
                break
            coming.popleft()
        excess = len(self._buffer) - BUFFER_BYTES
        if excess > 0:
            del self._buffer[slice(excess) if self._model.overwrites else slice(BUFFER_BYTES, None)]
        return len(self._buffer)

    def readinto(self, target: bytearray | memoryview) -> int | None:
        count = min(len(target), len(self._buffer) if len(self._buffer) >= len(target) else self.in_waiting)
        cpu = self._cpu
        if self._model.misses_reads and cpu.tick_at(cpu.time) != cpu.tick_at(cpu.time + _READ_WINDOW_MS):
            count = 0
        target[:count] = self._buffer[:count]
        del self._buffer[:count]
        self._reading = True
        cpu.time += Cost.FRAME_BYTE * count + (Cost.FRAME_IN if count > 2 else 0.03)
        return count or None

    def write(self, data: bytes | memoryview) -> int:
        cpu = self._cpu
        cpu.time += Cost.FRAME_OUT + Cost.FRAME_BYTE * len(data)
        start = max(cpu.time, self._sent_by)
        self._sent_by = start + len(data) * BYTE_MS
        self._wire.carry(start, bytes(data))
        cpu.time = max(cpu.time, self._sent_by - self._model.tx_fifo * BYTE_MS)
        return len(data)
