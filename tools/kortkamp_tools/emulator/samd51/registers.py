"""The peripherals' address space. A register that no model claims just keeps what was written to it."""

from collections.abc import Callable
from functools import partial

from unicorn import Uc

_START, _SIZE = 0x40000000, 0x4000000
_BLOCK_SIZE = 0x400
_SOFTWARE_RESET = 1


class Registers:
    """Drivers read and write each register at its own width, so an address alone names one."""

    def __init__(self, cpu: Uc) -> None:
        self.values: dict[int, int] = {}
        self.readers: dict[int, Callable[[], int]] = {}
        self.writers: dict[int, Callable[[int], object]] = {}
        self.last_written = 0  # an address
        values, readers, writers = self.values, self.readers, self.writers

        def read(_cpu: Uc, offset: int, _size: int, _data: None) -> int:
            reader = readers.get(address := _START + offset)
            return reader() if reader else values.get(address, 0)

        def write(_cpu: Uc, offset: int, _size: int, value: int, _data: None) -> None:
            self.last_written = address = _START + offset
            if writer := writers.get(address):
                writer(value)
            else:
                values[address] = value

        cpu.mmio_map(_START, _SIZE, read, None, write, None)

    def __getitem__(self, address: int) -> int:
        return self.values.get(address, 0)

    def fix(self, address: int, value: int) -> None:
        self.readers[address] = lambda: value

    def set_bits(self, address: int, bits: int) -> None:
        self.values[address] = self[address] | bits

    def clear_bits(self, address: int, bits: int) -> None:
        self.values[address] = self[address] & ~bits

    def flags(self, address: int) -> None:
        """A register whose bits are cleared by writing ones."""
        self.writers[address] = partial(self.clear_bits, address)

    def pair(self, clear_at: int, set_at: int, then: Callable[[], object] = lambda: None) -> None:
        """One value, kept at `set_at`, behind a register that clears its bits and one that sets them."""

        def set_bits(bits: int) -> None:
            self.set_bits(set_at, bits)
            then()

        self.readers[clear_at] = partial(self.__getitem__, set_at)
        self.writers[clear_at] = partial(self.clear_bits, set_at)
        self.writers[set_at] = set_bits

    def resettable(self, base: int, then: Callable[[], object] = lambda: None) -> None:
        """A block whose first register has the software reset in its lowest bit."""

        def control(value: int) -> None:
            if value & _SOFTWARE_RESET:
                for address in [address for address in self.values if 0 <= address - base < _BLOCK_SIZE]:
                    del self.values[address]
                then()
            else:
                self.values[base] = value

        self.writers[base] = control
