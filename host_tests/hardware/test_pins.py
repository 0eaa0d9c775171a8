"""The firmware, the pin tables and the drawings agree, and the chips can do what they ask."""

import csv
import re
from itertools import combinations_with_replacement
from pathlib import Path
from xml.etree import ElementTree

import pytest

from host_tests.hardware.bench import Bench
from kortkamp_tools.common.boards import BOARDS

HARDWARE = Path(__file__).parents[2] / "hardware"
# The pico-lcd has nothing to wire but its link, which is on the same pins as the pico's.
DRAWN = [kind for kind in BOARDS if kind != "pico-lcd"]
EVERY_BOARD = [(kind, target.board_id) for kind, board in BOARDS.items() for target in board.targets]

# SERCOM and pad of the SAMD51 pins that reach a PyBadge's sockets.
SAMD51_PADS = {"PB02": (5, 0), "PB03": (5, 1), "PB16": (5, 0), "PB17": (5, 1), "PA12": (2, 0), "PA13": (2, 1)}
# The Pico's header from pin 1 to pin 34, as GPIO numbers; None is ground or RUN.
PICO_HEADER = [0, 1, None, 2, 3, 4, 5, None, 6, 7, 8, 9, None, 10, 11, 12, 13, None, 14, 15]
PICO_HEADER += [16, 17, None, 18, 19, 20, 21, None, 22, None, 26, 27, None, 28]


def gpio(chip_pin):
    return int(chip_pin.removeprefix("GPIO"))


def is_uart(tx, rx):
    """CircuitPython's own rules. The RP2350 allows more, but one file serves both Picos."""
    if tx.startswith("GPIO"):
        same_uart = (gpio(tx) + 4) // 8 % 2 == (gpio(rx) + 4) // 8 % 2
        return same_uart and gpio(tx) % 4 == 0 and gpio(rx) % 4 == 1
    if tx not in SAMD51_PADS or rx not in SAMD51_PADS:
        return False
    (tx_sercom, tx_pad), (rx_sercom, rx_pad) = SAMD51_PADS[tx], SAMD51_PADS[rx]
    return tx_sercom == rx_sercom and tx_pad == 0 and rx_pad != 0


def is_spi(clock, mosi):
    same_spi = gpio(clock) // 8 % 2 == gpio(mosi) // 8 % 2
    return same_spi and gpio(clock) % 4 == 2 and gpio(mosi) % 4 == 3


def pin_table(kind):
    with (HARDWARE / kind / "pins.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def texts(drawing):
    elements = ElementTree.parse(HARDWARE / drawing).iterfind(".//{*}text")
    return ["".join(element.itertext()).strip() for element in elements]


def drawn_pins(drawing):
    return {text for text in texts(drawing) if re.fullmatch(r"\w+: .+", text)}


def firmware_pins(*kinds, only=""):
    pins = [item for kind in kinds for item in Bench(kind, BOARDS[kind].targets[0].board_id).pins.items()]
    return {f"{pin.name}: {signal}" for signal, pin in pins if signal.startswith(only)}


@pytest.mark.parametrize(("kind", "board_id"), EVERY_BOARD)
def test_the_pin_table_is_what_the_firmware_uses(kind, board_id):
    used = [(signal, *pin) for signal, pin in Bench(kind, board_id).pins.items()]
    assert sorted(used) == sorted((row["signal"], row["pin"], row["chip_pin"]) for row in pin_table(kind))


@pytest.mark.parametrize("kind", DRAWN)
def test_a_boards_drawing_shows_the_pins_that_its_builder_wires(kind):
    wired = "" if kind == "pico" else "link"
    assert drawn_pins(f"{kind}/wiring.svg") == firmware_pins(kind, only=wired)


@pytest.mark.parametrize(("first", "second"), list(combinations_with_replacement(DRAWN, 2)))
def test_every_pairing_has_a_drawing_with_the_link_pins(first, second):
    assert drawn_pins(f"cables/{first}-{second}.svg") == firmware_pins(first, second, only="link")


def test_the_ring_shows_the_link_pins_of_every_kind_of_board():
    assert drawn_pins("cables/ring.svg") == firmware_pins(*BOARDS, only="link")


def test_the_picos_header_numbers_are_right_in_table_and_drawing():
    drawn = texts("pico/wiring.svg")
    for row in pin_table("pico"):
        number = str(PICO_HEADER.index(gpio(row["chip_pin"])) + 1)
        assert row["header_pin"] == number
        assert drawn[drawn.index(f"{row['pin']}: {row['signal']}") + 1] == number


@pytest.mark.parametrize(("kind", "board_id"), EVERY_BOARD)
def test_the_link_is_on_a_uart_of_the_chip(kind, board_id):
    pins = Bench(kind, board_id).pins
    assert is_uart(pins["link out"].chip_pin, pins["link in"].chip_pin)


@pytest.mark.parametrize("kind", ("pico", "pico-lcd"))
@pytest.mark.parametrize("board_id", [target.board_id for target in BOARDS["pico"].targets])
def test_the_picos_display_is_on_an_spi_of_the_chip(kind, board_id):
    pins = Bench(kind, board_id).pins
    assert is_spi(pins["display SCK"].chip_pin, pins["display MOSI"].chip_pin)


@pytest.mark.parametrize(
    ("rule", "first", "second"),
    [
        (is_uart, "GPIO1", "GPIO0"),
        (is_uart, "GPIO0", "GPIO5"),
        (is_uart, "PB03", "PB02"),
        (is_uart, "PB02", "PA13"),
        (is_uart, "PA02", "PB03"),
        (is_spi, "GPIO19", "GPIO18"),
        (is_spi, "GPIO18", "GPIO11"),
    ],
)
def test_swapped_pins_and_pins_of_two_peripherals_are_refused(rule, first, second):
    assert not rule(first, second)
