"""What `bench --attached` does with no CircuitPython: its refusals, its judging and its report."""

import ast
import contextlib
import json

import pytest

from host_tests.tools.flash.bench import MODEL, call, contents, put
from host_tests.tools.test_run import without
from kortkamp.ui import keys as roles
from kortkamp_tools.bench.attached import cables, drift, emulated, keys, saving, session
from kortkamp_tools.bench.attached.board import admit
from kortkamp_tools.bench.attached.figures import KB, MS, amount, measured
from kortkamp_tools.bench.attached.names import statements
from kortkamp_tools.bench.attached.report import report
from kortkamp_tools.build import FIRMWARE, short_names
from kortkamp_tools.build.drive import firmware_files
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import EMULATED
from kortkamp_tools.flash.survey import scan


def flashed(laptop, kind="macropad"):
    board = laptop.plug_in(kind)
    assert call(laptop, "flash").status == 0
    return board


@pytest.fixture
def admitted(laptop):
    with contextlib.ExitStack() as held:
        yield lambda: [
            admit(laptop, found, f"Board {number}", held)
            for number, found in enumerate(scan(laptop).boards, start=1)
        ]


def of_another_version(laptop):
    board = flashed(laptop)
    manifest = json.loads((board.root / "kortkamp.json").read_bytes()) | {"version": "0.9.0"}
    put(board.root, {"kortkamp.json": json.dumps(manifest).encode(), "lib/kortkamp/app.mpy": b"C older"})


@pytest.mark.parametrize(
    ("arrange", "words"),
    [
        (lambda laptop: None, "no board found"),
        (lambda laptop: laptop.plug_in(), "Kortkamp is not installed; run `kortkamp flash`"),
        (lambda laptop: laptop.plug_in(state="bootloader"), "does not run CircuitPython"),
        (lambda laptop: laptop.plug_in("pico", state="micropython"), "does not run CircuitPython"),
        (of_another_version, "the board has Kortkamp 0.9.0"),
        (lambda laptop: put(flashed(laptop).root, {"lib/kortkamp/app.mpy": b"C"}), "missing or changed"),
        (lambda laptop: setattr(flashed(laptop), "has_port", False), "needs its serial port"),
    ],
)
def test_a_board_that_cannot_be_measured_is_told_why_and_left_running(laptop, arrange, words):
    arrange(laptop)
    before = contents(laptop.folder)
    result = call(laptop, "bench", "--attached")
    assert result.status == 1 and words in result.text, result.text
    assert contents(laptop.folder) == before and not any(board.held for board in laptop.boards)


@pytest.mark.parametrize("arguments", ["--attached --quick", "--attached --only ring", "--port COM3"])
def test_flags_of_the_other_kind_of_bench_are_refused(laptop, arguments):
    result = call(laptop, "bench", *arguments.split())
    assert result.status == 2 and "--attached" in result.text


@pytest.mark.thorough
def test_it_needs_no_emulator():
    done = without(["rp2040py", "unicorn", "fatfs", "adafruit_blinka"], ["bench", "--attached", "--help"])
    assert done.returncode == 0, done.stderr


def methods(node):
    return [part.name for part in getattr(node, "body", ()) if isinstance(part, ast.FunctionDef)]


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["macropad", "pybadge"])
def test_a_probe_gets_the_names_that_the_build_has_chosen(kind):
    front = ast.parse(firmware_files(kind)["kortkamp/_front.py"])
    short = short_names(kind)
    in_source = ast.parse((FIRMWARE / "shell/navigator.py").read_bytes()).body[-1]
    public = [short.get(name, name) for name in methods(in_source) if not name.startswith("_")]
    assert any([name for name in methods(node) if name in public] == public for node in front.body)
    assert statements("come_back.come_back('come_back')", kind) == [
        f"come_back.{short['come_back']}('come_back')"
    ]


