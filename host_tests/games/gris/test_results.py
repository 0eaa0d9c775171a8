"""What the boards show once a round or a match of Gris is over."""

import re

import pytest

from host_tests.games.gris.scenes import (
    MIXED,
    beside,
    cards,
    deal,
    key_for,
    pictures,
    record_tones,
    sign,
    start,
    things,
)
from kortkamp.games.gris.grid import GRID_SIGNS
from kortkamp.ui import effects, keys, renderer


def test_the_last_is_judged_by_press_time_and_eight_results_fit_the_oled():
    world = start(["macropad"] * 8, full=(3, 0))
    boards = world.boards
    # Seat 4 is next to the starter, and seat 2 is seven hops away.
    for seat, at_ms in ((3, 0), (0, 305), (1, 405), (5, 505), (6, 605), (7, 705), (2, 1205), (4, 1209)):
        boards[seat].tap(world.now + at_ms, 0)
    world.run(2800)
    assert all(board.texts()[:2] == ["Eli gets G", "Dina signed first"] for board in boards)
    assert {"Your fastest reaction!", "Safe!", "You took 0.40 s"} <= set(boards[1].texts())
    assert "Too late by 0.01 s" in boards[4].texts() and "You made the sign!" in boards[3].texts()
    world.run(2500)
    rows = [thing[5] for thing in things(boards[1], renderer.TEXT)][2:-1]
    assert rows[1::3] == ["0.30", "0.40", "1.20", "●", "-", "0.50", "0.60", "0.70"]
    assert rows[2::3] == ["G" * (seat == 4) for seat in range(8)]
    assert [name[0] for name in rows[::3]] == list("ABCDEFGH")
    kept = [board.front.saved.values["reaction"] for board in boards]
    assert kept == pytest.approx([305, 405, 1205, 0, 0, 505, 605, 705], abs=2)


def sign_falsely_to_a_pig(world, board):
    for letters in range(4):
        if letters:
            deal(world)
        sign(world, board, then_ms=1500)


def tune(effect):
    return [hertz for hertz in effects._TUNES[effect][::2] if hertz]


@pytest.mark.parametrize(("helper", "remark"), [(False, "Too late by 0.25 s"), (True, "See a glow? Press ②")])
def test_a_letter_and_an_escape_look_and_sound_different(helper, remark):
    world = start(MIXED[:3], {"tempo": 0}, full=(1, 0))
    loser, starter, copier = world.boards
    loser.front.helper = copier.front.helper = helper
    sign(world, starter)
    tones = [record_tones(board) for board in world.boards]
    for board, at_ms in ((copier, 0), (loser, 255), (loser, 400)):
        board.tap(world.now + at_ms, GRID_SIGNS[1])
    world.run(2000)
    assert tones == [tune(effects.ROUND_LOST)] + [tune(effects.ROUND_WON)] * 2
    assert loser.texts()[2:7] == ["G", "_", "_", "_", remark] and "Safe!" in copier.texts()
    world.run(2000)
    assert bool(re.search(r"\d\.\d\d", " ".join(copier.texts()))) != helper


def test_the_pig_squeals_first_and_then_the_others_get_a_trophy_a_win_and_a_tally():
    world = start(MIXED[:3])
    first, pig, _ = world.boards
    tones = [record_tones(board) for board in world.boards]
    sign_falsely_to_a_pig(world, pig)
    world.run(1500)
    assert pictures(pig, "p") and pig.texts()[:3] == ["OINK!", "Bo", "is the pig!"]
    assert first.texts()[:3] == ["GRIS!", "Bo", "is the pig!"]
    for heard in tones:
        assert heard[-len(tune(effects.PIG)) :] == tune(effects.PIG)
    world.run(4000)
    assert first.texts()[:3] == ["Champion!", "You got away!", "Matches won: 1"]
    assert tones[0][-len(tune(effects.MATCH_WON)) :] == tune(effects.MATCH_WON)
    world.run(2500)
    assert first.texts()[0] == "Bo is the pig!" and beside(first, "Bo") == ["●", "GRIS"]
    world.tap(first, key_for(first, keys.RIGHT))
    assert pictures(first, "p")
    assert [board.front.saved.values["wins_gris"] for board in world.boards] == [1, 0, 1]


def test_with_play_on_the_pig_may_walk_away_and_places_are_shown():
    world = start(MIXED[:3], {"play-on": 1})
    first, pig, third = world.boards
    sign_falsely_to_a_pig(world, pig)
    deal(world)
    assert "You are out" in pig.texts() and not cards(pig)
    for _ in range(3):
        sign(world, third, then_ms=1500)
        world.tap(first, key_for(first, keys.GO))
        world.tap(third, key_for(third, keys.GO), gap_ms=800)
    sign(world, third, then_ms=5500)
    assert [text for text in pig.texts() if text[0] == "#"] == ["#1", "#3", "#2"]
    assert [board.front.saved.values["wins_gris"] for board in world.boards] == [1, 0, 0]
