"""The Cortex-M4 with its memory and interrupts. It counts instructions, not cycles."""

import ctypes
import heapq
import struct
from collections.abc import Callable

from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc, UcError
from unicorn import UC_PROT_ALL as EXECUTABLE
from unicorn import UC_PROT_READ as READABLE
from unicorn import UC_PROT_WRITE as WRITABLE
from unicorn.arm_const import (
    UC_ARM_REG_LR,
    UC_ARM_REG_PC,
    UC_ARM_REG_PRIMASK,
    UC_ARM_REG_SP,
    UC_CPU_ARM_CORTEX_M4,
)

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.processor import Processor
from kortkamp_tools.emulator.samd51.registers import Registers

PROGRAM_START = 0x4000  # after the bootloader, which is left out
FLASH_SIZE = 0x80000
RAM_START, RAM_SIZE = 0x20000000, 0x30000

# An estimate: 120 MHz, and two cycles an instruction with the flash's wait states.
_INSTRUCTIONS_PER_MS = 60_000
_LONGEST_STEP_MS = 0.05  # time stands still within a step
_MASKED_STEP_MS = 0.002  # while an interrupt waits for the program to allow it
_LONGEST_HANDLER = 1_000_000  # instructions
_HANDLER_RETURN = 0x100  # no code lies here
_EXCEPTION_FRAME = 104
_WAIT_FOR_INTERRUPT = b"\x30\xbf"
_SYSTEM_CONTROL = 0xE000E000
_ENABLE, _DISABLE, _NVIC_SIZE, _RESET_CONTROL = 0x100, 0x180, 0x20, 0xD0C
_RESET_REQUEST = 4


