"""The pages, the saved data and the last screen, on real CircuitPython."""

import re

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.ui import keys
from kortkamp_tools.bench.reader import card_in
from kortkamp_tools.build import FIRMWARE, drive_files, library_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

pytestmark = pytest.mark.emulator

# The game, but any byte on the console makes it tell where it is.
REPORTING = """
import gc, sys, supervisor
from kortkamp import boot
def reporting_step(app):
    if app.step() > 0 and supervisor.runtime.serial_bytes_available:
        sys.stdin.read(1)
        gc.collect()
        heap = gc.mem_alloc()
        front = app.front
        rows = front.screen.rows() if hasattr(front.screen, "rows") else []
        modules = sorted([module.__name__ for module in sys.modules.values()])
        print("report", (type(front.screen).__name__, heap, modules, rows), "end")
if False:  # so that `build` does not shorten the screens' names
    _.Settings, _.SelfTest, _.Records, _.Seats, _.Goal, _.HowTo, _.Options, _.Ending, _.People
    _.KeyTest, _.LightTest, _.ScreenTest
boot.run(0, reporting_step)
"""


def reporting():
    return library_files("macropad", REPORTING.encode()) | {"code.py": REPORTING}


class Handheld:
    def __init__(self, files, first_words="kortkamp ready", new=False):
        self.board = Board("macropad", files, nvm=b"" if new else introduced_nvm())
        self.rig = Rig([self.board])
        self.rig.run_until_printed(first_words)
        # Until then, the game listens at the console for a laptop's relay.
        self.rig.run_ms(3000 if new else 2300)

    def tap(self, key):
        self.board.tap(key)
        self.rig.run_ms(50)

    def press(self, meaning):
        self.read()
        self.tap(keys.GRID.index(meaning))

    def read(self):
        """Until a new screen takes presses."""
        with self.rig.dozing():
            self.rig.run_ms(900)

    def report(self):
        """Once the screen is painted: its name, the heap, the loaded modules and its rows."""
        began_ms = self.rig.now_ms
        self.board.console.write(b"?")
        self.rig.run_until_printed(" end", after_ms=began_ms)
        return eval(self.board.console.text.rpartition("report ")[2].partition(" end")[0])

    def up(self, rows=1):
        self.rig.run_to(self.board.turn(-rows) + 20)

    def open(self, *rows_down):
        """From the menu's first row, a level at a time."""
        for rows in rows_down:
            if rows:
                self.up(-rows)
            self.press(keys.OK)

    def lit_lines(self):
        """Which of the console font's five lines have text."""
        image = self.board.screen.image().convert("L")
        return [bool(image.crop((0, top, 128, top + 12)).getbbox()) for top in range(0, 60, 12)]


def test_every_page_opens_and_gives_its_heap_back():
    handheld = Handheld(reporting())
    _, _, modules, _ = handheld.report()

    def visit(way, name, *deeper):
        handheld.open(*way)
        heaps = []
        for way_in, expected in ((lambda: None, name), *deeper):
            way_in()
            screen, heap, _, _ = handheld.report()
            assert screen == expected
            heaps.append(heap)
        while (found := handheld.report())[0] != "Lobby" or found[3][0][0] != "ready":
            handheld.tap(keys.KNOB) if found[0] == "Position" else handheld.press(keys.BACK)
        handheld.up(way[0])
        assert set(found[2]) - set(modules) <= set()
        print(name, "open:", max(heaps), "closed:", found[1])
        return found[1]

    def to_self_test():
        handheld.up()
        handheld.report()
        handheld.press(keys.OK)

    def to_position():
        handheld.press(keys.GO)

    for page in (
        # This is first, so that the table of names grows in it.
        ((1, 0), "Practice", (to_position, "Position")),
        ((-1, 0), "Settings", (to_self_test, "SelfTest")),
        ((-1, 1), "Records"),
        ((-1, 2), "Seats"),
        ((1, 1), "Goal"),
        ((1, 2), "HowTo"),
        ((3,), "Options"),
    ):
        before = handheld.report()[1]
        first, second = visit(*page), visit(*page)
        # CircuitPython never frees the names that a module brought, so only a second visit is free.
        assert first - before < (7500 if page[1] == "Practice" else 1500)
        assert second - first < 300


