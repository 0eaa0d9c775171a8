"""What is soldered to a SAMD51: keys behind a shift register, NeoPixels, and a speaker on the DAC."""

from array import array

from kortkamp_tools.emulator.parts import Lights
from kortkamp_tools.emulator.samd51.chip import TIMERS, Samd51


class ShiftRegister:
    """A 74165. It loads the keys while the latch is low, and a pressed key reads high."""

    def __init__(self, chip: Samd51, clock_pin: int, data_pin: int, latch_pin: int) -> None:
        self._closed = self._shifting = 0
        self._data, self._data_bit = chip.group_of(data_pin), data_pin % 32
        chip.group_of(latch_pin).on_set[1 << latch_pin % 32] = self._latch
        chip.group_of(clock_pin).on_set[1 << clock_pin % 32] = self._shift

    def set_contact(self, key: int, closed: bool) -> None:
        self._closed = self._closed & ~(1 << key) | closed << key

    def _latch(self) -> None:
        self._shifting = self._closed
        self._data.inputs = (self._shifting & 1) << self._data_bit

    def _shift(self) -> None:
        self._shifting >>= 1
        self._data.inputs = (self._shifting & 1) << self._data_bit


class BitBangedPixels(Lights):
    """Pulses cannot be timed here. But CircuitPython lowers the pin twice for a 0, and once for a 1."""

    _LATCH_MS = 0.11  # more than two of the core's steps

    def __init__(self, chip: Samd51, pin: int, count: int) -> None:
        super().__init__(count)
        self._chip = chip
        self._writes = bytearray()
        self._last_ms = 0.0
        group = chip.group_of(pin)
        group.on_set[1 << pin % 32] = self._rise
        group.on_clear[1 << pin % 32] = self._fall

    def _rise(self) -> None:
        self._last_ms = self._chip.now_ms
        if not self._writes:
            self._chip.at(self._last_ms + self._LATCH_MS, self._latch_if_quiet)
        self._writes += b"^"

    def _fall(self) -> None:
        if self._writes:
            self._writes += b"_"

    def _latch_if_quiet(self) -> None:
        if self._chip.now_ms < self._last_ms + self._LATCH_MS:
            self._chip.at(self._last_ms + self._LATCH_MS, self._latch_if_quiet)
            return
        pulses = self._writes.split(b"^")[1:]
        self._writes.clear()
        self._latch("".join(["1" if falls == b"_" else "0" for falls in pulses]), self._last_ms)


class DacSpeaker:
    """Read from the DMA's and the timer's registers, so that sound costs nothing until someone listens."""

    _DAC_BUFFER = 0x43002414
    _FIRST_TIMER_TRIGGER, _TRIGGERS_PER_TIMER = 0x2C, 3
    _TIMER_HERTZ, _TIMER_TOP = 48_000_000, 0x1C
    _PRESCALERS = (1, 2, 4, 8, 16, 64, 256, 1024)

    def __init__(self, chip: Samd51, amplifier_pin: int | None) -> None:
        self._chip = chip
        self._amplifier_pin = amplifier_pin

    @property
    def duty(self) -> float:
        """The share of the samples that lie above their mean; 0 when silent."""
        highs = self._wave()[1]
        return sum(highs) / len(highs) if highs else 0

    @property
    def hertz(self) -> float:
        """0 when silent."""
        rate, highs = self._wave()
        rises = sum(high and not highs[at - 1] for at, high in enumerate(highs))
        return rate * rises / len(highs) if highs else 0

    def _wave(self) -> tuple[float, list[bool]]:
        """The sample rate, and which samples of the loop are high."""
        stream = self._chip.dma.stream_to(self._DAC_BUFFER)
        if not stream or (self._amplifier_pin is not None and not self._chip.duty(self._amplifier_pin)):
            return 0, []
        timer = TIMERS[(stream[0] - self._FIRST_TIMER_TRIGGER) // self._TRIGGERS_PER_TIMER]
        registers, samples = self._chip.registers, array("H", stream[1])
        divisor = self._PRESCALERS[registers[timer] >> 8 & 7] * (registers[timer + self._TIMER_TOP] + 1)
        mean = sum(samples) / len(samples)
        return self._TIMER_HERTZ / divisor, [sample > mean for sample in samples]
