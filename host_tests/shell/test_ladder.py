"""Climbing a ladder, by the keys."""

import pytest

from host_tests.ui.user import setup_for, start, switch_on, win
from kortkamp.match import restore, snapshot
from kortkamp.match.setup import GAME_ROW, LEVEL_ROW, Setup
from kortkamp.rules import catalog
from kortkamp.rules.game import ignore
from kortkamp.shell.climbing import beaten
from kortkamp.ui import keys

STRESS = catalog.ABOUT[0].ladder
BEGINNER, EASY, CASUAL = STRESS[:3]


def finish(user, winner=0):
    win(user, winner)
    user.wait(1500)
    return user.front.screen.place


def climber(kind="macropad", **options):
    (user,) = switch_on(kind, **options)
    user.front.saved.set("climbing", 1)
    user.press(keys.NOTHING)
    return user


def test_green_alone_climbs_and_progress_outlasts_a_restart():
    user = climber()
    start(user)
    seat = finish(user, winner=1)
    assert (seat.name(1), seat.face(1), seat.face(0), seat.next_up()) == ("Bamse", "3", "", None)
    assert "Green: again" in user.reads()
    start(user)
    seat = finish(user)
    assert (seat.name(1), seat.tally(), seat.next_up()) == ("Bamse", [1, 1], ("Ulla", "0"))
    assert "Green: next" in user.reads()
    start(user)
    seat = finish(user)
    assert (seat.name(1), seat.tally()) == ("Ulla", [1, 0])
    user.wait(2000)
    user.restart()
    assert user.board.table.setup.level == CASUAL


def test_matches_alone_are_one_round_until_the_first_is_won():
    user = climber()
    for winner, wins in ((1, 1), (0, 1), (0, 3)):
        start(user)
        assert user.board.game.rules["wins"] == wins
        assert restore.load(snapshot.save(user.board.table), ignore).contest.game.rules["wins"] == wins
        finish(user, winner)


def test_a_newcomer_who_has_changed_a_rule_gets_the_menus_rounds():
    user = climber(setup=setup_for("stress", runs=1))
    start(user)
    assert user.board.game.rules["wins"] == 3


def test_two_newcomers_get_a_whole_match():
    users = switch_on("macropad", "pybadge")
    for user in users:
        user.front.saved.set("climbing", 1)
        user.press(keys.NOTHING)
    start(*users)
    assert [user.board.game.rules["wins"] for user in users] == [3, 3]


def test_a_board_that_is_not_climbing_keeps_its_level_and_a_win_counts_for_the_rungs_below():
    (user,) = switch_on("macropad", setup=setup_for("stress", level=STRESS[-1]))
    start(user)
    assert finish(user).next_up() == ("", "")
    assert (beaten(user.front.saved, 0), beaten(user.front.saved, 1)) == (len(STRESS), 0)
    start(user)
    assert finish(user).next_up() is None and user.board.table.contest.level == STRESS[-1]


def test_a_win_in_company_is_tallied_on_every_board_and_climbs_nothing():
    users = switch_on("macropad", "pybadge", setup=setup_for("stress", 3, level=CASUAL))
    for user in users:
        user.front.saved.set("climbing", 1)
    for winner in (0, 1, 0):
        start(*users)
        finish(users[0], winner)
    assert [user.front.screen.place.tally() for user in users] == [[2, 1, 0]] * 2
    assert [user.front.screen.place.name(2) for user in users] == ["Hopp"] * 2
    assert not any(beaten(user.front.saved, 0) for user in users)
    users[0].press(keys.BACK)
    start(*users)
    assert users[0].front.screen.place.tally() == [0, 0, 0]


@pytest.mark.parametrize("kind", ["macropad", "pybadge"])
def test_the_page_challenges_any_bot_within_reach(kind):
    (user,) = switch_on(kind)
    user.front.saved.set("ladder_stress", 1 + EASY)
    user.choose("ladder")
    assert "Hopp" in user.reads()
    user.press(keys.RIGHT)
    assert "Beat Hopp first" in user.reads()
    user.press(keys.GO)
    assert not user.board.game and user.screen.cursor == 2
    user.press(keys.LEFT, keys.LEFT, keys.GO)
    assert user.board.table.contest.level == BEGINNER
    assert finish(user).next_up() is None and beaten(user.front.saved, 0) == 2
    start(user)
    assert user.board.table.contest.level == BEGINNER


def test_a_challenge_shows_the_goal_first_to_one_who_has_not_seen_it():
    (user,) = switch_on("macropad")
    user.front.saved.set("unseen", 1)
    user.front.saved.set("ladder_stress", 1 + EASY)
    user.choose("ladder")
    user.press(keys.LEFT, keys.GO)
    assert user.on == "Goal"
    user.press(keys.GO)
    assert user.board.table.contest.level == EASY


def test_the_level_steps_along_the_game_s_ladder_and_stays_on_one():
    setup = Setup(0, BEGINNER)
    levels = []
    for _ in STRESS:
        levels.append(setup.level)
        setup.adjust(LEVEL_ROW, 1, 1)
    assert (tuple(levels), setup.level) == (STRESS, BEGINNER)
    setup.adjust(LEVEL_ROW, 2, 1)
    setup.adjust(GAME_ROW, 1, 1)
    assert setup.level == EASY


def test_several_bots_share_one_place_in_the_menu_beside_the_players_whole_name():
    (user,) = switch_on("macropad", setup=setup_for("gris", 4, level=EASY))
    assert "▶Player 1 Ulla +2" in user.reads()
