"""code.py, boot.py and halt.py against fakes. test_emulated_start.py runs them on real CircuitPython."""

import importlib
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

import kortkamp
from kortkamp.boards.parts import Silence

CODE_PY = Path(kortkamp.__file__).parents[1] / "code.py"
STEP_MS = 50


class Reloaded(BaseException):
    pass


class Waiting(BaseException):
    """The error screen is up."""


class Dots(dict):
    def __init__(self, width, height, _colours):
        self.size = (width, height)


class Group(list):
    def __init__(self, scale=1):
        self.scale = scale


class Rp2040:
    """Notes every pair of MHz and volts that it passes through, as CircuitPython sets them."""

    def __init__(self, mhz=125):
        self.states = [(mhz, 1.10)]

    @property
    def frequency(self):
        return round(self.states[-1][0] * 1e6)

    @frequency.setter
    def frequency(self, hertz):
        volts = 1.20 if hertz > 133e6 else 1.10
        self.states += [(self.states[-1][0], volts), (hertz / 1e6, volts)]

    def __setitem__(self, _where, regulator):
        assert regulator[0] & 1
        self.states.append((self.states[-1][0], round(0.55 + 0.05 * (regulator[0] >> 4), 2)))


class Start:
    """One run of the firmware's start-up code, around an app that calls `on_step` with the time."""

    def __init__(self, autoreload=True):
        self.files = {"/code.py": 1, "/kortkamp.json": 2}  # by size
        self.runtime = SimpleNamespace(autoreload=autoreload, serial_bytes_available=0)
        self.fed_ms = []
        self.watchdog = SimpleNamespace(
            mode=None, timeout=0.0, feed=lambda: self.fed_ms.append(self.ticker.now)
        )
        self.ticker = SimpleNamespace(now=0, update=lambda: self.ticker.now)
        self.display = MagicMock(width=160, height=128, brightness=0.1)
        parts = SimpleNamespace(kind="fake", display=self.display, pixels=None, speaker=Silence())
        self.board_file = SimpleNamespace(make=lambda _config: parts, screen=lambda _config: self.display)
        self.on_sleep = self._wait
        self.in_match = False
        self.cpu, self.chip, self.board_id, self.config = Rp2040(), "RP2040", "fake", {}

    def _wait(self):
        raise Waiting

    def _reload(self):
        raise Reloaded

    def _listdir(self, folder):
        return [path[1:] for path in self.files] if folder == "/" else []

    def _stat(self, path):
        if path not in self.files:
            raise OSError(2)
        return (0,) * 6 + (self.files[path], 0, 0, 0)

    def run(self, on_step):
        def step():
            self.ticker.now += STEP_MS
            on_step(self.ticker.now)
            return 1

        app = MagicMock(step=step, ticker=MagicMock(update=self.ticker.update))
        type(app.ticker).now = property(lambda _: self.ticker.now)
        app.node.table.live = lambda: self.in_match
        members = {
            "board": {"board_id": "fake", "DISPLAY": object()},  # released by the last program
            "displayio": {
                "Bitmap": Dots,
                "Group": Group,
                "Palette": lambda colours: [0] * colours,
                "TileGrid": lambda dots, pixel_shader: dots,
            },
            "gc": {"collect": lambda: None, "mem_alloc": lambda: 0},
            "kortkamp.app": {"App": lambda *_: app},
            "kortkamp.boards.installed": {"BOARDS": {self.board_id: "fake"}},
            "kortkamp.config": {"read_config": lambda: (self.config, [])},
            "memorymap": {"AddressRange": lambda start, length: {0x40064000: self.cpu}[start]},
            "microcontroller": {"watchdog": self.watchdog, "cpu": self.cpu},
            "os": {"stat": self._stat, "listdir": self._listdir},
            "supervisor": {"runtime": self.runtime, "reload": self._reload, "ticks_ms": lambda: 0},
            "watchdog": {"WatchDogMode": SimpleNamespace(RESET="reset")},
        }
        modules = {name: SimpleNamespace(**names) for name, names in members.items()}
        modules |= {"kortkamp.boards.fake": self.board_file, "terminalio": None, "fontio": None}
        importlib.import_module("adafruit_display_text")  # while displayio is still the simulator's
        chip = patch.object(sys, "platform", self.chip)
        with chip, patch.dict(sys.modules), patch.object(time, "sleep", lambda _: self.on_sleep()):
            for name in [name for name in sys.modules if name.split(".")[0] == "kortkamp"]:
                del sys.modules[name]
            program = compile(CODE_PY.read_bytes(), CODE_PY, "exec")
            sys.modules.update(modules)
            exec(program, {})

    def lit_rows(self):
        """How many lines of text the error screen has."""
        ((dots,),) = self.display.root_group
        assert max(2 * size - room for size, room in zip(dots.size, (160, 128), strict=True)) <= 0
        return len({y // 6 for (_, y), lit in dots.items() if lit})


def at(when_ms, error):
    def on_step(now_ms):
        if now_ms >= when_ms:
            raise error

    return on_step


@pytest.mark.parametrize("autoreload", [True, False])
def test_play_is_guarded_and_ctrl_c_leaves_the_board_as_it_was(autoreload):
    start, seen = Start(autoreload), set()

    def on_step(now_ms):
        if now_ms > STEP_MS:
            seen.add((start.runtime.autoreload, start.watchdog.mode, start.watchdog.timeout))
        at(20_000, KeyboardInterrupt)(now_ms)

    with pytest.raises(KeyboardInterrupt):
        start.run(on_step)
    assert seen == {(False, "reset", 8)}
    times_ms = [*start.fed_ms, 20_000]
    assert max(later - earlier for earlier, later in zip(start.fed_ms, times_ms[1:], strict=True)) <= 300
    assert (start.runtime.autoreload, start.watchdog.mode) == (autoreload, None)


@pytest.mark.parametrize("path", ["/kortkamp.updating", "/kortkamp.json", "/code.py", "/settings.toml"])
@pytest.mark.parametrize(("in_match", "within_ms"), [(False, 1000), (True, 4000)])
def test_a_change_made_on_purpose_restarts_the_game_and_an_indexers_does_not(path, in_match, within_ms):
    start = Start()
    start.in_match = in_match

    def on_step(now_ms):
        start.files["/.Spotlight-V100"] = now_ms
        if now_ms == 5000:
            start.files[path] = 99
        at(10_000, KeyboardInterrupt)(now_ms)

    with pytest.raises(Reloaded):
        start.run(on_step)
    assert 5000 <= start.ticker.now <= 5000 + within_ms
    assert start.watchdog.mode is None


@pytest.mark.parametrize(("error", "end"), [(KeyboardInterrupt,) * 2, (ValueError, Waiting), (Reloaded,) * 2])
def test_an_rp2040_is_fast_from_before_its_buses_are_made_until_the_game_ends(error, end):
    start, seen = Start(), []
    make = start.board_file.make
    start.board_file.make = lambda config: seen.append(start.cpu.states[-1]) or make(config)
    with pytest.raises(end):
        start.run(at(1000, error))
    assert seen == [(200, 1.15)] and start.cpu.states[-1] == (125, 1.10)
    assert max(mhz for mhz, volts in start.cpu.states if volts < 1.15) < 134


@pytest.mark.parametrize(
    "case",
    [{"chip": "RP2350"}, {"config": {"speed": "stock"}}, {"cpu": Rp2040(mhz=100)}],
    ids=["another chip", "the setting", "the owner's own clock"],
)
def test_the_clock_is_left_alone(case):
    start = Start()
    vars(start).update(case)
    with pytest.raises(KeyboardInterrupt):
        start.run(at(1000, KeyboardInterrupt))
    assert len(start.cpu.states) == 1


def test_an_error_during_an_update_restarts_the_game():
    start = Start()

    def on_step(_now_ms):
        start.files["/kortkamp.json"] = 99
        raise ImportError

    with pytest.raises(Reloaded):
        start.run(on_step)


def test_an_unfinished_update_ends_by_itself_with_auto_reload_off():
    start = Start(autoreload=False)
    start.files["/kortkamp.updating"] = 0
    start.on_sleep = lambda: start.files.pop("/kortkamp.updating")
    with pytest.raises(Reloaded):
        start.run(at(0, AssertionError))
    assert "/kortkamp.updating" not in start.files


def test_the_error_screen_needs_no_font_and_no_pixels_and_is_not_reset():
    start = Start(autoreload=False)
    with pytest.raises(Waiting):
        start.run(at(1000, ValueError("Æ " + "long " * 99)))
    assert (start.watchdog.mode, start.runtime.autoreload, start.display.brightness) == (None, True, 1)
    assert start.lit_rows() == 128 // 12


def test_a_start_that_fails_after_a_display_was_released_still_says_why():
    start = Start()
    start.board_file.make = MagicMock(side_effect=ValueError("D3 in use"))
    with pytest.raises(Waiting):
        start.run(at(0, AssertionError))
    assert start.lit_rows() == 3


def test_with_no_way_to_a_screen_the_reason_is_printed(capsys):
    start = Start()
    start.board_file = SimpleNamespace(make=MagicMock(side_effect=ValueError("D3 in use")))
    with pytest.raises(Waiting):
        start.run(at(0, AssertionError))
    assert "kortkamp: Kortkamp stopped: ValueError: D3 in use" in capsys.readouterr().out


def no_memory(*_):
    raise MemoryError


@pytest.mark.parametrize(
    "fault", ["in play", "at the start", "on the way to a screen", "at the error screen"]
)
def test_a_full_heap_reloads_into_the_error_screen_and_a_key_restarts_the_game(fault, capsys):
    start = Start()
    board_file = vars(start.board_file).copy()
    if fault == "at the start":
        start.board_file.make = no_memory
    elif fault == "on the way to a screen":
        vars(start.board_file).update(make=MagicMock(side_effect=ValueError), screen=no_memory)
    elif fault == "at the error screen":
        start.display.refresh.side_effect = no_memory
    with pytest.raises(Reloaded):
        start.run(at(1000, MemoryError if fault == "in play" else ValueError))
    assert "Traceback" in capsys.readouterr().err and start.watchdog.mode is None

    vars(start.board_file).update(board_file)
    start.display.refresh.side_effect = start.display.root_group = None
    parts = start.board_file.make({})
    parts.keys, parts.event = MagicMock(), SimpleNamespace(pressed=True)
    parts.keys.get_into.side_effect = [False, False, True]
    start.on_sleep = lambda: None
    with pytest.raises(Reloaded), patch.object(sys, "stdin"):
        start.run(at(0, AssertionError))
    assert "kortkamp: Kortkamp stopped: MemoryError" in capsys.readouterr().out
    assert start.lit_rows() == 4 and parts.keys.get_into.call_count == 3

    with pytest.raises(KeyboardInterrupt):
        start.run(at(0, KeyboardInterrupt))


def test_an_unknown_board_is_named(capsys):
    start = Start()
    start.board_id = "another"
    with pytest.raises(Waiting):
        start.run(at(0, AssertionError))
    assert "kortkamp: Unknown board: fake. See docs/adding-a-board.md" in capsys.readouterr().out
