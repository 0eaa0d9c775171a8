"""What the last program left behind, auto-reload and the watchdog, on real CircuitPython."""

import re

import pytest

from host_tests.tools.emulator.probe import boards, both_chips
from kortkamp.link import usb
from kortkamp.match.table import READY as READY_VERB
from kortkamp_tools.build import drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

pytestmark = pytest.mark.emulator

READY = "kortkamp ready"
OFFER = b"Kortkamp link"
# Goes before code.py, and runs each typed line inside the game's step.
LISTENING = b"""
import microcontroller, supervisor, sys
from kortkamp.app import App
real_step = App.step
def step(app):
    if supervisor.runtime.serial_bytes_available:
        exec(sys.stdin.readline(), globals(), {"app": app, "table": app.node.table})
    return real_step(app)
App.step = step
if False:  # what typed lines name, so that `build` does not shorten it
    app.node.submit, app.node.ring.framer.uart, table.live, table.boards
    table.match_id, table.players, table.owners, table.missing, table.linked
"""
WITHOUT_FONTS = b"""
import builtins
real_import = builtins.__import__
def no_fonts(name, *rest):
    if name in ("terminalio", "fontio"):
        raise ImportError(name)
    return real_import(name, *rest)
builtins.__import__ = no_fonts
"""
SENDING = "import board; d = board.DISPLAY; d.brightness = 0.01; [d.bus.send(*each) for each in %r]"
LEFT_DARK = {
    # Inverted, mirrored, scrolled, all lit and off.
    "macropad": SENDING % [(command, b"") for command in (0xA7, 0xA0, 0xC0, 0x51, 0xA5, 0xAE)],
    # Inverted, turned, with 18 bits a dot, off and asleep.
    "pybadge": SENDING % [(0x21, b""), (0x36, b"\x48"), (0x3A, b"\x06"), (0x28, b""), (0x10, b"")],
}
TURNED = "import board; board.DISPLAY.rotation = 90"
RELEASED = "import displayio; displayio.release_displays()"
# The board's shared SPI, unlike a program's own, is not freed with the display.
ON_THE_SHARED_BUS = (
    RELEASED + "; import board, busdisplay, fourwire; "
    "busdisplay.BusDisplay(fourwire.FourWire(board.SPI(), command=board.OLED_DC), b'', width=32, height=32)"
)


def game(kind, before=b"", **options):
    return Board(kind, drive_files(kind, before), **options)


def started(*players):
    rig = Rig(players)
    rig.run_until_printed(READY)
    # Until its last offer to a laptop's relay, the game takes whatever is typed.
    rig.run_until(lambda: all(one.console.output.count(OFFER) == usb._OFFERS for one in players), 5000)
    return rig


def type_and_await(rig, board, typed, answer):
    began_ms = rig.now_ms
    board.console.write(typed.encode())
    rig.run_until(lambda: board.console.time_of(answer, began_ms), 5000)


def ask(rig, board, expression):
    type_and_await(rig, board, f"print('is', repr(({expression})), 'end' + '.')\r", "end.")
    return eval(re.findall(r"^is (.*) end\.", board.console.text, re.MULTILINE)[-1])


def to_repl(rig, board):
    type_and_await(rig, board, "\x03", "Press any key")
    type_and_await(rig, board, "\r", ">>> ")


def at_repl(rig, board, line):
    type_and_await(rig, board, line + "; print('ran' + '.')\r", "ran.")


def hasten_the_watchdog(rig, board):
    """Two seconds in place of eight, which would take long to emulate."""
    assert ask(rig, board, "microcontroller.watchdog.timeout, str(microcontroller.watchdog.mode)") == (
        8,
        "watchdog.WatchDogMode.RESET",
    )
    ask(rig, board, "setattr(microcontroller.watchdog, 'timeout', 2)")


def text_lines(screen):
    picture = screen.image().convert("L")
    tops = range(0, screen.height - 11, 12)
    return sum(bool(picture.crop((0, top, screen.width, top + 12)).getbbox()) for top in tops)


def assert_lit_and_right(screen):
    assert (screen.lit, screen.inverted, screen.brightness, screen.complaints) == (True, False, 1, [])


@both_chips
def test_the_game_comes_up_the_same_whatever_the_last_program_did_to_the_display(kind):
    rig = started(board := game(kind, nvm=introduced_nvm()))
    fresh = board.screen.image()
    assert fresh.getbbox()
    for mischief in [LEFT_DARK[kind], TURNED, RELEASED] + [ON_THE_SHARED_BUS] * (kind == "macropad"):
        to_repl(rig, board)
        at_repl(rig, board, mischief)
        type_and_await(rig, board, "\x04", READY)
        rig.run_until(lambda: board.screen.image() == fresh, 2000, poll_ms=10)  # after the title
        assert_lit_and_right(board.screen)


@boards("macropad", "pybadge", "pico-lcd")
@pytest.mark.parametrize("missing", ["kortkamp/config", "neopixel"])  # before the display is made, and after
def test_a_failed_start_shows_its_reason_after_a_display_was_released(kind, missing):
    rig = Rig([board := game(kind, RELEASED.encode() + b"; import time; time.sleep(0.1)\n")])
    board.drive.remove(f"lib/{missing}.mpy")
    rig.run_until_printed("Kortkamp stopped: ImportError")
    rig.run_until(lambda: board.screen.lit and board.screen.last_change_ms > rig.now_ms - 20, 2000)
    rig.run_ms(1200)
    assert_lit_and_right(board.screen)
    assert 2 <= text_lines(board.screen) <= 4
    assert "Code done running" not in board.console.text


