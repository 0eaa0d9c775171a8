"""Scores follow from the match, and only its owner can end a result early."""

import pytest

from host_tests.shell.test_seats import QUICK, Evening
from host_tests.test_saved import kept
from host_tests.ui.user import start
from kortkamp.match.table import LEAVE
from kortkamp.ui import keys


def duel(wins=1):
    """Ada has just won a round against Bo, and Cato watches."""
    evening = Evening(3, 2, "stress", wins=wins, **QUICK)
    assert evening.world.run_until(lambda: not evening.board.game.playing, 15_000, every_ms=1)
    return evening.users


def wins(*users):
    return [kept(user.board.nvm)["wins_stress"] for user in users]


@pytest.mark.parametrize("after_ms", [0, 300, 900])
def test_a_watchers_red_at_the_last_card_ends_nothing(after_ms):
    ada, bo, cato = duel()
    cato.wait(after_ms)
    cato.press(keys.BACK, looking=False)
    ada.wait(2500)
    assert "Champion!" in ada.reads() and "You lost!" in bo.reads() and wins(ada, bo) == [1, 0]
    start(ada, bo)
    assert ada.board.table.tally[:2] == [1, 0]


@pytest.mark.parametrize("leaver", [1, 2], ids=["loser", "watcher"])
def test_one_who_goes_to_the_menu_goes_alone_until_the_results_have_been_seen(leaver):
    users = ada, *_ = duel()
    ada.wait(1300)
    users[leaver].press(keys.BACK)
    ada.wait(2000)
    assert users[leaver].on == "Lobby" and "Champion!" in ada.reads()
    ada.wait(8000)
    assert [user.on for user in users] == ["Lobby"] * 3 and wins(*users) == [1, 0, 0]


def test_a_win_counts_and_shows_even_if_the_match_is_left_before_the_next_step():
    evening = Evening(2, 2, "stress", wins=1, **QUICK)
    ada, bo = evening.users
    for table in (ada.board.table, bo.board.table):
        table.apply(table.origin_ms + 60_000, 1, 0, table.epoch, LEAVE, 0, 0)
    ada.wait(2500)
    assert not ada.board.game and "Champion!" in ada.reads() and wins(ada, bo) == [1, 0]


@pytest.mark.parametrize("changed", [False, True])
def test_green_on_a_result_that_the_others_have_left_is_ready_only_for_the_same_game(changed):
    ada, bo, _ = duel()
    bo.wait(1300)
    bo.press(keys.BACK, *[keys.RIGHT] * changed)
    ada.press(keys.GO)
    assert ada.on == "Lobby" and ada.board.table.ready == (not changed) << ada.board.node.board


def test_a_pause_waits_for_the_others_result_of_a_round():
    ada, bo, _ = duel(wins=2)
    bo.wait(1300)
    bo.press(keys.BACK)
    assert (ada.on, bo.on) == ("Result", "Paused")
    ada.wait(3200)
    assert ada.on == "Paused"


def test_a_winner_who_missed_the_end_is_sent_it_and_counts_it_once():
    ada, bo, cato = duel()
    ada.board.cut_power(ada.world.now)
    assert wins(ada) == [0]
    for _ in range(2):
        ada.restart()
        ada.wait(1000)
        assert ada.on == "Result" and wins(ada) == [1]
