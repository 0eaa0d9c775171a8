"""One RP2040 with its flash, run in steps of the rig's time."""

import heapq
import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.reset_cause import ResetCause
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.doze import Doze
from kortkamp_tools.emulator.processor import Processor, UsbSerial

_RESETS_WINDOW = 0x4000C
_UART0_RESET_BIT = 22
_SSI_WINDOW = 0x18000
_SSI_DATA = 0x60
_READ_UNIQUE_ID = 0x4B
# A program restarts the chip through the watchdog too. The SDK leaves this mark only when it stands guard.
_WATCHDOG_SCRATCH4, _WATCHDOG_ARMED = 0x1C, 0x6AB73121
_FIRST_ANALOG_PIN = 26
_PWM_FUNCTION = 4
_PWM_CONTROL, _PWM_DIVIDER, _PWM_COMPARE, _PWM_TOP, _PWM_SLICE_SIZE = 0x00, 0x04, 0x0C, 0x10, 0x14
_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}

# CircuitPython spins for a second at start, in case a second reset asks for safe mode. It keeps this
# word in RAM meanwhile (supervisor/shared/safe_mode.c). Time passes then, but we run no instructions.
_SAFE_MODE_WAIT = re.compile(rb"\xaf[^\0]\0\xad")
_WAIT_SKIPPED_MS = 980
_WAIT_POLL_MS = 2
_WAIT_POLLS = 250
_DEBOUNCE_MS = 8  # no nap for this long after a contact has moved


class Chip(Processor):
    UID_SIZE = 8

    def __init__(self, image: Path, uid: bytes, seed: str, clock_ppm: float, head_start_ms: float) -> None:
        super().__init__()
        self._simulator = Simulator()
        self.mcu: Any = self._simulator.rp2040  # compiled classes with no type information
        self.mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self.mcu.set_core1_enabled(False)
        self.mcu.load_bootrom(BOOTROM_B1)
        try:
            load_uf2(image, self.mcu)
        except ValueError:
            raise Failure(f"{image} is not a UF2 image for an RP2040; download it again") from None
        noise = random.Random(seed)
        self.mcu.rosc.random_bit = lambda: noise.getrandbits(1)  # os.urandom's source
        self.mcu.watchdog.on_watchdog_trigger = self._on_watchdog
        _UartResets(self.mcu)
        self.mcu.on_break = self._on_breakpoint
        self._doze = Doze(self.mcu)
        self._uid = uid
        self._clock = self.mcu.clock
        self._stop_alarm = self._clock.create_alarm(self._simulator.stop)
        self._ns_per_ms = 1e6 + clock_ppm
        self._ahead_ns = 0.0
        self._head_start_ms = head_start_ms
        self._skip_until_ms = 0.0
        self._boots = 0

    @property
    def now_ms(self) -> float:
        return float(self._clock.nanos - self._ahead_ns) / self._ns_per_ms

    def run_to(self, time_ms: float) -> None:
        agenda = self._agenda
        while agenda and agenda[0][0] <= time_ms:
            due_ms, _, action, args = heapq.heappop(agenda)
            self._execute_to(due_ms)
            self._doze.wake()
            action(*args)
        self._execute_to(time_ms)

    def allow_dozing(self, allowed: bool) -> None:
        self._doze.switch(allowed)

    def quiet_until_ms(self) -> float:
        until_ms = max(self._skip_until_ms, (self._doze.until_ns - self._ahead_ns) / self._ns_per_ms)
        return min(until_ms, self._agenda[0][0]) if self._agenda else until_ms

    def power_on(self) -> None:
        if not self.powered:
            self.powered = True
            self.mcu.sram[:] = bytes(len(self.mcu.sram))
            self._restart(ResetCause.POWER_ON)

    def power_off(self) -> None:
        self.powered = False
        self._halt(ResetCause.POWER_ON)

    def reset(self) -> None:
        if self.powered:
            self._restart(ResetCause.RUN_PIN)

    def watch_pin(self, pin: int, listener: Callable[[bool | None], None]) -> None:
        self.mcu.gpio[pin].add_listener(lambda state, _before: listener(_LEVELS.get(state)))

    def ground_pin(self, pin: int, grounded: bool) -> None:
        self._doze.wake(_DEBOUNCE_MS)
        if grounded:
            self.mcu.gpio[pin].set_input_value(False)
        else:
            self.mcu.gpio[pin].release_input()

    def set_analog(self, pin: int, reading: int) -> None:
        """Of 12 bits."""
        self.mcu.adc.channel_values[pin - _FIRST_ANALOG_PIN] = reading

    def duty(self, pin: int) -> float:
        if self.mcu.gpio[pin].function_select != _PWM_FUNCTION:
            return float(self.mcu.gpio[pin].value == GPIOPinState.HIGH)
        if not self._pwm(pin, _PWM_CONTROL) & 1:
            return 0
        return min(
            1, (self._pwm(pin, _PWM_COMPARE) >> 16 * (pin & 1) & 0xFFFF) / (self._pwm(pin, _PWM_TOP) + 1)
        )

    def pwm_hertz(self, pin: int) -> float:
        return float(self.mcu.clk_sys) * 16 / self._pwm(pin, _PWM_DIVIDER) / (self._pwm(pin, _PWM_TOP) + 1)

    def collect_spi(self, number: int, received: bytearray) -> None:
        keep, answer = received.append, self.mcu.spi[number].complete_transmit

        def on_byte(byte: int) -> None:
            keep(byte)
            answer(0)

        self.mcu.spi[number].on_transmit = on_byte

    def usb_serial(self) -> UsbSerial:
        return USBCDC(self.mcu.usb_ctrl)

    def _pwm(self, pin: int, register: int) -> int:
        return int(self.mcu.pwm.read_uint32((pin >> 1 & 7) * _PWM_SLICE_SIZE + register))

    def _on_watchdog(self) -> None:
        if self.mcu.watchdog.read_uint32(_WATCHDOG_SCRATCH4) == _WATCHDOG_ARMED:
            self.watchdog_resets_ms.append(self.now_ms)
        self._restart(ResetCause.WATCHDOG)

    def _execute_to(self, time_ms: float) -> None:
        left_ns = time_ms * self._ns_per_ms + self._ahead_ns - self._clock.nanos
        if left_ns <= 0:
            return
        if not self.powered or time_ms <= self._skip_until_ms or self._doze.naps():
            self._clock.tick(left_ns)
            return
        simulator = self._simulator
        self._stop_alarm.schedule(left_ns)
        simulator.stopped = False
        while not simulator.stopped:
            # A larger batch of ticks would end wherever the host's clock says, and runs would differ.
            execute_batch(simulator, 1)

    def _halt(self, cause: ResetCause) -> None:
        self._boots += 1
        self._skip_until_ms = 0
        self.mcu.enter_reset(cause=cause)
        for listener in self.on_reset:
            listener()

    def _restart(self, cause: ResetCause) -> None:
        self._halt(cause)
        self.mcu.peripherals[_SSI_WINDOW] = _UniqueId(self.mcu, self._uid)
        self.mcu.leave_reset()
        self.at(self.now_ms + _WAIT_POLL_MS, self._look_for_wait, self._boots, _WAIT_POLLS, False)

    def _look_for_wait(self, boot: int, polls_left: int, seen_before: bool) -> None:
        if boot != self._boots or not polls_left:
            return
        seen = any(found.start() % 4 == 0 for found in _SAFE_MODE_WAIT.finditer(self.mcu.sram))
        # Seen twice, so the wait has read its starting time; and not in the middle of a NeoPixel frame.
        if seen and seen_before and all(pio.stopped for pio in self.mcu.pio):
            self._skip_until_ms = self.now_ms + _WAIT_SKIPPED_MS
            self._ahead_ns += self._head_start_ms * 1e6
            self._clock.tick(self._head_start_ms * 1e6)
            self._head_start_ms = 0
        else:
            self.at(self.now_ms + _WAIT_POLL_MS, self._look_for_wait, boot, polls_left - 1, seen)

    def _on_breakpoint(self, code: int) -> None:
        raise Failure(f"the emulated chip stopped at a breakpoint, at address {self.mcu.core.pc:#x}")


