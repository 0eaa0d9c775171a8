"""The battery on real CircuitPython. On a battery there is no console, so these go by screen and pins."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.saved import Saved
from kortkamp.ui import keys
from kortkamp_tools.build import drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

GAUGE = [(143 + 4 * bar, 33) for bar in range(3)]
# Ahead of code.py: the board's time leaps past ten idle minutes, five seconds after it has started.
TEN_MINUTES_LATER = b"""
import supervisor
from kortkamp import memory
memory.claim_heap()
from kortkamp.boot import run
def step(app):
    if 5000 < app.ticker.now < 600000:
        app.ticker.now += 600000
    app.step()
run(supervisor.ticks_ms(), step)
"""


def on_battery(kind, volts, ahead=b""):
    return Board(kind, drive_files(kind, ahead), nvm=introduced_nvm(), volts=volts, usb=False)


def wait(rig, duration_ms):
    with rig.dozing():
        rig.run_ms(duration_ms)


def until(rig, condition, timeout_ms):
    with rig.dozing():
        return rig.run_until(condition, timeout_ms, poll_ms=100)


def bars(board):
    picture = board.screen.image()
    return sum(picture.getpixel(dot) != picture.getpixel((0, 0)) for dot in GAUGE)


def warns(board):
    """A notice has an orange bar for a heading."""
    red, green, blue = board.screen.image().getpixel((6, 24))
    return red > 200 > green > blue


def press(rig, board, *roles):
    for role in roles:
        board.tap(role)
        wait(rig, 900)


@pytest.mark.emulator("pico")
def test_revision_b_shows_its_cells_warns_and_switches_off(tmp_path):
    rig = Rig([board := on_battery("pico", 2.45)])
    wait(rig, 4000)
    assert bars(board) == 2 and board.screen.brightness == pytest.approx(1, abs=0.01)
    board.screen.image().save(tmp_path / "menu.png")
    board.battery.volts = 2.0
    until(rig, lambda: warns(board), 8000)
    wait(rig, 1700)
    board.screen.image().save(tmp_path / "low.png")
    press(rig, board, keys.PAD_A)
    assert not warns(board) and bars(board) == 0
    board.battery.volts = 1.85
    warned_ms = until(rig, lambda: warns(board), 8000)
    wait(rig, 1000)
    board.screen.image().save(tmp_path / "flat.png")
    assert until(rig, lambda: not board.chip.powered, 21_000) - warned_ms > 19_000
    board.battery.volts = 3.0
    board.power_on()
    wait(rig, 4000)
    assert bars(board) == 3


@pytest.mark.emulator("pico")
@pytest.mark.parametrize(
    ("volts", "stays_on"), [(2.8, False), (4.7, True), (None, True)], ids=["cells", "charger", "breadboard"]
)
def test_only_revision_b_on_its_cells_switches_off_when_idle(volts, stays_on, tmp_path):
    rig = Rig([board := on_battery("pico", volts, TEN_MINUTES_LATER)])
    wait(rig, 10_000)
    board.screen.image().save(tmp_path / "idle.png")
    assert warns(board) != stays_on
    assert board.screen.brightness == pytest.approx(0.1 if volts == 4.7 else 1, abs=0.01)
    wait(rig, 9000)
    assert board.chip.powered == stays_on


@pytest.mark.emulator("pico")
def test_revision_b_dims_its_backlight_and_is_still_known_after_a_reload():
    rig = Rig([board := Board("pico", drive_files("pico"), nvm=introduced_nvm(), volts=4.7)])
    rig.run_until_printed("kortkamp ready")
    wait(rig, 2500)
    press(rig, board, keys.PAD_UP, keys.PAD_A, keys.PAD_A, *[keys.PAD_DOWN] * 6, keys.PAD_LEFT)
    assert (
        board.screen.brightness == pytest.approx(0.65, abs=0.01)
        and Saved(bytearray(board.nvm)).get("backlight") == 4
    )
    board.console.write(b"\x03")
    wait(rig, 500)
    board.console.write(b"\x04")
    rig.run_until_printed("kortkamp ready", after_ms=rig.now_ms)
    assert board.screen.brightness == pytest.approx(0.65, abs=0.01)


@pytest.mark.emulator("pybadge")
def test_a_flat_pybadge_warns_and_stops_the_match_for_both(tmp_path):
    boards = flat, other = on_battery("pybadge", 3.8), on_battery("pybadge", 4.1)
    rig = Rig(boards)
    wait(rig, 8000)
    assert [bars(board) for board in boards] == [2, 3]
    for board in boards:
        press(rig, board, keys.PAD_START)
    wait(rig, 3000)
    flat.battery.volts = 3.3
    until(rig, lambda: warns(flat), 8000)
    wait(rig, 2000)
    for name, board in (("flat", flat), ("other", other)):
        board.screen.image().save(tmp_path / f"{name}.png")
    red, green, blue = other.screen.image().getpixel((100, 32))
    assert red > green > 150 > blue, "the pause menu's first row is gold"
    press(rig, flat, keys.PAD_A)
    assert flat.screen.image().tobytes() == other.screen.image().tobytes()
