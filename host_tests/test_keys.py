"""From bouncing contacts to what a screen hears."""

from itertools import product
from statistics import pstdev

import pytest

from kortkamp.ui.screen import Screen
from kortkamp_tools.sim.world import World


class Listener(Screen):
    def __init__(self, front):
        super().__init__(front)
        self.heard = []  # the key, whether it went down, and all that are held
        self.stamps = []

    def press(self, key, at_ms):
        self.heard.append((key, True, self.front.held))
        self.stamps.append(at_ms)

    def release(self, key, at_ms):
        self.heard.append((key, False, self.front.held))


def listening(kind):
    world = World([kind])
    world.run(200)
    (board,) = world.boards
    board.app.shell.navigator.close()
    world.run(1000)
    board.front.screen = screen = Listener(board.front)
    world.run(200)
    return world, board, screen


TAP = [(1, True, 0b10), (1, False, 0)]


@pytest.mark.parametrize("kind", ["macropad", "pybadge"])
@pytest.mark.parametrize("stalled", [False, True])
def test_whatever_the_scans_see_of_5_ms_of_bounce_a_tap_is_one_press_and_one_release(kind, stalled):
    world, board, screen = listening(kind)
    scanned = board.model.board.keys.index(board.model.board.key(board.model.board.roles[1]))
    for flipped in product((False, True), repeat=6):
        # Six scans fit in 5 ms. Each is made to see the contact either way.
        start = board.cpu.time_of(board.cpu.tick_at(world.now) + 2) - 0.05
        edges = [0.01 + at / 1.024 for at in range(6) if flipped[at] != (at and flipped[at - 1])]
        rebounds = edges + [5.0] * (len(edges) % 2)
        board.keys.change(start, scanned, True, rebounds)
        board.keys.change(start + 15 / 1.024, scanned, False, rebounds)
        board.stall(world.now, 40 if stalled else 0)
        world.run(45)
        assert screen.heard == TAP, flipped
        screen.heard.clear()


def test_a_press_is_heard_at_its_first_scan():
    world, board, screen = listening("macropad")
    board.set_key(world.now, 1, True)
    world.run(1.3)
    assert screen.heard == TAP[:1]


@pytest.mark.parametrize("stall_ms", [0, 150])
def test_quick_taps_and_chords_keep_their_number_and_order(stall_ms):
    world, board, screen = listening("macropad")
    board.stall(world.now, stall_ms)
    board.tap(world.now, 1, hold_ms=15, bounce_ms=5)
    board.tap(world.now + 32, 1, hold_ms=15, bounce_ms=5)
    board.tap(world.now + 64, 2, hold_ms=50, bounce_ms=5)
    board.tap(world.now + 72, 1, hold_ms=15, bounce_ms=5)
    world.run(200)
    assert screen.heard == TAP * 2 + [(2, True, 0b100), (1, True, 0b110), (1, False, 0b100), (2, False, 0)]
    assert screen.stamps[1] - screen.stamps[0] == pytest.approx(32, abs=6)


def test_no_key_stays_held_when_the_queue_has_overflowed():
    world, board, screen = listening("macropad")
    board.stall(world.now, 1000)
    for tap in range(30):
        board.tap(world.now + 32 * tap, tap % 3, hold_ms=15, bounce_ms=5)
    world.run(1100)
    assert not board.front.held
    screen.heard.clear()
    world.tap(board, 1)
    assert screen.heard == TAP


def test_presses_of_one_scan_get_one_time():
    world = World(["macropad"], 1)
    world.run(3000)
    board = world.boards[0]
    times = []
    board.front.screen.press = lambda key, at_ms: times.append(8 * at_ms + board.node.nudge)
    for _ in range(10):
        board.tap(world.now, 0)
        board.tap(world.now, 2)
        world.run(307)
    assert len(times) == 20 and times[::2] == times[1::2]


def test_an_idle_board_times_a_press_more_finely_than_its_stamp():
    world = World(["macropad"], 1)
    world.run(3000)
    board = world.boards[0]
    errors = []

    def press(key, at_ms):
        scanned = board.cpu.time_of(board.cpu.tick_at(pressed_at) + 1)
        errors.append((at_ms - scanned, at_ms + board.node.nudge / 8 - scanned))

    board.front.screen.press = press
    for _ in range(40):
        pressed_at = world.now
        board.tap(pressed_at, 0)
        world.run(307)
    stamped, nudged = (pstdev(column) for column in zip(*errors, strict=True))
    assert stamped > 0.25 and nudged < stamped / 2


def test_a_press_that_waited_for_the_links_work_is_not_dated_by_its_reading():
    world = World(["macropad"], 1)
    world.run(3000)
    board = world.boards[0]
    nudges, to_press, poll = [], [], board.node.poll

    def slow_poll():
        if to_press:
            board.tap(board.cpu.time, to_press.pop())
            board.cpu.time += 1.2
        return poll()

    board.node.poll = slow_poll
    board.front.screen.press = lambda key, at_ms: nudges.append(board.node.nudge)
    for _ in range(20):
        to_press.append(0)
        world.run(1007)
    assert nudges == [0] * 20
