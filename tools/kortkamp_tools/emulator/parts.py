"""The NeoPixels, the speaker and the USB console of an emulated board."""

import bisect
import collections
import re
from collections.abc import Callable
from typing import NamedTuple

from rp2040py.gpio_pin import GPIOPinState

from kortkamp_tools.emulator.chip import Chip
from kortkamp_tools.emulator.processor import Processor

Colour = tuple[int, int, int]


class Frame(NamedTuple):
    at_ms: float  # when its last bit left
    colours: tuple[Colour, ...]


class Lights:
    """What a WS2812 chain shows and has shown."""

    def __init__(self, count: int) -> None:
        self.frames: list[Frame] = []
        self.colours: tuple[Colour, ...] = ((0, 0, 0),) * count

    def frames_after(self, time_ms: float) -> list[Frame]:
        return self.frames[bisect.bisect_right(self.frames, time_ms, key=lambda frame: frame.at_ms) :]

    def _latch(self, bits: str, at_ms: float) -> None:
        sent = tuple(
            (int(bits[at + 8 : at + 16], 2), int(bits[at : at + 8], 2), int(bits[at + 16 : at + 24], 2))
            for at in range(0, len(bits) - 23, 24)
        )[: len(self.colours)]
        if sent:
            self.colours = sent + self.colours[len(sent) :]
            self.frames.append(Frame(at_ms, self.colours))


class Pixels(Lights):
    """The chain on an RP2040. rp2040py has one too, but it does several times the work on every edge."""

    _ONE_NS = 500  # CircuitPython holds the line high for about 300 ns or 700 ns
    _LATCH_MS = 0.05

    def __init__(self, chip: Chip, pin: int, count: int) -> None:
        super().__init__(count)
        self._chip = chip
        self._clock = chip.mcu.clock
        self._edges_ns: list[float] = []
        self._latch_alarm = self._clock.create_alarm(self._latch_if_quiet)
        clock, edges, high = self._clock, self._edges_ns, GPIOPinState.HIGH

        def on_edge(state: GPIOPinState, before: GPIOPinState) -> None:
            if edges:
                if state is high or before is high:
                    edges.append(clock.nanos)
            elif state is high:
                edges.append(clock.nanos)
                self._latch_alarm.schedule(self._LATCH_MS * 1e6)

        chip.mcu.gpio[pin].add_listener(on_edge)

    def _latch_if_quiet(self) -> None:
        edges = self._edges_ns
        quiet_ms = (self._clock.nanos - edges[-1]) / 1e6
        if quiet_ms < self._LATCH_MS:
            self._latch_alarm.schedule((self._LATCH_MS - quiet_ms) * 1e6 + 1)
            return
        pulses = zip(edges[::2], edges[1::2], strict=False)
        bits = "".join(["1" if fall - rise > self._ONE_NS else "0" for rise, fall in pulses])
        edges.clear()
        self._latch(bits, self._chip.now_ms - quiet_ms)


class Silence:
    """In place of a speaker, on a board that has none."""

    duty = hertz = 0.0


class Speaker:
    """Read from the PWM's registers, so that sound costs nothing until someone listens."""

    def __init__(self, chip: Chip, pin: int, amplifier_pin: int | None) -> None:
        self._chip = chip
        self._pin = pin
        self._amplifier_pin = amplifier_pin

    @property
    def duty(self) -> float:
        """The share of each period that the pin is high; 0 when silent."""
        muted = self._amplifier_pin is not None and not self._chip.duty(self._amplifier_pin)
        return 0 if muted else self._chip.duty(self._pin)

    @property
    def hertz(self) -> float:
        """0 when silent."""
        return self._chip.pwm_hertz(self._pin) if 0 < self.duty < 1 else 0


class Console:
    """The USB serial port. `output` holds all that the board has sent, across resets.

    USB comes up about 10 ms after code.py starts, and CircuitPython drops what is printed before that.
    """

    _RETRY_MS = 0.5
    _TITLE = re.compile(rb"\x1b\]0;[^\x1b]*\x1b\\")

    def __init__(self, chip: Processor, plugged: bool = True) -> None:
        self.output = bytearray()
        self.connected = False
        self.on_output: Callable[[bytes], object] | None = None
        self._chip = chip
        self._arrivals: list[tuple[int, float]] = []  # the length of `output` after a packet, and the time
        self._to_send: collections.deque[int] = collections.deque()
        self._retrying = False
        if plugged:
            self._cdc = chip.usb_serial()
            self._cdc.on_serial_data = self._on_packet
            self._cdc.on_device_connected = lambda: setattr(self, "connected", True)
        chip.on_reset.append(self._on_reset)

    @property
    def text(self) -> str:
        """Without the window titles."""
        return self._TITLE.sub(b"", self.output).decode(errors="replace")

    def time_of(self, text: str, after_ms: float = 0) -> float | None:
        """When `text` first arrived whole, or None."""
        earlier = bisect.bisect_right(self._arrivals, after_ms, key=lambda arrival: arrival[1])
        found = self.output.find(text.encode(), self._arrivals[earlier - 1][0] if earlier else 0)
        if found < 0:
            return None
        return self._arrivals[bisect.bisect_left(self._arrivals, (found + len(text.encode()), 0))][1]

    def write(self, data: bytes) -> None:
        """Type at the board. The bytes wait until its USB is up and has room."""
        self._to_send.extend(data)
        if not self._retrying:
            self._send()

    def set_open(self, is_open: bool) -> None:
        """As when a program opens or closes the port. It is open from the moment that USB is up."""
        self._cdc.set_control_lines(dtr=is_open, rts=is_open)

    def _send(self) -> None:
        while self._to_send and self.connected and not self._cdc.tx_fifo.full:
            self._cdc.send_serial_byte(self._to_send.popleft())
        self._retrying = bool(self._to_send)
        if self._retrying:
            self._chip.at(self._chip.now_ms + self._RETRY_MS, self._send)

    def _on_packet(self, data: bytes | bytearray) -> None:
        self.output += data
        self._arrivals.append((len(self.output), self._chip.now_ms))
        if self.on_output:
            self.on_output(bytes(data))

    def _on_reset(self) -> None:
        if self.connected:
            self._to_send.clear()
        self.connected = False