def taps(*numbers, apart_ms=100):
    return [
        (number, closed, (place * apart_ms + 30 * (not closed) - 150) % 2**29)  # across the clock's wrap
        for place, number in enumerate(numbers)
        for closed in (True, False)
    ]


UP, DOWN, *REST = (
    getattr(roles, f"PAD_{name}") for name in ("UP", "DOWN", "LEFT", "RIGHT", "A", "B", "SELECT", "START")
)


@pytest.mark.parametrize(
    ("events", "found"),
    [
        (taps(UP, DOWN, *REST), "each once, in order"),
        (taps(UP, UP, apart_ms=37) + taps(DOWN, *REST), "each once, in order"),
        (taps(UP, UP, apart_ms=38) + taps(DOWN, *REST), "counted twice: UP"),
        (taps(UP, *REST), "not heard: DOWN"),
        (taps(DOWN, UP, *REST), "heard in this order: DOWN, UP, LEFT, RIGHT, A, B, SELECT, START"),
    ],
)
def test_keys_are_judged_as_the_game_counts_them(events, found):
    figure = keys.judge_keys(BOARDS["pybadge"], events)
    assert (figure.measured, figure.met) == (found, found == "each once, in order")


def test_a_knob_must_count_down_when_turned_clockwise():
    assert [keys.judge_knob(turned).met for turned in (-3, 0, 3)] == [True, False, False]


@pytest.mark.parametrize(
    ("board_s", "found", "met"),
    [(100.003, "+30 ppm, give or take 20", True), (97.5, "-25000 ppm, give or take 20", False)],
)
def test_drift(board_s, found, met):
    figure = drift.drift(drift.Mark(0.001, 50, 7), drift.Mark(0.001, 150, 7 + board_s))
    assert (figure.measured, figure.met) == (found, met)


def test_a_board_with_no_cable_is_told_how_to_get_one_measured(laptop, admitted):
    flashed(laptop)
    ((_, figure),) = cables.cables(admitted())
    assert figure.met is None and "no cable" in figure.measured and "OUT to its own IN" in figure.measured


def test_saved_data_that_has_changed_is_put_back_and_is_a_fault(laptop, admitted):
    board = flashed(laptop)
    before = bytes(board.nvm[0 : len(board.nvm)])
    (attached,) = admitted()
    assert saving.put_back(attached, before).met
    board.nvm[3000:3002] = b"no"
    assert saving.put_back(attached, before).met is False
    assert bytes(board.nvm[0 : len(board.nvm)]) == before


def test_the_report_has_each_boards_own_counterpart_and_nothing_personal(laptop, admitted):
    settings = b'KORTKAMP_NAME = "Gudrun"\nKORTKAMP_SPEED = "stock"\nCIRCUITPY_WIFI_SSID = "home"\n'
    for kind in ("pico", "pico2", "pybadge"):
        put(flashed(laptop, kind).root, {"settings.toml": settings})
    boards = admitted()
    paint = "Painting all of Stress's table"
    for board in boards:
        board.figures += [measured(paint, 777, MS), measured("Heap", 777, KB)]
    with session._noting_failure(boards[:1], "Saving"):
        raise Failure(f"unexpected answer on {boards[0].console.device}: b'Gudrun'")
    text = report(boards, left_out=1)
    for word in ("Gudrun", "home", str(laptop.folder), laptop.boards[0].uid, laptop.boards[0].device):
        assert word not in text
    pico, pico2, pybadge = text.split("### ")[1:]
    assert "speed = stock" in pico and "1 more" in text
    assert amount(emulated.emulated(MODEL["pico"]).figures[paint][MS], MS) in pico
    assert pico2.count(" ms") == pico2.count(" KB") == 1 and "has no emulator" in pico2
    assert pybadge.count(" ms") == 1 and "sizes but no times" in pybadge


def test_every_emulated_board_has_its_figures():
    assert all(emulated.emulated(MODEL[kind]).figures for kind in EMULATED)
