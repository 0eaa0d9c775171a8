"""A board's choice between the laptop and its cable, on real CircuitPython."""

import re

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp_tools.bench.emulated import READY_LINE
from kortkamp_tools.bench.usb import EmulatedUsb
from kortkamp_tools.build import drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

# Goes before code.py. It cannot print while the game runs, which would end the relay.
NOTING = b"""
import gc, supervisor
from kortkamp import memory
memory.claim_heap()
from kortkamp.boot import run
def step(app):
    if app.front.held:
        gc.collect()
        print("heap", gc.mem_alloc(), "boards", len(app.node.table.boards), "end.")
        app.front.held = 0
    app.step()
run(supervisor.ticks_ms(), step)
"""
IDLE_KEY = {"macropad": 2, "pybadge": 3}


class Laptop:
    """Passes each board's frames to the next."""

    def __init__(self, rig):
        self.rig = rig
        self.usb = EmulatedUsb(rig)
        self.links = []

    def relay(self, duration_ms):
        for _ in range(duration_ms):
            self.rig.run_ms(1)
            links = self.links = self.usb.poll()
            for place, link in enumerate(links):
                links[(place + 1) % len(links)].write(link.read())

    def gather(self, timeout_ms=1000):
        for _ in range(0, timeout_ms, 10):
            self.relay(10)
            if len(self.links) == len(self.rig.boards):
                return
        raise AssertionError([board.console.text[-300:] for board in self.rig.boards])


def started(*boards):
    rig = Rig(boards)
    rig.run_until_printed(READY_LINE)
    return rig


def noting(kind, **options):
    return Board(kind, drive_files(kind, NOTING), nvm=introduced_nvm(), **options)


def set_open(rig, is_open):
    for board in rig.boards:
        board.console.set_open(is_open)


def heap_and_company(rig, board):
    pressed_ms = board.tap(IDLE_KEY[board.kind])
    rig.run_until(lambda: board.console.time_of("end.", pressed_ms), 500)
    return tuple(map(int, re.findall(r"heap (\d+) boards (\d)", board.console.text)[-1]))


def uses_cables(rig, run):
    before = [len(wire.sent) for wire in rig.wires]
    run(100)
    return [len(wire.sent) > sent for wire, sent in zip(rig.wires, before, strict=True)]


@pytest.mark.emulator("macropad", "pybadge")
def test_boards_follow_a_laptop_that_comes_goes_and_hangs():
    rig = started(pad := noting("macropad", power_on_ms=2000), badge := noting("pybadge"))
    set_open(rig, False)
    rig.run_ms(1000)
    set_open(rig, True)  # as by a terminal
    on_cable, company = heap_and_company(rig, badge)
    assert company == 2

    laptop = Laptop(rig)
    laptop.gather()
    laptop.relay(1000)
    assert uses_cables(rig, laptop.relay) == [False, False]
    relayed, company = heap_and_company(rig, badge)
    assert company == 2
    assert relayed - on_cable < 1200

    set_open(rig, False)
    rig.run_ms(300)
    assert uses_cables(rig, rig.run_ms) == [True, True]
    rig.run_ms(600)
    set_open(rig, True)
    back, company = heap_and_company(rig, badge)
    assert company == 2
    assert back - on_cable < 256

    laptop.gather()
    badge.chip.usb.set_reading(False)
    for _ in range(8):  # it still writes, as the board's buffer fills
        badge.console.write(b"~~")
        rig.run_ms(200)
    rig.run_ms(1200)
    assert uses_cables(rig, rig.run_ms) == [True, True]
    rig.run_ms(500)
    assert heap_and_company(rig, pad)[1] == 2
    assert not any(board.chip.watchdog_resets_ms or "Traceback" in board.console.text for board in rig.boards)


@pytest.mark.emulator("macropad")
def test_a_relayed_board_restarts_into_the_game_and_stops_for_ctrl_c():
    files = drive_files("macropad")
    reloading = NOTING.replace(b"gc.collect()", b"supervisor.reload()")
    rig = started(board := Board("macropad", files | {"code.py": reloading + files["code.py"]}))
    laptop = Laptop(rig)
    laptop.gather()
    for _ in range(20):
        laptop.links[0].write(bytes(range(32)))  # Ctrl-C among them
        laptop.relay(10)
    assert laptop.links and "KeyboardInterrupt" not in board.console.text

    board.tap(IDLE_KEY["macropad"])
    for _ in range(300):
        for link in laptop.links:
            link.write(bytes(8))
        laptop.relay(1)
    assert not laptop.links
    laptop.gather(3000)
    assert board.console.text.count(READY_LINE) == 2

    for _ in range(5):  # for the frames that are on their way
        rig.run_ms(1)
        laptop.usb.poll()
    board.console.write(b"\x03")
    rig.run_until_printed("KeyboardInterrupt", 300)  # before that, no laptop can know to stop writing
    laptop.relay(300)
    assert not laptop.links and ">>>" not in board.console.text


@pytest.mark.emulator("macropad")
def test_ctrl_c_reaches_the_error_screen_behind_unread_frames():
    files = drive_files("macropad")
    failing = NOTING.replace(b"gc.collect()", b"1 // 0")
    rig = started(board := Board("macropad", files | {"code.py": failing + files["code.py"]}))
    board.tap(IDLE_KEY["macropad"])
    rig.run_until_printed("Kortkamp stopped")
    board.console.write(b"c0" * 300 + b"\x03")
    rig.run_until_printed("KeyboardInterrupt", 3000)