class _UartResets:
    """rp2040py keeps a closed UART interrupting, so a board in a live ring would hang on Ctrl-C."""

    def __init__(self, mcu: Any) -> None:  # noqa: ANN401
        self._uarts = mcu.uart
        self._resets = mcu.peripherals[_RESETS_WINDOW]
        self.read_uint32 = self._resets.read_uint32
        mcu.peripherals[_RESETS_WINDOW] = self

    def write_uint32_atomic(self, offset: int, value: int, atomic_type: int) -> None:
        self._resets.write_uint32_atomic(offset, value, atomic_type)
        for number, uart in enumerate(self._uarts):
            if self.read_uint32(0) >> _UART0_RESET_BIT + number & 1:
                uart.reset()
                uart.check_interrupts()


class _UniqueId:
    """rp2040py's flash has no id. This stands in front of it until the boot has asked for one."""

    def __init__(self, mcu: Any, uid: bytes) -> None:  # noqa: ANN401
        self._mcu = mcu
        self._ssi = mcu.ssi
        self._reply = list(bytes(5) + uid)  # the command and four dummy bytes come first
        self._asked = False

    def write_uint32_atomic(self, offset: int, value: int, atomic_type: int) -> None:
        self._ssi.write_uint32_atomic(offset, value, atomic_type)
        if offset == _SSI_DATA and list(self._ssi._tx_buffer) == [_READ_UNIQUE_ID]:
            self._asked = True

    def read_uint32(self, offset: int) -> int:
        value: int = self._ssi.read_uint32(offset)
        if self._asked and offset == _SSI_DATA:
            value = self._reply.pop(0)
            if not self._reply:
                self._mcu.peripherals[_SSI_WINDOW] = self._ssi
        return value
