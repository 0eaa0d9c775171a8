"""The pins."""

from collections.abc import Callable

from kortkamp_tools.emulator.samd51.core import Core

_PORT, _GROUP_SIZE = 0x41008000, 0x80
_DIRECTION, _MAKE_INPUT, _MAKE_OUTPUT = 0x00, 0x04, 0x08
_OUT, _CLEAR, _SET, _IN, _PIN_CONFIG = 0x10, 0x14, 0x18, 0x20, 0x40
_MULTIPLEXED = 1
_CONFIGURE_MANY, _SETS_CONFIG, _UPPER_HALF = 0x28, 1 << 30, 1 << 31


class Group:
    """32 pins. The keys are scanned through these a thousand times a second, so they do little."""

    def __init__(self, core: Core, number: int) -> None:
        self.inputs = 0
        self.on_set: dict[int, Callable[[], object]] = {}  # by the very mask written, changed or not
        self.on_clear: dict[int, Callable[[], object]] = {}
        self._out = self._direction = self._watched = 0
        self._listeners: list[tuple[int, Callable[[bool | None], None]]] = []
        self._registers = registers = core.registers
        self._base = base = _PORT + number * _GROUP_SIZE
        registers.readers[base + _DIRECTION] = lambda: self._direction
        registers.readers[base + _OUT] = lambda: self._out
        registers.readers[base + _IN] = lambda: self.inputs
        registers.writers[base + _MAKE_INPUT] = lambda mask: self._drive(self._out, self._direction & ~mask)
        registers.writers[base + _MAKE_OUTPUT] = lambda mask: self._drive(self._out, self._direction | mask)
        registers.writers[base + _SET] = self._set
        registers.writers[base + _CLEAR] = self._clear
        registers.writers[base + _CONFIGURE_MANY] = self._configure
        core.on_reset.append(lambda: self._drive(0, 0))

    def watch(self, bit: int, listener: Callable[[bool | None], None]) -> None:
        self._watched |= 1 << bit
        self._listeners.append((bit, listener))

    def level(self, bit: int) -> bool | None:
        return bool(self._out >> bit & 1) if self._direction >> bit & 1 else None

    def multiplexed(self, bit: int) -> bool:
        """Whether a peripheral has the pin."""
        return bool(self._registers[self._base + _PIN_CONFIG + bit] & _MULTIPLEXED)

    def _configure(self, value: int) -> None:
        """Up to 16 pins at once. A reload takes the pins back from their peripherals in this way."""
        first = self._base + _PIN_CONFIG + (16 if value & _UPPER_HALF else 0)
        for bit in range(16):
            if value & _SETS_CONFIG and value >> bit & 1:
                self._registers.values[first + bit] = value >> 16 & 0xFF

    def _set(self, mask: int) -> None:
        if mask & self._watched:
            self._drive(self._out | mask, self._direction)
        else:
            self._out |= mask
            if action := self.on_set.get(mask):
                action()

    def _clear(self, mask: int) -> None:
        if mask & self._watched:
            self._drive(self._out & ~mask, self._direction)
        else:
            self._out &= ~mask
            if action := self.on_clear.get(mask):
                action()

    def _drive(self, out: int, direction: int) -> None:
        changed = (out ^ self._out) & direction | direction ^ self._direction
        self._out, self._direction = out, direction
        for bit, listener in self._listeners:
            if changed >> bit & 1:
                listener(self.level(bit))
