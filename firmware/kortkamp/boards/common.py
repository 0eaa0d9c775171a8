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
SCAN_INTERVAL_S = 0.001
DEBOUNCE_SCANS = 1  # App takes the bounce out, without holding a press back


def pin(name: str) -> Pin:
    found: Pin = getattr(board, name)
    return found


def direct_keys(pins: tuple[Pin, ...]) -> keypad.Keys:
    """Switches that each join a pin to ground."""
    return keypad.Keys(
        pins, value_when_pressed=False, interval=SCAN_INTERVAL_S, debounce_threshold=DEBOUNCE_SCANS
    )


def assemble(
    kind: str,
    display: BusDisplay,
    scanner: keypad.Keys | keypad.ShiftRegisterKeys,
    tx: Pin,
    rx: Pin,
    pixel_pin: Pin | None,
    pixel_count: int,
) -> Parts:
    """Everything but the speaker and the knob."""
    parts = Parts()
    parts.kind = kind
    parts.uid = bytes(microcontroller.cpu.uid)
    parts.entropy = int.from_bytes(os.urandom(4), "little") >> 2
    parts.ticks_ms = supervisor.ticks_ms
    parts.eighths = eighths
    parts.keys = scanner.events
    parts.event = keypad.Event()
    parts.knob = None
    parts.uart = busio.UART(tx, rx, baudrate=115200, timeout=0, receiver_buffer_size=512)
    parts.display = display
    parts.pixels = neopixel.NeoPixel(pixel_pin, pixel_count, auto_write=False) if pixel_pin else None
    parts.speaker = Silence()
    assert microcontroller.nvm is not None
    parts.nvm = microcontroller.nvm
    parts.nvm_erases = not sys.platform.startswith("RP2")
    return parts


def connect(described: description.Board, display: BusDisplay, config: dict[str, str]) -> Parts:
    """All that the description names."""
    tx, rx = described.link_pins(config)
    pixels = described.pixels
    strip = (pin(pixels.pin), pixels.count) if pixels else (None, 0)
    parts = assemble(described.name, display, _scanner(described), pin(tx), pin(rx), *strip)
    parts.board = described
    if described.knob:
        import rotaryio

        parts.knob = rotaryio.IncrementalEncoder(pin(described.knob[0]), pin(described.knob[1]))
    if described.speaker:
        parts.speaker = _speaker(described.speaker)
    return parts


def _scanner(described: description.Board) -> keypad.Keys | keypad.ShiftRegisterKeys:
    if not described.shift_register:
        return direct_keys(tuple(pin(key.pin) for key in described.keys))
    clock, data, latch = described.shift_register
    return keypad.ShiftRegisterKeys(
        clock=pin(clock),
        data=pin(data),
        latch=pin(latch),
        key_count=len(described.keys),
        value_when_pressed=True,
        interval=SCAN_INTERVAL_S,
        debounce_threshold=DEBOUNCE_SCANS,
    )


def _speaker(described: description.Speaker) -> Speaker:
    amplifier = None
    if described.enable:
        amplifier = digitalio.DigitalInOut(pin(described.enable))
        amplifier.switch_to_output(False)
    # Only one of the two can be imported on a given chip.
    if described.dac:
        from kortkamp.boards.dac_speaker import DacSpeaker

        return DacSpeaker(pin(described.pin), amplifier)
    from kortkamp.boards.pwm_speaker import PwmSpeaker

    return PwmSpeaker(pin(described.pin), amplifier)
