"""`bench --attached` through real mpremote, on emulated boards.

With KORTKAMP_RECORD=1, each whole run writes its figures into bench/attached/emulated.json.
"""

import contextlib
import itertools
import json
import os
import re

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.tools.flash.bench import MODEL, call
from host_tests.tools.flash.test_emulated import READY, EmulatedLaptop, needs_pty
from kortkamp_tools import build
from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.attached import drift, emulated, keys, memory, session, times
from kortkamp_tools.bench.attached.board import probes
from kortkamp_tools.bench.attached.figures import KB, amount
from kortkamp_tools.bench.attached.names import statements
from kortkamp_tools.bench.heap_scale import probe
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.emulator.images import EMULATED
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.emulator.serial_ports import SerialPorts
from kortkamp_tools.saves import nvm_holding

pytestmark = needs_pty

OWNER = "Gudrun"
SCORES = nvm_holding({"intro": 0, "id": 77, "wins_gris": 12})
CLOCK_PPM = 3000
# No two runs are alike. A stale pointer has kept 1.6 KB, and a Pico has taken 17% longer to start.
KB_APART, SHARE_APART = 2, 0.25


class Unattended(EmulatedLaptop):
    def __init__(self, folder, ports, boards):
        super().__init__(folder, ports, boards)
        self.paused, self.boards = ports.paused, boards

    def ask(self, question):
        return None

    def holdings(self):
        with self.paused():
            return [(board.drive.files(), board.nvm) for board in self.boards]


class Attended(Unattended):
    """The owner presses what is asked for, and says yes only to what the board really does."""

    def ask(self, question):
        (board,) = self.boards
        acts = {"screen": sees_the_card, "Press": presses, "lights": sees_lights, "tones": hears_tones}
        with self.paused() as rig:
            return "y" if any(act(rig, board) for word, act in acts.items() if word in question) else "n"


def sees_the_card(rig, board):
    image = board.screen.image().convert("RGB")
    corners = itertools.product((0, image.width - 1), (0, image.height - 1))
    middle = (image.getpixel((8, y)) for y in range(image.height))
    bands = [
        hue for hue, _ in itertools.groupby(dot.index(max(dot)) for dot in middle if 200 < max(dot) < 248)
    ]
    return all(min(image.getpixel(corner)) > 200 for corner in corners) and (
        bands == [0, 1, 2] or BOARDS[board.kind].panel.bits == 1
    )


def presses(rig, board):
    described = BOARDS[board.kind]
    rig.run_ms(100)
    for key in keys.in_order(described):
        board.tap(described.keys.index(key), hold_ms=10, bounce_ms=2)
        rig.run_ms(20)
    if described.knob:
        rig.run_to(board.turn(2) + 5)


def sees_lights(rig, board):
    count, began_ms = len(board.pixels.colours), rig.now_ms
    rig.run_ms(1900 + 200 * count)
    shown = [frame.colours for frame in board.pixels.frames_after(began_ms - 50)]
    wanted = [(hue,) * count for hue in ((32, 0, 0), (0, 32, 0), (0, 0, 32))]
    wanted += [tuple((32 * (at == lit),) * 3 for at in range(count)) for lit in range(count)]
    return any(shown[first:][: len(wanted)] == wanted for first in range(len(shown)))


def hears_tones(rig, board):
    heard = []
    for _ in range(480):
        rig.run_ms(5)
        heard.append(board.speaker.hertz)
    notes = [hertz for hertz, _ in itertools.groupby(heard) if hertz]
    return notes[:6] == pytest.approx([523, 659, 784, 1800, 1800, 1800], rel=0.01)


