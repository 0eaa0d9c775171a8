"""The parts that every board builds in the same way."""

from __future__ import annotations

import os
import sys

import board
import busio
import digitalio
import keypad
import microcontroller
import neopixel
import supervisor

from kortkamp import TYPE_CHECKING
from kortkamp.boards.parts import Parts, Silence, eighths

if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from microcontroller import Pin

    from kortkamp.boards import description
    from kortkamp.boards.parts import Speaker

# Every board must scan alike, or one's presses would be stamped later than another's.
_SCAN_INTERVAL_S = 0.001
_DEBOUNCE_SCANS = 1  # keyboard.py takes the bounce out, without holding a press back


def pin(name: str) -> Pin:
    found: Pin = getattr(board, name)
    return found


def connect(
    described: description.Board, display: BusDisplay, config: dict[str, str], has_power: bool = True
) -> Parts:
    """All that the description names. `has_power` is False on a build without its `power` parts."""
    tx, rx = described.link_pins(config)
    pixels = described.pixels
    parts = Parts()
    parts.board = described
    parts.kind = described.name
    parts.uid = bytes(microcontroller.cpu.uid)
    parts.entropy = int.from_bytes(os.urandom(4), "little") >> 2
    parts.ticks_ms = supervisor.ticks_ms
    parts.eighths = eighths
    parts.keys = _scanner(described).events
    parts.event = keypad.Event()
    parts.uart = busio.UART(pin(tx), pin(rx), baudrate=115200, timeout=0, receiver_buffer_size=512)
    parts.display = display
    parts.pixels = neopixel.NeoPixel(pin(pixels.pin), pixels.count, auto_write=False) if pixels else None
    assert microcontroller.nvm is not None
    parts.nvm = microcontroller.nvm
    parts.nvm_erases = not sys.platform.startswith("RP2")
    parts.knob = None
    if described.knob:
        import rotaryio

        parts.knob = rotaryio.IncrementalEncoder(pin(described.knob[0]), pin(described.knob[1]))
    parts.speaker = _speaker(described.speaker) if described.speaker else Silence()
    if described.power and has_power:
        import analogio

        parts.battery = analogio.AnalogIn(pin(described.power.pin))
        parts.switch_off = _output(described.power.switch_off)
        parts.runtime = supervisor.runtime
    return parts


def _output(name: str) -> digitalio.DigitalInOut | None:
    """It starts low."""
    if not name:
        return None
    output = digitalio.DigitalInOut(pin(name))
    output.switch_to_output(False)
    return output


def _scanner(described: description.Board) -> keypad.Keys | keypad.ShiftRegisterKeys:
    if not described.shift_register:
        return keypad.Keys(
            tuple(pin(key.pin) for key in described.keys),
            value_when_pressed=False,
            interval=_SCAN_INTERVAL_S,
            debounce_threshold=_DEBOUNCE_SCANS,
        )
    clock, data, latch = described.shift_register
    return keypad.ShiftRegisterKeys(
        clock=pin(clock),
        data=pin(data),
        latch=pin(latch),
        key_count=len(described.keys),
        value_when_pressed=True,
        interval=_SCAN_INTERVAL_S,
        debounce_threshold=_DEBOUNCE_SCANS,
    )


def _speaker(described: description.Speaker) -> Speaker:
    amplifier = _output(described.enable)
    # Only one of the two can be imported on a given chip.
    if described.dac:
        from kortkamp.boards.dac_speaker import DacSpeaker

        return DacSpeaker(pin(described.pin), amplifier)
    from kortkamp.boards.pwm_speaker import PwmSpeaker

    return PwmSpeaker(pin(described.pin), amplifier)
