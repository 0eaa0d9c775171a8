"""A UART that costs no time, for firmware that runs on the laptop."""

from collections.abc import Callable


class Port:
    def __init__(self, send: Callable[[bytes], None] | None = None) -> None:
        self.send = send
        self.buffer = bytearray()

    @property
    def in_waiting(self) -> int:
        return len(self.buffer)

    def readinto(self, target: bytearray | memoryview) -> int:
        count = min(len(target), len(self.buffer))
        target[:count] = self.buffer[:count]
        del self.buffer[:count]
        return count

    def write(self, data: bytes | memoryview) -> None:
        if self.send:
            self.send(bytes(data))