class Core(Processor):
    now_ms = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.cpu = cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
        cpu.ctl_set_cpu_model(UC_CPU_ARM_CORTEX_M4)
        self.flash = bytearray(b"\xff" * FLASH_SIZE)
        self.ram = bytearray(RAM_SIZE)
        self.map(0, self.flash, EXECUTABLE)
        self.map(RAM_START, self.ram)
        self.registers = Registers(cpu)
        cpu.mmio_map(_SYSTEM_CONTROL, 0x1000, self._read_system, None, self._write_system, None)
        self.asleep = True  # until an interrupt, or `wake`
        self.boots = 0
        self._pc = 0
        self._stalled_ms = 0.0
        self._enabled = 0
        self._pending: dict[int, Callable[[], object]] = {}
        self._at_reset = cpu.context_save()
        self._interrupted = cpu.context_save()

    def map(self, address: int, memory: bytearray | memoryview, access: int = READABLE | WRITABLE) -> None:
        """Unicorn checks every store to executable memory for code to translate again, which is slow."""
        self.cpu.mem_map_ptr(
            address, len(memory), access, ctypes.addressof(ctypes.c_char.from_buffer(memory))
        )

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.cpu.mem_read(address, size))

    def after(self, delay_ms: float, action: Callable[..., None], *args: object) -> None:
        """Like `at`, but a reset cancels it."""
        self.at(self.now_ms + delay_ms, self._unless_reset, self.boots, action, args)

    def request(self, interrupt: int, wanted: Callable[[], object]) -> None:
        """Run the interrupt's handler for as long as `wanted` holds."""
        self._pending[interrupt] = wanted

    def wake(self) -> None:
        self.asleep = False

    def stall(self, duration_ms: float) -> None:
        """Let time pass that the program would spend polling a peripheral."""
        self._stalled_ms += duration_ms

    def run_to(self, time_ms: float) -> None:
        agenda = self._agenda
        while True:
            while agenda and agenda[0][0] <= self.now_ms:
                _, _, action, args = heapq.heappop(agenda)
                action(*args)
            if self.now_ms >= time_ms:
                return
            longest_ms = _MASKED_STEP_MS if self._pending and not self._interrupt() else _LONGEST_STEP_MS
            until_ms = agenda[0][0] if agenda and agenda[0][0] < time_ms else time_ms
            if not self.asleep:
                until_ms = min(until_ms, self.now_ms + longest_ms)
                self._step(until_ms - self.now_ms)
            self.now_ms = until_ms

    def _step(self, duration_ms: float) -> None:
        if self._stalled_ms:
            stalled_ms = min(self._stalled_ms, duration_ms)
            self._stalled_ms -= stalled_ms
            duration_ms -= stalled_ms
        if count := round(duration_ms * _INSTRUCTIONS_PER_MS):
            self._pc = pc = self._execute(self._pc, count)
            if self.flash[pc - 2 : pc] == _WAIT_FOR_INTERRUPT:
                self.asleep = True

    def _execute(self, address: int, count: int) -> int:
        try:
            self.cpu.emu_start(address | 1, _HANDLER_RETURN, 0, count)
        except UcError as error:
            where = self.cpu.reg_read(UC_ARM_REG_PC)
            raise Failure(f"the emulated chip stopped at address {where:#x}: {error}") from None
        return int(self.cpu.reg_read(UC_ARM_REG_PC))

    def _interrupt(self) -> bool:
        """Handlers run to their end, in no time. Returns False if one has to wait."""
        cpu, served = self.cpu, True
        for number, wanted in list(self._pending.items()):
            if not wanted():
                del self._pending[number]
                continue
            if not self._enabled >> number & 1:
                continue
            self.asleep = False
            if cpu.reg_read(UC_ARM_REG_PRIMASK):
                return False
            cpu.context_update(self._interrupted)
            cpu.reg_write(UC_ARM_REG_SP, cpu.reg_read(UC_ARM_REG_SP) - _EXCEPTION_FRAME & ~7)
            cpu.reg_write(UC_ARM_REG_LR, _HANDLER_RETURN | 1)
            if self._execute(self._vector(16 + number), _LONGEST_HANDLER) != _HANDLER_RETURN:
                raise Failure(f"the emulated chip hangs in interrupt {number}")
            cpu.context_restore(self._interrupted)
            served = served and not wanted()
        return served

    def _vector(self, number: int) -> int:
        return int(struct.unpack_from("<I", self.flash, PROGRAM_START + 4 * number)[0])

    def _unless_reset(self, boot: int, action: Callable[..., None], args: tuple[object, ...]) -> None:
        if boot == self.boots:
            action(*args)

    def _halt(self) -> None:
        self.boots += 1
        self.asleep = True
        self._stalled_ms = self._enabled = 0
        self._pending.clear()
        self.registers.values.clear()
        for listener in self.on_reset:
            listener()

    def power_on(self) -> None:
        if not self.powered:
            self.powered = True
            self.ram[:] = bytes(RAM_SIZE)
            self.reset()

    def power_off(self) -> None:
        self.powered = False
        self._halt()

    def reset(self) -> None:
        if self.powered:
            self._halt()
            self.cpu.context_restore(self._at_reset)
            self.cpu.reg_write(UC_ARM_REG_SP, self._vector(0))
            self._pc = self._vector(1)
            self.asleep = False

    def _read_system(self, _cpu: Uc, offset: int, _size: int, _data: None) -> int:
        return (
            self._enabled >> 8 * (offset - _ENABLE) & 0xFFFFFFFF if 0 <= offset - _ENABLE < _NVIC_SIZE else 0
        )

    def _write_system(self, _cpu: Uc, offset: int, _size: int, value: int, _data: None) -> None:
        if 0 <= offset - _ENABLE < _NVIC_SIZE:
            self._enabled |= value << 8 * (offset - _ENABLE)
        elif 0 <= offset - _DISABLE < _NVIC_SIZE:
            self._enabled &= ~(value << 8 * (offset - _DISABLE))
        elif offset == _RESET_CONTROL and value & _RESET_REQUEST:
            self.after(0, self.reset)
