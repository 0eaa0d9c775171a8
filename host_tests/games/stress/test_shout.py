"""The race to shout, at the keys and on the screens."""

import pytest

from host_tests.match.scenes import about_to_shout, started
from kortkamp.games.stress.controls import GRID_KEYS, PAD_KEYS


@pytest.fixture
def world():
    world = started(("macropad", "pico-lcd"))
    about_to_shout(world)
    return world


def results(world):
    world.run(1200)
    return [set(board.texts()) for board in world.boards]


@pytest.mark.parametrize("slot", range(4))
def test_the_earlier_press_of_any_card_key_wins(world, slot):
    first, second = world.boards
    assert "Press at the flip" in second.texts()
    world.run(2100)
    assert {"NOW!", "Any card key!"} <= set(first.texts()) and "NOW!" in second.texts()
    second.tap(world.now, PAD_KEYS[slot])
    first.tap(world.now + 10, GRID_KEYS[slot])
    _, winner = results(world)
    assert first.game.winner == 1 and {"STRESS!", "The first shout won"} <= winner


def test_a_press_just_before_the_flip_locks_its_player_out(world):
    first, second = world.boards
    world.run(1400)
    world.tap(first, GRID_KEYS[0])
    assert "Too soon!" in first.texts()
    world.run(700)
    assert "Too soon!" in first.texts() and "NOW!" not in first.texts()
    world.tap(first, GRID_KEYS[0])
    world.tap(second, PAD_KEYS[0])
    assert first.game.winner == 1


def test_a_draw_says_why(world):
    world.run(7000)
    assert {"A draw!", "Nobody shouted"} <= results(world)[1]


def test_the_race_outlasts_a_pulled_cable(world):
    first, second = world.boards
    world.run(2100)
    world.connect()
    world.run(8000)
    world.connect(world.boards)
    assert world.run_until(lambda: "NOW!" in second.texts() and not second.table.paused, 15_000)
    world.run(700)
    world.tap(second, PAD_KEYS[0])
    assert first.game.winner == 1