@pytest.mark.emulator("pybadge")
def test_the_error_screen_needs_no_built_in_font(tmp_path):
    rig = started(board := game("pybadge", LISTENING + RELEASED.encode() + WITHOUT_FONTS))
    type_and_await(rig, board, "1 / 0\r", "Kortkamp stopped: ZeroDivisionError")
    rig.run_ms(2700)
    board.screen.image().save(tmp_path / "screen.png")
    assert_lit_and_right(board.screen)
    assert text_lines(board.screen) == 4
    board.tap(0)
    rig.run_until_printed(READY, after_ms=rig.now_ms)


@pytest.mark.emulator("pybadge")
def test_an_indexer_restarts_nothing_but_flash_with_no_serial_port_does():
    rig = started(board := game("pybadge"))
    drive, began_ms = board.mount(), rig.now_ms
    drive.write({".Spotlight-V100/store": "index", "System Volume Information/WPSettings.dat": "12"})
    rig.run_ms(2000)
    assert ".Spotlight-V100/store" in board.drive.files()
    assert board.console.time_of("Code", began_ms) is None

    drive.write({"kortkamp.updating": ""})
    rig.run_until_printed("Update unfinished", 3000)
    drive.write({"kortkamp.json": "{}"})
    drive.remove("kortkamp.updating")
    rig.run_until_printed(READY, after_ms=rig.now_ms)

    drive.write({"kortkamp.updating": "", "kortkamp.json": "{ }"})  # too quick for the marker to be seen
    drive.remove("kortkamp.updating")
    rig.run_until_printed(READY, after_ms=rig.now_ms)
    assert board.chip.watchdog_resets_ms == []


@both_chips
def test_the_watchdog_spares_a_save_the_error_screen_and_the_repl(kind):
    rig = started(board := game(kind, LISTENING))
    hasten_the_watchdog(rig, board)
    before = ask(rig, board, "bytes(microcontroller.nvm[256:768])")
    ask(rig, board, "app.front.saved.set('volume', 1), app.front.saved.write()")
    rig.run_ms(2100)
    assert ask(rig, board, "bytes(microcontroller.nvm[256:768])") != before

    to_repl(rig, board)  # where `flash` holds it
    rig.run_ms(2100)
    at_repl(rig, board, "import supervisor; assert supervisor.runtime.autoreload")
    type_and_await(rig, board, "\x04", READY)

    hasten_the_watchdog(rig, board)
    type_and_await(rig, board, "1 / 0\r", "Kortkamp stopped")
    rig.run_ms(2100)
    assert text_lines(board.screen) >= 3
    assert board.chip.watchdog_resets_ms == []


@both_chips
@pytest.mark.emulator("macropad", "pybadge")
def test_a_hung_board_is_reset_and_comes_back_to_its_seat(kind):
    rig = started(game("macropad", LISTENING), game("pybadge", LISTENING))
    (hung,) = (board for board in rig.boards if board.kind == kind)
    seating = "table.live() and (table.match_id, table.players, table.owners, table.missing, table.linked)"
    rig.run_ms(500)
    for board in rig.boards:
        ask(rig, board, f"app.node.submit(app.ticker.now, 0, {READY_VERB}, 1)")
    rig.run_ms(500)
    seated = ask(rig, hung, seating)
    assert seated[2:] == ([0, 1], 0, True)

    hasten_the_watchdog(rig, hung)
    hung_ms = rig.now_ms
    hung.console.write(b"while True: pass\r")
    rig.run_until(lambda: hung.console.time_of(READY, hung_ms), 10_000, poll_ms=50)
    rig.run_ms(1500)
    assert len(hung.chip.watchdog_resets_ms) == 1
    assert "safe mode" not in hung.console.text.lower()
    assert [ask(rig, board, seating) for board in rig.boards] == [seated, seated]


@pytest.mark.emulator("pybadge")
def test_a_leap_of_the_samd51s_clock_does_not_reach_the_game():
    rig = started(board := game("pybadge", LISTENING))
    clocks = "app.ticker.now, supervisor.ticks_ms()"
    now_ms, ticks = ask(rig, board, clocks)
    board.chip.counter.race()
    rig.run_ms(500)
    later_ms, later_ticks = ask(rig, board, clocks)
    assert (later_ticks - ticks) % 2**29 > 262_144_000
    assert 450 < later_ms - now_ms < 700


def test_two_rp2040s_speed_up_and_are_slow_again_once_one_has_stopped():
    players = stopped, other = game("macropad"), game("macropad", LISTENING)
    rig = started(*players)
    assert ask(rig, other, "microcontroller.cpu.frequency, len(table.boards)") == (200_000_000, 2)
    assert [board.uart.baud_rate for board in players] == [pytest.approx(460_800, rel=0.001)] * 2
    to_repl(rig, stopped)
    rig.run_ms(400)
    assert other.uart.baud_rate == pytest.approx(115_200, rel=0.001)
    assert ask(rig, stopped, "__import__('microcontroller').cpu.frequency") == 125_000_000
    type_and_await(rig, stopped, "\x04", READY)
    rig.run_ms(400)
    assert ask(rig, other, "len(table.boards), app.node.ring.framer.uart.baudrate") == (2, 460_800)


@both_chips
def test_the_claimed_heap_outlasts_a_collection_that_comes_before_anything_lies_in_it(kind):
    program = """import gc
from kortkamp.memory import claim_heap
sizes = [0, 0]
claim_heap()
for at in range(2):
    sizes[at] = gc.mem_free() + gc.mem_alloc()
    gc.collect()
print("grew by", sizes[1] - sizes[0], "finished")
"""
    rig = Rig([board := Board(kind, drive_files(kind) | {"code.py": program})])
    rig.run_until_printed("finished")
    assert "grew by 0 " in board.console.text
