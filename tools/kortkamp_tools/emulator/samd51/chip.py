"""One SAMD51J19 with its drive's flash, run in steps of the rig's time."""

import random
from collections.abc import Callable
from pathlib import Path

from kortkamp_tools.emulator.samd51.clocks import Counter, Watchdog
from kortkamp_tools.emulator.samd51.core import Core
from kortkamp_tools.emulator.samd51.port import Group
from kortkamp_tools.emulator.samd51.sercom import Dma, Sercom
from kortkamp_tools.emulator.samd51.storage import QspiFlash, add_flash_controller, load_uf2
from kortkamp_tools.emulator.samd51.usb import Usb

_FUSES, _FUSES_SIZE = 0x800000, 0x8000
_UID_WORDS = (0x8061FC, 0x806010, 0x806014, 0x806018)
_BACKUP_RAM, _BACKUP_SIZE = 0x47000000, 0x2000
_RANDOM_NUMBER = 0x42002820
_ALWAYS_READY = {
    0x40000406: 1,  # sleep mode
    0x40000803: 1,  # the main clock
    0x40001010: 0xFFFFFFFF,  # the oscillators
    0x4000102C: 0,  # the DFLL
    0x40001040: 3,  # the two PLLs
    0x40001054: 3,
    0x4000140C: 1,  # the 32 kHz oscillator
    0x4000180C: 0xFFFFFFFF,  # the supply
    0x4200280A: 1,  # a random number
    0x43002407: 3,  # the DAC
    0x43001C2E: 1,  # the first ADC's result
}
_ADC, _ADC_INPUT, _ADC_RESULT = 0x43001C00, 0x43001C04, 0x43001C40
_ADC_INPUT_OF_PIN = {
    2: 0,
    32 + 8: 2,
    32 + 9: 3,
    4: 4,
    5: 5,
    6: 6,
    7: 7,
    32: 12,
    32 + 1: 13,
    32 + 2: 14,
    32 + 3: 15,
}
TIMERS = (0x40003800, 0x40003C00, 0x4101A000, 0x4101C000, 0x42001400, 0x42001800)
_TIMER_OF_PIN = {
    1: 2,
    5: 0,
    7: 1,
    9: 0,
    11: 1,
    13: 2,
    15: 3,
    17: 2,
    19: 3,
    23: 4,
}  # the PWM outputs of port A
_TIMER_TOP, _TIMER_COMPARE = 0x30, 0x32
_TCC = (0x41016000, 0x41018000, 0x42000C00, 0x42001000, 0x43001000)
_CLOCKS, _PIN_INTERRUPTS, _EVENTS, _DAC = 0x40001C00, 0x40002800, 0x4100E000, 0x43002400


class Samd51(Core):
    UID_SIZE = 16

    def __init__(self, image: Path, uid: bytes, seed: str, clock_ppm: float, head_start_ms: float) -> None:
        super().__init__()
        load_uf2(image, self.flash)
        self.cpu.mem_map(_FUSES, _FUSES_SIZE)
        self.cpu.mem_map(_BACKUP_RAM, _BACKUP_SIZE)
        for word, address in enumerate(_UID_WORDS):
            self.cpu.mem_write(address, uid[4 * word : 4 * word + 4])
        noise = random.Random(seed)
        self.registers.readers[_RANDOM_NUMBER] = lambda: noise.getrandbits(32)
        for address, value in _ALWAYS_READY.items():
            self.registers.fix(address, value)
        for base in (*TIMERS, *_TCC, _CLOCKS, _PIN_INTERRUPTS, _EVENTS, _DAC, _ADC):
            self.registers.resettable(base)
        self._readings: dict[int, int] = {}  # by the ADC's input
        self.registers.readers[_ADC_RESULT] = lambda: self._readings.get(self.registers[_ADC_INPUT] & 31, 0)
        add_flash_controller(self)
        self.counter = Counter(self, clock_ppm, head_start_ms)
        Watchdog(self, self.counter)
        self.drive_flash = QspiFlash(self).memory
        self.sercoms = [Sercom(self, number) for number in range(6)]
        self.dma = Dma(self, self.sercoms)
        self.usb = Usb(self)
        self._groups = (Group(self, 0), Group(self, 1))

    def group_of(self, pin: int) -> Group:
        return self._groups[pin // 32]

    def watch_pin(self, pin: int, listener: Callable[[bool | None], None]) -> None:
        self.group_of(pin).watch(pin % 32, listener)

    def set_analog(self, pin: int, reading: int) -> None:
        """Of 12 bits."""
        self._readings[_ADC_INPUT_OF_PIN[pin]] = reading

    def duty(self, pin: int) -> float:
        group = self.group_of(pin)
        if not group.multiplexed(pin % 32):
            return float(bool(group.level(pin % 32)))
        timer = TIMERS[_TIMER_OF_PIN[pin]]
        return self.registers[timer + _TIMER_COMPARE] / max(1, self.registers[timer + _TIMER_TOP])

    def collect_spi(self, number: int, received: bytearray) -> None:
        self.sercoms[number].spi_sent = received

    def usb_serial(self) -> Usb:
        self.usb.plugged = True
        return self.usb
