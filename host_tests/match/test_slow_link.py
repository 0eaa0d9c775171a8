import pytest

from kortkamp.match.setup import Setup
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.world import World

MIXED = ("pybadge", "pico", "macropad") * 3


def alarms(world):
    return [board.node.slow_link() for board in world.boards]


@pytest.mark.parametrize(("size", "delay_ms"), [(2, 8), (2, 16), (2, 60), (3, 16), (8, 16)])
def test_every_board_knows_of_a_slow_wire_for_as_long_as_it_is_slow(size, delay_ms):
    world = World(MIXED[:size], size)
    wire = world.boards[1].wire
    wire.delay_ms = delay_ms
    world.run(1800)
    changes = world.boards[0].table.changes
    assert not any(alarms(world))
    assert world.run_until(lambda: all(alarms(world)), 3000)
    assert world.boards[0].table.changes > changes
    assert not world.run_until(lambda: not all(alarms(world)), 3000)
    wire.delay_ms = 0
    assert world.run_until(lambda: not any(alarms(world)), 8000)


def test_a_board_that_is_unplugged_has_no_slow_link():
    world = World(MIXED[:2])
    world.boards[0].wire.delay_ms = 16
    assert world.run_until(lambda: all(alarms(world)), 4000)
    world.connect()
    world.run(400)
    assert not any(alarms(world))


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize(("size", "game", "ppm"), [(2, 1, 200), (8, 2, 15_000)])
def test_busy_boards_on_a_noisy_ring_raise_no_alarm(size, game, ppm, playing):
    world = World(MIXED[:size], 3, Setup(game, 2), noise=0.005, ppm=ppm)
    for board in world.boards:
        if playing:
            Player(world, board, 2, size)
        else:  # scrolling the menu keeps a board painting
            for at in range(0, 9000, 70):
                board.tap(at, board.front.meanings.index(keys.DOWN), 20)
    assert not world.run_until(lambda: any(alarms(world)), 9000, 100)
    assert world.linked()
