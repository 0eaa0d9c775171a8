"""Runs a real board file against fakes that note which pin was given which job.

The fake `board` has exactly the pins of circuitpython-stubs' definition, so a wrong name raises.
"""

import importlib
import re
import sys
from importlib.metadata import distribution
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

BUTTONS = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
# What the app takes each position in keypad.Keys to be, by the number of keys.
KEY_SIGNALS = {
    8: [f"button {name}" for name in BUTTONS],
    13: [f"key {number}" for number in range(1, 13)] + ["knob switch"],
}


class Pin(NamedTuple):
    name: str
    chip_pin: str


def stub_board(board_id):
    path = distribution("circuitpython-stubs").locate_file(f"board_definitions/{board_id}/__init__.pyi")
    text = path.read_text(encoding="utf-8")
    pins = re.findall(r"^(\w+): microcontroller\.Pin +# (\w+)", text, re.MULTILINE)
    board = SimpleNamespace(board_id=board_id, **{name: Pin(name, chip_pin) for name, chip_pin in pins})
    if re.search("^DISPLAY:", text, re.MULTILINE):
        board.DISPLAY = object()  # as after another program has released it
    if re.search(r"^def SPI\(", text, re.MULTILINE):
        board.SPI = lambda: SimpleNamespace(deinit=lambda: None)
    return board


class Output:
    def __init__(self):
        self.value = None

    def switch_to_output(self, value=False):
        self.value = value


class Probed:
    """A pin that is only read, and then given up. It is high unless the board holds it low."""

    def __init__(self, held_low, release):
        self.pull = None
        self.deinit = release
        self._held_low = held_low

    @property
    def value(self):
        assert self.pull == "up"
        return not self._held_low


class Dac:
    def __init__(self):
        self.playing = None

    def play(self, sample, *, loop=False):
        self.playing = SimpleNamespace(wave=list(sample.buffer), rate=sample.sample_rate, loop=loop)

    def stop(self):
        self.playing = None


class Bench:
    """`parts` is what the board file made. `pins` has each signal's pin, but not a built-in display's.

    `power_pins` has those that read the battery and cut it off.
    """

    def __init__(self, kind, board_id, config=None, revision_b=False):
        self._revision_b = revision_b
        self.switch_off = Output()
        self.pins = {}
        self.dac = Dac()
        self.amplifier = Output()
        self._displays_released = False
        with patch.dict(sys.modules, self._modules(board_id)):
            # A fresh import, which patch.dict undoes, keeps the fakes out of other tests.
            for name in [name for name in sys.modules if name.split(".")[0] == "kortkamp"]:
                del sys.modules[name]
            self.parts = importlib.import_module(f"kortkamp.boards.{kind}").make(config or {})
        self.power_pins = {job: self.pins.pop(job) for job in ("battery", "switch off") if job in self.pins}
        self.display_pins = {signal: pin for signal, pin in self.pins.items() if signal.startswith("display")}
        if hasattr(stub_board(board_id), "DISPLAY"):
            self.pins = {signal: pin for signal, pin in self.pins.items() if signal not in self.display_pins}

    def _modules(self, board_id):
        members = {
            "analogio": {"AnalogIn": lambda pin: self._claim({"battery": pin})},
            "audiocore": {"RawSample": lambda buffer: SimpleNamespace(buffer=buffer, sample_rate=8000)},
            "audioio": {"AudioOut": lambda pin: self._claim({"speaker": pin}, self.dac)},
            "bitops": {"bit_transpose": None},
            "busdisplay": {"BusDisplay": self._display},
            "busio": {"SPI": self._spi, "UART": self._uart},
            "digitalio": {"DigitalInOut": self._digital, "Pull": SimpleNamespace(UP="up")},
            "displayio": {"release_displays": self._release_displays},
            "fourwire": {"FourWire": self._four_wire},
            "keypad": {"Event": object, "Keys": self._keys, "ShiftRegisterKeys": self._shift_register},
            "microcontroller": {"cpu": SimpleNamespace(uid=bytearray(8)), "nvm": bytearray(256)},
            "neopixel": {"NeoPixel": lambda pin, n, *, auto_write: self._claim({"pixels": pin}, [0] * n)},
            "pwmio": {"PWMOut": lambda pin, *, variable_frequency: self._claim({"speaker": pin})},
            "rotaryio": {"IncrementalEncoder": lambda a, b: self._claim({"knob A": a, "knob B": b})},
            "supervisor": {"ticks_ms": lambda: 0, "runtime": SimpleNamespace()},
        }
        modules = {name: SimpleNamespace(**names) for name, names in members.items()}
        return modules | {"board": stub_board(board_id)}

    def _claim(self, pins, part=None):
        for signal, pin in pins.items():
            if pin.chip_pin in [taken.chip_pin for taken in self.pins.values()]:
                raise ValueError(f"{pin.name} in use")
            self.pins[signal] = pin
        return SimpleNamespace() if part is None else part

    def _digital(self, pin):
        if pin.name == "GP16":
            assert self._displays_released, "the last run's display may hold the pin"
            return self._claim({"probe": pin}, Probed(self._revision_b, lambda: self.pins.pop("probe")))
        if pin.name == "GP22":
            return self._claim({"switch off": pin}, self.switch_off)
        return self._claim({"speaker enable": pin}, self.amplifier)

    def _uart(self, tx, rx, *, baudrate, timeout, receiver_buffer_size):
        uart = SimpleNamespace(baudrate=baudrate, timeout=timeout, buffer_size=receiver_buffer_size)
        return self._claim({"link out": tx, "link in": rx}, uart)

    def _keys(self, pins, *, value_when_pressed, interval, debounce_threshold):
        self.pressed_level, self.scan = value_when_pressed, (interval, debounce_threshold)
        return self._claim(dict(zip(KEY_SIGNALS[len(pins)], pins, strict=True)), SimpleNamespace(events=[]))

    def _shift_register(self, *, clock, data, latch, key_count, value_when_pressed, **scan):
        assert key_count == len(BUTTONS)
        self.pressed_level, self.scan = value_when_pressed, (scan["interval"], scan["debounce_threshold"])
        pins = {"buttons clock": clock, "buttons data": data, "buttons latch": latch}
        return self._claim(pins, SimpleNamespace(events=[]))

    def _release_displays(self):
        self._displays_released = True

    def _spi(self, clock, MOSI):
        # As after a reload, when the last run's display still holds its pins.
        if not self._displays_released:
            raise ValueError(f"{clock.name} in use")
        return self._claim({"display SCK": clock, "display MOSI": MOSI})

    def _four_wire(self, spi, *, command, chip_select, reset, baudrate=24_000_000):
        return self._claim({"display DC": command, "display CS": chip_select, "display RESET": reset})

    def _display(
        self,
        bus,
        init_sequence,
        *,
        width,
        height,
        colstart,
        rowstart,
        auto_refresh,
        backlight_pin=None,
        backlight_on_high=True,
        **_format,
    ):
        self._claim({"display backlight": backlight_pin} if backlight_pin else {})
        return SimpleNamespace(
            init_sequence=init_sequence,
            bus=SimpleNamespace(send=None),
            width=width,
            size=(width, height),
            offset=(colstart, rowstart),
            auto_refresh=auto_refresh,
            backlight_on_high=backlight_on_high,
        )
