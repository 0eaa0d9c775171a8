"""The lobby, and getting into and out of a match."""

import pytest

from host_tests.ui.user import LAYOUTS, setup_for, start, switch_on
from kortkamp import memory
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.player import Player

pytestmark = pytest.mark.parametrize("kinds", (LAYOUTS, LAYOUTS[::-1]), ids="+".join)


@pytest.mark.parametrize("meaning", (keys.GO, keys.OK))
def test_the_default_game_is_one_press_from_power_on(kinds, meaning):
    for users in (switch_on(kinds[0]), switch_on(*kinds)):
        for user in users:
            assert user.board.game is None
            user.press(meaning)
        assert [user.on for user in users] == ["Play"] * len(users)
        assert type(users[0].board.game).__name__ == "Stress"
        assert users[0].board.game.bots == (2 if len(users) == 1 else 0)


def test_either_board_sets_the_menu_and_both_show_it(kinds):
    first, second = switch_on(*kinds)
    first.press(keys.RIGHT)
    assert "Four Alike" in second.reads()
    assert "Swap until four are alike" in second.reads()
    second.choose("Players", "Rounds to win")
    assert "Rounds to win: 4" in first.reads()
    first.choose("options")
    assert "Players ◀ 3 ▶ Bot Ulla, easy Rounds to win 4" in first.reads()
    assert first.screen.rows() == second.screen.rows()
    assert "Runs" not in {label for _, label, _ in first.screen.rows()}
    start(first, second)
    game = second.board.game
    assert (type(game).__name__, game.seats, game.bots) == ("Firelike", 3, 4)


def test_a_change_or_an_open_page_takes_back_ready(kinds):
    first, second = switch_on(*kinds)
    first.press(keys.GO)
    assert "Waiting for Player 2" in first.reads()
    second.choose("Runs")
    assert "Runs: on" in first.reads()
    second.press(keys.GO)
    second.choose("records")
    first.press(keys.GO)
    assert first.board.game is None


def test_the_seats_are_listed_in_cable_order_with_this_board_marked(kinds):
    users = switch_on(*kinds, "pico", names=["Åse", "Bo"], setup=setup_for("gris"))
    users[1].choose("seats")
    assert "1  Åse 2  Bo ◀ you 3  Player 3 4  Ulla Bot" in users[1].reads()


def test_a_rematch_is_one_press_each_and_a_win_counts_once(kinds):
    users = switch_on(*kinds, setup=setup_for("stress", wins=1, time_limit=15, handicap=10))
    start(*users)
    first_match = users[0].board.game
    assert users[0].world.run_until(lambda: first_match.finished, 20000)
    users[0].wait(1500)
    assert "Player 2 wins the match" in users[0].reads()
    users[1].wait(2000)
    users[1].restart()
    users[1].wait(1500)
    start(*users)
    assert users[0].board.game is not first_match
    assert [user.front.saved.values["wins_stress"] for user in users] == [0, 1]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_every_game_can_be_paused_resumed_and_left(kinds, game):
    first, second = users = switch_on(*kinds, setup=setup_for(game))
    start(*users)
    first.wait(3500)

    def pause(user):
        user.pause()
        if user.on == "Decisions":
            user.choose("pause")
        assert [user.on for user in users] == ["Paused"] * 2

    pause(first)
    stopped_at = first.board.game.now
    first.choose("howto")
    first.wait(5000)
    assert second.board.game.now == stopped_at
    second.press(keys.GO)
    assert [user.on for user in users] == ["Countdown"] * 2
    first.wait(3000)
    assert [user.on for user in users] == ["Play"] * 2
    pause(second)
    first.choose("leave")
    assert "End everyone's match?" in first.reads()
    first.press(keys.OK)
    assert [user.on for user in users] == ["Paused"] * 2
    first.choose("leave", "yes")
    assert [user.on for user in users] == ["Lobby"] * 2


def test_a_fastest_round_is_kept_and_listed(kinds):
    (user,) = switch_on(kinds[0], setup=setup_for("stress", wins=1))
    player = Player(user.world, user.board, 2, 1)
    assert user.world.run_until(lambda: user.board.game and user.board.game.playing, 2000)
    player.willing = False
    game = user.board.game
    while not game.finished:
        assert user.world.run_until(lambda: not game.playing, 200000, 100)
        user.wait(1500)
        if not game.finished:
            user.press(keys.GO)
    assert 60_000 <= game.length_ms < 120_000
    seconds = f"1 min {game.length_ms // 1000 - 60} s"
    assert user.world.run_until(lambda: f"Your fastest: {seconds}" in user.reads(), 7000, 100)
    user.wait(2000)
    user.restart()
    user.choose("records")
    assert f"Stress wins 1 Fastest Stress {seconds}" in user.reads()


def test_the_menu_says_when_the_link_is_too_slow_for_fair_races(kinds):
    users = switch_on(*kinds)
    users[0].wait(5000)
    assert not any("slow" in user.reads() for user in users)
    users[0].board.wire.delay_ms = 16
    users[0].board.node.ring.restart()
    users[0].wait(5000)
    assert all("Slow link: unfair races" in user.reads() for user in users)


def test_a_board_that_is_slow_to_load_a_screen_keeps_its_link(kinds, monkeypatch):
    users = switch_on(*kinds)
    session = users[0].board.node.ring.stream
    load = memory.load

    def slow_load(name):
        if name.endswith(("game_screen", "play")) and Cpu.running is users[1].board.cpu:
            Cpu.running.time += 200
        return load(name)

    monkeypatch.setattr(memory, "load", slow_load)
    start(*users)
    users[0].wait(1500)
    assert [user.on for user in users] == ["Play"] * 2 and users[0].board.node.ring.stream is session
