"""When a board collects its garbage, and how long a press can find it drawing."""

from itertools import pairwise

import pytest

from host_tests.match.scenes import lay_out, started
from kortkamp import memory
from kortkamp.games.stress.controls import GRID_KEYS
from kortkamp_tools.sim.cpu import Cpu

FOUR, FIVE, SIX, SEVEN, TEN, JACK = 3, 4, 5, 6, 9, 10


@pytest.fixture
def world():
    world = started(("macropad", "macropad"))
    lay_out(world, [FOUR, TEN], [FIVE, SIX, SEVEN, 7], [JACK, 12, 25, 38])
    return world


def collections_of(board, monkeypatch):
    times = []
    monkeypatch.setattr(
        memory, "collecting", lambda: Cpu.running is board.cpu and times.append(board.cpu.time)
    )
    return times


def test_a_round_in_which_nobody_moves_is_tidied_before_the_link_fills_the_heap(world, monkeypatch):
    times = collections_of(world.boards[0], monkeypatch)
    world.run(13_000)
    assert len(times) >= 3
    assert all(2500 < later - earlier < 4100 for earlier, later in pairwise(times))


@pytest.mark.parametrize("pace_ms", [400, 700, 1100])
def test_steady_play_is_tidied_before_anyone_has_read_the_new_card(world, monkeypatch, pace_ms):
    first, second = world.boards
    times = collections_of(second, monkeypatch)
    moves = []
    for _ in range(12):
        for board in world.boards:
            board.game.tops[0], board.game.active[0] = FOUR, FIVE
        moves.append(world.now)
        first.tap(world.now, GRID_KEYS[0])
        world.run(pace_ms)
    since_a_move = [time - max(move for move in moves if move < time) for time in times if time > moves[0]]
    assert first.game.left[0] == 25 - 12 and 2 <= len(since_a_move) <= 6
    assert 100 <= min(since_a_move) <= max(since_a_move) < 125


def test_a_card_that_lands_in_the_middle_of_a_drawing_starts_it_again(world):
    first = world.boards[0]
    first.tap(world.now, GRID_KEYS[0])
    assert world.run_until(lambda: first.view.unlisted, 100, every_ms=0.1)
    first.node.table.contest.game.tops[1] = JACK
    first.front.wake(0)
    world.run(50)
    half_drawn = first.image()
    first.front.wake(0)
    world.run(50)
    assert first.view.wanted[1][5] == JACK
    assert half_drawn == first.image()