@contextlib.contextmanager
def plugged_in(tmp_path, monkeypatch, kinds, kind_of_laptop=Unattended):
    """One board has its OUT joined to its IN. Afterwards all must be as they were, and run the game."""
    named = {"settings.toml": f'KORTKAMP_NAME = "{OWNER}"\n'}
    boards = [Board(kind, build.drive_files(kind) | named, nvm=SCORES, clock_ppm=CLOCK_PPM) for kind in kinds]
    rig = Rig(boards)
    rig.wires[0].plug()
    with rig.dozing():
        rig.run_until_printed(READY)
        rig.run_ms(1200)  # for CircuitPython to flush its boot_out.txt
    monkeypatch.setattr(drift, "perf_counter", lambda: rig.now_ms / 1000)
    with SerialPorts(rig) as ports:
        laptop = kind_of_laptop(tmp_path, ports, boards)
        before = laptop.holdings()
        yield laptop, rig
    rig.run_until(lambda: all(map(runs_its_own_game, boards)), 5000)
    assert laptop.holdings() == before


def runs_its_own_game(board):
    """A game that a probe has started says this behind the REPL's OK."""
    return board.console.text.splitlines()[-1].startswith(READY)


def bench(laptop):
    """With the report apart from what led up to it."""
    result = call(laptop, "bench", "--attached")
    result.report = result.text.partition("## Kortkamp")[2]
    private = [OWNER, *(port.device for port in laptop.ports()), *(port.uid for port in laptop.ports())]
    private += [str(drive.root.parent) for drive in laptop.drives()]
    assert not [word for word in private if word.lower() in result.report.lower()], result.report
    return result


def cells(report, name):
    """For each board that has this row: the verdict, what was found, and the emulated figure."""
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in report.splitlines()]
    return [(row[0], row[2], row[3]) for row in rows if row[1:2] == [name]]


def heap_at_power_on(kind):
    program = "\n".join(statements(probes("capacity") + probe(1024 * heap_tour.HELD_BACK_KB), kind))
    rig = Rig([board := Board(kind, build.drive_files(kind) | {"code.py": program})])
    rig.run_until_printed(READY)
    board.console.write(b"0 print('size', capacity())\r")
    rig.run_until_printed("done")
    return int(re.findall(r"size (\d+)", board.console.text)[0])


def record(model, **entries):
    recorded = json.loads(emulated.FILE.read_text(encoding="utf-8"))
    known = {"circuitpython": "", "heap_at_power_on": 0, "figures": {}}
    recorded[emulated.key(model)] = recorded.get(emulated.key(model), known) | entries
    emulated.FILE.write_text(json.dumps(recorded, indent=2) + "\n", encoding="utf-8")


def one_of_each_chip_unless_thorough(kind):
    more = [] if kind in ("macropad", "pybadge") else [pytest.mark.thorough]
    return pytest.param(kind, marks=[pytest.mark.emulator(kind), *more])


@pytest.mark.parametrize("kind", [one_of_each_chip_unless_thorough(kind) for kind in EMULATED])
def test_a_whole_run_gives_the_figures_that_the_report_calls_emulated(tmp_path, monkeypatch, kind):
    runs, measure = [], session.measure
    monkeypatch.setattr(session, "measure", lambda *given: runs.append(measure(*given)) or runs[0])
    recording = os.environ.get("KORTKAMP_RECORD")
    heap = heap_at_power_on(kind)
    if recording:
        record(MODEL[kind], heap_at_power_on=heap)
    with plugged_in(tmp_path, monkeypatch, [kind], Attended) as (laptop, _):
        result = bench(laptop)
    assert result.status == 0, result.text
    described = BOARDS[kind]
    asked = {"Screen": True, "Keys": True, "Knob": described.knob, "Lights": described.pixels}
    for name, has_it in (asked | {"Sound": described.speaker, memory.NAME: True}).items():
        assert [row[0] for row in cells(result.report, name)] == ["ok"] * bool(has_it), name
    ppm, doubt = map(int, re.findall(r"\d+", cells(result.report, drift.NAME)[0][1]))
    assert abs(ppm - CLOCK_PPM) < 100 + doubt < 500

    (board,), _ = runs[0]
    has_times = board.model.chip != "SAMD51"
    found = {one.name: one.values for one in board.figures if one.values and (has_times or KB in one.values)}
    if recording:
        return record(board.model, circuitpython=board.circuitpython, figures=found)
    recorded = emulated.emulated(board.model)
    assert (recorded.circuitpython, recorded.figures.keys()) == (board.circuitpython, found.keys())
    assert recorded.heap_at_power_on == pytest.approx(heap, abs=1024 * KB_APART)
    for name, values in recorded.figures.items():
        ((unit, value),) = values.items()
        apart = KB_APART if unit == KB else SHARE_APART * value
        assert found[name][unit] == pytest.approx(value, abs=apart), f"{name}: record it anew"
        assert cells(result.report, name)[0][2] == amount(value, unit)
    assert ("gives sizes but no times" in result.report) != has_times


