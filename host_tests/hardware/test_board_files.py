"""What the board files ask of the display, the speaker, the keys and the UART."""

from typing import NamedTuple

import pytest

from host_tests.hardware.bench import Bench
from kortkamp.config import parse_config
from kortkamp_tools.common.boards import BOARDS

SLPOUT, INVOFF, INVON, DISPON, MADCTL, COLMOD = 0x11, 0x20, 0x21, 0x29, 0x36, 0x3A
OLED_ON = 0xAF


class Command(NamedTuple):
    sent_ms: int
    data: bytes


def panel_commands(sequence):
    """Reads an init sequence as BusDisplay does."""
    commands, now_ms = {}, 0
    while sequence:
        code, length, waits = sequence[0], sequence[1] & 0x7F, sequence[1] >> 7
        commands[code] = Command(now_ms, sequence[2 : 2 + length])
        now_ms += sequence[2 + length] if waits else 10
        sequence = sequence[2 + length + waits :]
    return commands


def pico_display(settings=""):
    config, unusable = parse_config(settings.encode())
    assert not unusable
    return Bench("pico", "raspberry_pi_pico", config).parts.display


def test_the_pico_wakes_a_landscape_panel_no_faster_and_no_slower_than_it_must():
    display = pico_display()
    commands = panel_commands(display.init_sequence)
    assert (display.size, display.offset, display.auto_refresh) == ((160, 128), (0, 0), False)
    assert commands[SLPOUT].sent_ms == 120
    assert commands[COLMOD] == (240, b"\x05")
    assert commands[DISPON].sent_ms == 240


@pytest.mark.parametrize(
    ("settings", "madctl", "inversion"),
    [
        ("", 0xA0, INVOFF),
        ('KORTKAMP_DISPLAY_ROTATION = "90"\nKORTKAMP_DISPLAY_ORDER = "rgb"', 0xA0, INVOFF),
        ('KORTKAMP_DISPLAY_ROTATION = "270"', 0x60, INVOFF),
        ('KORTKAMP_DISPLAY_ORDER = "BGR"', 0xA8, INVOFF),
        ('KORTKAMP_DISPLAY_INVERT = "true"', 0xA0, INVON),
        ('KORTKAMP_DISPLAY_INVERT = "false"', 0xA0, INVOFF),
    ],
)
def test_settings_reach_the_panel(settings, madctl, inversion):
    commands = panel_commands(pico_display(settings).init_sequence)
    assert commands[MADCTL].data == bytes([madctl])
    assert commands.keys() & {INVOFF, INVON} == {inversion}


def test_offsets_move_the_picture():
    assert pico_display('KORTKAMP_DISPLAY_X_OFFSET = "1"\nKORTKAMP_DISPLAY_Y_OFFSET = 2').offset == (1, 2)


@pytest.mark.parametrize("kind", BOARDS)
def test_every_board_resets_its_display_and_trusts_none_that_it_finds(kind):
    bench = Bench(kind, BOARDS[kind].targets[0].board_id)
    panel, display = BOARDS[kind].panel, bench.parts.display
    assert bench.display_pins["display RESET"].name == panel.pins["reset"]
    assert display.size == (panel.width, panel.height)
    commands = panel_commands(display.init_sequence)
    if panel.bits == 1:
        assert [command.data[-1] for command in commands.values()] == [OLED_ON]
    else:
        assert commands[DISPON].sent_ms >= commands[SLPOUT].sent_ms + 120 >= 240


def test_the_pico_lcd_is_set_up_as_its_makers_driver_does_it():
    bench = Bench("pico-lcd", "raspberry_pi_pico")
    commands = panel_commands(bench.parts.display.init_sequence)
    assert (commands[MADCTL].data, commands[COLMOD].data) == (b"\x60", b"\x05")
    assert commands.keys() & {INVOFF, INVON} == {INVON}
    assert (bench.parts.display.offset, bench.pins["display backlight"].name) == ((0, 0), "GP13")


@pytest.mark.parametrize("board_id", [target.board_id for target in BOARDS["pico"].targets])
def test_revision_b_is_known_by_its_backlights_resistor_and_starts_switched_on(board_id):
    bench = Bench("pico", board_id, revision_b=True)
    assert {job: pin.chip_pin for job, pin in bench.power_pins.items()} == {
        "battery": "GPIO29",
        "switch off": "GPIO22",
    }
    assert (
        bench.display_pins["display backlight"].name == "GP16" and not bench.parts.display.backlight_on_high
    )
    assert bench.parts.switch_off.value is False


def test_the_breadboard_has_no_use_for_the_pins_of_revision_b():
    bench = Bench("pico", "raspberry_pi_pico")
    assert (bench.power_pins, bench.parts.battery, bench.parts.switch_off) == ({}, None, None)
    assert "GP16" not in [pin.name for pin in bench.pins.values()]


def test_the_pybadge_reads_its_battery_and_cannot_cut_it_off():
    bench = Bench("pybadge", "pybadge")
    assert (bench.power_pins["battery"].chip_pin, bench.parts.switch_off) == ("PB01", None)


def test_the_pybadge_loops_one_period_of_a_tone_until_silenced():
    bench = Bench("pybadge", "pybadge")
    assert (bench.dac.playing, bench.amplifier.value) == (None, False)
    for hertz in (440, 2000):
        bench.parts.speaker.tone(hertz, 2)
        playing = bench.dac.playing
        assert playing.loop and bench.amplifier.value
        assert playing.rate / len(playing.wave) == hertz
    bench.parts.speaker.tone(0, 2)
    assert (bench.dac.playing, bench.amplifier.value) == (None, False)


def test_each_volume_is_louder_and_centred_on_the_dacs_rest_level():
    bench = Bench("pybadge", "pybadge")
    swings = [0]
    for volume in (1, 2, 3, 4):
        bench.parts.speaker.tone(440, volume)
        wave = bench.dac.playing.wave
        assert sum(wave) / len(wave) == 0x8000
        assert max(wave) - min(wave) > swings[-1]
        swings.append(max(wave) - min(wave))


@pytest.mark.parametrize(
    ("kind", "pixels", "pressed_level"), [("macropad", 12, False), ("pybadge", 5, True), ("pico", 8, False)]
)
def test_each_board_has_its_own_pixels_and_key_level(kind, pixels, pressed_level):
    bench = Bench(kind, BOARDS[kind].targets[0].board_id)
    assert (bench.parts.kind, len(bench.parts.pixels), bench.pressed_level) == (kind, pixels, pressed_level)


def test_all_boards_scan_and_talk_alike():
    benches = [Bench(kind, board.targets[0].board_id) for kind, board in BOARDS.items()]
    assert len({(bench.scan, bench.parts.uart.baudrate) for bench in benches}) == 1


def test_the_pybadges_receive_buffer_is_a_power_of_two_as_its_uart_demands():
    assert Bench("pybadge", "pybadge").parts.uart.buffer_size.bit_count() == 1
