"""What is soldered to which pin, worked out from each board's description."""

import re
from importlib.metadata import distribution
from typing import NamedTuple

from kortkamp.boards.description import Board, Target
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import TARGETS
from kortkamp_tools.emulator.screen import Screen, model_of

# By the even pin of the pair that has a SERCOM's first two pads, which are TX and SCK.
_SERCOM_OF_PIN = {4: 0, 12: 2, 16: 1, 22: 3, 32 + 2: 5, 32 + 8: 4, 32 + 12: 4, 32 + 16: 5}


class PowerWiring(NamedTuple):
    battery: int  # the analog pin
    divider: int
    switch_off: int | None
    backlight: int | None  # lit when low, and held so by a resistor


class Wiring(NamedTuple):
    """The chip's own pin numbers. Keys are in the order of their roles."""

    keys: tuple[int, ...]  # pins, or places in the shift register
    knob: tuple[int, int] | None
    uart: int
    screen: type[Screen]
    screen_bus: tuple[int, int, int]  # SPI block, chip select, data/command
    pixels: tuple[int, int] | None  # pin, count
    speaker: tuple[int, int | None] | None  # pin, amplifier's enable
    screen_reset: int | None = None
    backlight: int | None = None
    shift_register: tuple[int, int, int] | None = None  # clock, data, latch
    chip: str = "RP2040"
    power: PowerWiring | None = None


def _pin_numbers(board_id: str) -> dict[str, int]:
    """CircuitPython's type stubs give the chip's pin for each name in `board`."""
    stub = distribution("circuitpython-stubs").locate_file(f"board_definitions/{board_id}/__init__.pyi")
    pins = re.findall(r"^(\w+): microcontroller\.Pin +# (GPIO|PA|PB)(\d+)", stub.read_text(), re.M)
    return {name: int(number) + 32 * (port == "PB") for name, port, number in pins}


def wiring_of(board: Board, target: Target) -> Wiring:
    numbers = _pin_numbers(target.board_id)

    def pin(name: str) -> int:
        if name not in numbers:
            raise Failure(f"boards/{board.name}.py names pin {name}, which a {target.title} does not have")
        return numbers[name]

    def pin_if_any(name: str | None) -> int | None:
        return pin(name) if name else None

    panel, register = board.panel.pins, board.shift_register
    tx, clock = pin(board.link[0]), pin(panel["clock"])
    if target.chip == "SAMD51":
        uart, spi = _SERCOM_OF_PIN[tx & ~1], _SERCOM_OF_PIN[clock & ~1]
    else:
        uart, spi = (tx + 4) // 8 % 2, clock // 8 % 2
    keys = [board.key(role) for role in board.roles]
    screen = model_of(board.panel)
    assert screen
    power = None
    if described := board.power:
        switch_off, backlight = pin_if_any(described.switch_off), pin_if_any(described.backlight)
        power = PowerWiring(pin(described.pin), described.divider, switch_off, backlight)
    return Wiring(
        keys=tuple(board.keys.index(key) if register else pin(key.pin) for key in keys),
        knob=(pin(board.knob[0]), pin(board.knob[1])) if board.knob else None,
        uart=uart,
        screen=screen,
        screen_bus=(spi, pin(panel["select"]), pin(panel["command"])),
        pixels=(pin(board.pixels.pin), board.pixels.count) if board.pixels else None,
        speaker=(pin(board.speaker.pin), pin_if_any(board.speaker.enable)) if board.speaker else None,
        screen_reset=pin_if_any(panel.get("reset")),
        backlight=pin_if_any(panel.get("backlight")),
        shift_register=(pin(register[0]), pin(register[1]), pin(register[2])) if register else None,
        chip=target.chip,
        power=power,
    )


WIRING = {name: wiring_of(BOARDS[name], target) for name, target in TARGETS.items()}