@pytest.mark.emulator
def test_two_boards_with_too_little_memory_a_poor_wire_and_nobody_at_the_keyboard(tmp_path, monkeypatch):
    monkeypatch.setattr(times, "steps_and_paint", lambda board: [])
    monkeypatch.setattr(memory, "HELD_BACK_KB", 150)
    with plugged_in(tmp_path, monkeypatch, ["macropad"] * 2) as (laptop, rig):
        rig.wires[0].noise = 0.005
        result = bench(laptop)
    assert result.status == 1, result.text
    assert [row[1] for row in cells(result.report, "Cable in")] == ["hears Board 2", "hears Board 1"]
    for baud, hop_ms in ((115200, 1.04), (256000, 0.47), (460800, 0.26)):  # the time of 12 bytes
        sound, poor = (int(row[1].split()[0]) for row in cells(result.report, f"Frames lost at {baud} baud"))
        assert sound == 0 and 15 < poor < 55  # 28% of such frames
        ((_, lap, _),) = cells(result.report, f"Lap at {baud} baud, per board")
        assert hop_ms < float(lap.split()[0]) < hop_ms + 0.5 and lap.endswith("ring of 2")
    assert [row[0] for row in cells(result.report, "Frames lost at 115200 baud")] == ["ok", "FAULT"]
    trials = cells(result.report, memory.NAME)
    assert [(verdict, "MemoryError" in found) for verdict, found, _ in trials] == [("FAULT", True)] * 2
    assert result.report.count("no terminal to answer on") == 2


@pytest.mark.emulator
def test_ctrl_c_or_a_pulled_cable_in_mid_game_leaves_the_board_as_it_was(tmp_path, monkeypatch):
    def win_and(mishap):
        def start_round(game, kind):
            game.do("front.saved.set('wins_gris', 99); front.saved.write()")
            mishap(game.boards[0].console)

        monkeypatch.setattr(heap_tour, "start_round", start_round)

    def interrupt(console):
        raise KeyboardInterrupt

    def unplug(console):
        """The board keeps its power, as one with a battery does."""
        with laptop.paused(), open(os.devnull) as nothing:
            rig.boards[0].console.set_open(False)
            os.dup2(nothing.fileno(), console._serial.fileno())

    with plugged_in(tmp_path, monkeypatch, ["macropad"]) as (laptop, rig):
        win_and(interrupt)
        with pytest.raises(KeyboardInterrupt):
            bench(laptop)
        assert runs_its_own_game(rig.boards[0])
        win_and(unplug)
        result = bench(laptop)
    assert result.status == 1 and "plug it in and press reset" in result.text, result.text
    assert cells(result.report, "Steps and painting")[0][:2] == ("FAULT", "failed: lost contact over USB")
    assert cells(result.report, "Start of code.py until it is ready")


@pytest.mark.emulator
@pytest.mark.parametrize("erase", [False, True])
def test_only_the_save_that_is_said_to_erase_puts_the_data_at_risk(erase):
    program = probes("saving") + f"time.sleep(0.1)\nprint('begun')\nprint('took', save({erase}), 'us')"
    files = build.library_files("macropad") | {"code.py": "\n".join(statements(program, "macropad"))}
    board = Board("macropad", files, nvm=SCORES)
    rig = Rig([board])
    before = board.nvm
    rig.run_until_printed("begun")
    moments = set()
    rig.run_until(lambda: moments.add(board.nvm) or " us" in board.console.text, 1000, poll_ms=0.05)
    assert re.search(r"took \d+ us", board.console.text) and board.nvm == before
    assert (moments != {before}) == erase
