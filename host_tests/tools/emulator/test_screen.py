"""The screen models against what the datasheets and public drivers say. These need no image."""

import struct

import pytest

from kortkamp_tools.emulator.processor import Processor
from kortkamp_tools.emulator.screen import Sh1106, St7735r, St7789

SELECT, COMMAND, RESET = range(3)
SLPIN, SLPOUT, INVON, DISPON, CASET, RASET, RAMWR, MADCTL, COLMOD = b"\x10\x11\x21\x29\x2a\x2b\x2c\x36\x3a"
RED = (255, 0, 0)


class Driver(Processor):
    now_ms = 0

    def __init__(self, model):
        super().__init__()
        self._pins = {}
        self.screen = model(self, 0, SELECT, COMMAND, RESET)

    def watch_pin(self, pin, listener):
        self._pins[pin] = listener

    def collect_spi(self, number, received):
        self._wire = received

    def reset(self):
        self._pins[RESET](False)

    def send(self, command, data=b"", wait_ms=0):
        self._pins[SELECT](False)
        for is_data, content in ((False, bytes([command])), (True, data)):
            self._pins[COMMAND](is_data)
            self._wire += content
        self._pins[SELECT](True)
        self.now_ms += wait_ms


def awake(model, layout):
    driver = Driver(model)
    driver.now_ms = 120
    driver.send(SLPOUT, wait_ms=5)
    driver.send(COLMOD, b"\x05")
    driver.send(MADCTL, bytes([layout]))
    driver.send(DISPON)
    return driver


def red_dot(driver, x, y, colour=b"\xf8\x00"):
    driver.send(CASET, struct.pack(">HH", x, x))
    driver.send(RASET, struct.pack(">HH", y, y))
    driver.send(RAMWR, colour)
    return driver.screen.image()


# Waveshare's own layout, then the four turns and offsets that st7789py has for a 240x240 panel.
@pytest.mark.parametrize(
    ("layout", "offset", "seen_at"),
    [
        (0x70, (0, 0), (5, 9)),
        (0x00, (0, 0), (9, 234)),
        (0x60, (0, 0), (5, 9)),
        (0xC0, (0, 80), (230, 5)),
        (0xA0, (80, 0), (234, 230)),
    ],
)
def test_each_turn_of_an_st7789_lands_on_its_glass(layout, offset, seen_at):
    driver = awake(St7789, layout)
    driver.send(INVON)
    picture = red_dot(driver, 5 + offset[0], 9 + offset[1])
    assert (picture.getbbox()[:2], picture.getpixel(seen_at)) == (seen_at, RED)
    assert driver.screen.complaints == []


def test_an_st7789_is_a_negative_until_inverted_and_hides_80_rows():
    driver = awake(St7789, 0xA0)
    assert driver.screen.inverted
    driver.send(INVON)
    assert red_dot(driver, 79, 9).getbbox() is None


def test_a_colour_panel_sleeps_and_a_reset_undoes_its_set_up():
    driver = awake(St7735r, 0xA0)
    assert red_dot(driver, 5, 9).getpixel((5, 9)) == RED
    driver.send(SLPIN)
    assert (driver.screen.on, driver.screen.asleep, driver.screen.image().getbbox()) == (True, True, None)
    driver.reset()
    driver.send(SLPOUT)
    assert len(driver.screen.complaints) == 2
    assert not driver.screen.lit
    driver.send(DISPON)
    assert red_dot(driver, 0, 0, b"\xfc\0\0").getpixel((159, 0)) == RED  # portrait, with 18 bits a dot


@pytest.mark.parametrize(
    ("commands", "seen_at"),
    [(b"\xa1\xc8", (5, 9)), (b"\xc8", (122, 9)), (b"\xa1", (5, 54)), (b"\xa1\xc8\x44", (5, 5))],
)
def test_an_sh1106_can_be_mirrored_and_scrolled(commands, seen_at):
    driver = Driver(Sh1106)
    for command in b"\x81\xaf" + commands + b"\xaf\xb1\x10":  # the first 0xAF is only a contrast
        assert driver.screen.lit == (command in b"\xb1\x10")
        driver.send(command)
    driver.send(0x07, b"\x02")
    assert driver.screen.image().getbbox() == (*seen_at, seen_at[0] + 1, seen_at[1] + 1)
    assert driver.screen.brightness == 0xAF / 255