def test_fire_like_swaps_and_the_self_test_runs_afterwards():
    handheld = Handheld(reporting())
    board, rig = handheld.board, handheld.rig

    def choose(rows_up, expected):
        handheld.up(rows_up)
        handheld.report()
        handheld.press(keys.OK)
        screen, heap, _, _ = handheld.report()
        print(screen, heap)
        assert screen == expected

    handheld.press(keys.RIGHT)
    handheld.report()
    handheld.press(keys.GO)
    assert handheld.report()[0] == "Play"
    rig.run_ms(3200)
    hand_card, table_card = (0, 0, 18, 31), (91, 3, 109, 32)
    given, taken = (card_in(board.screen.image(), box) for box in (hand_card, table_card))
    assert given != taken
    handheld.tap(6)
    handheld.tap(1)
    handheld.report()
    rig.run_ms(100)
    assert [card_in(board.screen.image(), box) for box in (hand_card, table_card)] == [taken, given]
    handheld.tap(keys.KNOB)
    assert handheld.report()[0] == "Paused"
    choose(2, "Settings")
    handheld.press(keys.BACK)
    handheld.report()
    choose(-1, "Lobby")
    choose(1, "Lobby")
    choose(0, "Settings")
    choose(1, "SelfTest")
    choose(0, "KeyTest")
    for key in range(13):
        handheld.tap(key)
    handheld.up(1)
    handheld.up(-1)
    rig.run_ms(1200)
    assert handheld.report()[3][0][2] == "✓ all work"
    for test in ("LightTest", "ScreenTest"):
        choose(-1, test)
        handheld.press(keys.BACK)
        handheld.report()
    rig.wires[0].plug()
    rig.run_ms(300)
    assert handheld.report()[3][-1][2] == "✓ looped to itself"


def test_a_new_board_takes_a_name_and_a_face_with_six_green_presses_and_then_knows_both():
    handheld = Handheld(reporting(), new=True)
    for expected in ("Language", "FirstName", "FirstFace", "LearnOrPlay", "Lobby", "Goal"):
        screen, heap, _, _ = handheld.report()
        print(screen, heap)
        assert screen == expected
        if screen == "FirstName":
            handheld.open(-2, -1)
        handheld.press(keys.GO)
    assert handheld.report()[0] == "Play"
    handheld.board.reset()
    handheld.rig.run_until_printed("kortkamp ready", after_ms=handheld.rig.now_ms)
    handheld.rig.run_ms(2300)
    handheld.open(-1, 0)
    assert handheld.report()[3][0] == ("name", "Name", "Åø")


def test_a_setting_survives_a_reset_and_ctrl_c_reaches_the_repl():
    handheld = Handheld(reporting())
    board, rig = handheld.board, handheld.rig
    handheld.open(-1, 0, 2)  # more, settings, language
    rig.run_ms(2000)
    board.reset()
    rig.run_until_printed("kortkamp ready", after_ms=rig.now_ms)
    rig.run_ms(2300)
    assert ("options", "Valg", "") in handheld.report()[3]
    assert_ctrl_c_reaches_the_repl(handheld)


def assert_ctrl_c_reaches_the_repl(handheld):
    console, rig = handheld.board.console, handheld.rig
    for typed, answer in ((b"\x03", "KeyboardInterrupt"), (b"\r", ">>> "), (b"6 * 7\r", "42\r\n")):
        rig.run_ms(300)
        console.write(typed)
        rig.run_until_printed(answer, after_ms=rig.now_ms)


def test_an_uncaught_error_is_shown_and_printed_and_a_key_restarts(tmp_path):
    files = drive_files("macropad")
    del files["lib/kortkamp/shell/text/en/settings.txt"]
    handheld = Handheld(files)
    board, rig = handheld.board, handheld.rig
    handheld.open(-1, 0)
    rig.run_until_printed("kortkamp: Kortkamp stopped: OSError")
    rig.run_ms(3000)
    board.screen.image().save(tmp_path / "screen.png")
    assert "Traceback (most recent call last)" in board.console.text
    for module, statement in (
        ("shell.pages.settings", "super().read_words()"),
        ("ui.files", "with open("),
    ):
        (number,) = re.findall(rf'File "kortkamp.{module}", line (\d+)', board.console.text)[-1:]
        assert (
            statement
            in (FIRMWARE / f"{module.replace('.', '/')}.py").read_text().splitlines()[int(number) - 1]
        )
    assert handheld.lit_lines() == [True] * 5
    assert set(board.pixels.colours) == {(0, 0, 0)}
    handheld.press(keys.GO)
    rig.run_until_printed("kortkamp ready", after_ms=rig.now_ms)
    assert_ctrl_c_reaches_the_repl(handheld)


def test_an_unknown_board_says_so(tmp_path):
    code = "from kortkamp import boot\nboot.BOARDS.clear()\nboot.run(0)"
    handheld = Handheld(
        library_files("macropad", code.encode()) | {"code.py": code},
        "Unknown board: adafruit_macropad_rp2040",
    )
    handheld.rig.run_ms(1000)
    handheld.board.screen.image().save(tmp_path / "screen.png")
    assert handheld.lit_lines()[:4] == [True] * 4
    assert_ctrl_c_reaches_the_repl(handheld)


def test_an_idle_board_restarts_before_its_times_outgrow_a_small_int():
    ageing = """
from kortkamp import app, boot
start = app.App.__init__
def start_old(self, *parts):
    start(self, *parts)
    self.ticker.now += 10 * 86_400_000 - 1000
app.App.__init__ = start_old
boot.run(0)
"""
    handheld = Handheld(library_files("macropad", ageing.encode()) | {"code.py": ageing})
    handheld.rig.run_until_printed("kortkamp ready", timeout_ms=4000, after_ms=handheld.rig.now_ms)
    assert "Traceback" not in handheld.board.console.text
