"""Boards know people: their faces, who is ready, how their matches have gone, and who needs a hand."""

import pytest

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.games.common.seat import bot_at, bot_name
from kortkamp.match.setup import ANSWER, GAME_ROW, RULE_ROW, Setup
from kortkamp.rules import catalog
from kortkamp.shell import rivals
from kortkamp.ui import keys

NAMES = ["Kari", "Ola", "Mormor", "Åsne", "Per"]


def duel():
    return switch_on("macropad", "pybadge", names=NAMES[:2], setup=setup_for("stress", wins=1, time_limit=1))


def play_out(users, winner):
    """The time runs out at once, so the handicap decides."""
    for user in users:
        user.board.table.setup.rules["handicap"] = 1 if winner else -1
    start(*users)
    assert users[0].world.run_until(lambda: users[0].on == "Result", 6000)
    users[0].wait(700)


def reads_within(user, duration_ms):
    seen = []
    for _ in range(duration_ms // 500):
        seen.append(user.reads())
        user.wait(500)
    return "\n".join(seen)


def test_a_picked_face_is_kept_and_reaches_the_other_board():
    kari, ola = users = duel()
    kari.choose("settings", "face")
    kari.press(*[keys.RIGHT] * ((5 - kari.screen.cursor) % 8))
    kari.press(keys.GO)
    kari.wait(2000)
    kari.restart()
    start(*users)
    assert [user.screen.place.face(seat) for user in users for seat in (0, 1)] == ["f", "", "f", ""]


@pytest.mark.parametrize("level", range(8))
def test_the_bots_at_a_table_are_all_different_and_the_last_is_the_tables_own(level):
    names = [bot_name(bot_at(level, 0xFE, seat)) for seat in range(1, 8)]
    assert len(set(names)) == 7 and names[-1] == bot_name(level)


def test_a_result_names_who_wants_a_rematch_and_who_is_waited_for():
    kari, ola = users = duel()
    play_out(users, 0)
    kari.press(keys.GO)
    assert "Waiting for Ola" in kari.reads()
    seen = reads_within(ola, 4000)
    assert "Kari wants a rematch" in seen and "START: rematch" in seen


def test_the_score_between_two_outlasts_power_off_and_greets_them_once():
    kari, ola = users = duel()
    for winner in (0, 1, 0):
        play_out(users, winner)
    for user in users:
        user.board.power_off()
    for user in users:
        user.restart()
    assert "Ola" in ola.reads() and "Hello again! You trail 1-2" in ola.reads()
    assert "Hello again! You lead 2-1" in kari.reads()
    kari.wait(3000)
    kari.choose("options")
    kari.press(keys.BACK)
    assert "Hello" not in reads_within(kari, 1000)


def test_a_result_that_is_shown_twice_counts_once():
    kari, ola = users = duel()
    play_out(users, 0)
    kari.restart()
    assert kari.on == "Result"
    assert rivals.score_with(kari.front.saved, ola.board.node.me[0]) == (1, 0)


def test_a_ninth_rival_pushes_out_the_one_who_has_been_away_longest():
    saved = switch_on("macropad")[0].front.saved
    for board_id in (1, 2, 3, 4, 5, 6, 7, 8, 1, 9):
        rivals._add(saved, board_id, 1)
    assert [rivals.score_with(saved, board_id) for board_id in (1, 2, 3, 9)] == [(0, 2), None, (0, 1), (0, 1)]


def test_the_pig_reigns_until_the_next_meeting_on_every_board():
    users = switch_on("pico", "macropad", "macropad", names=NAMES[:3], setup=setup_for("gris", 3))
    start(*users)
    for user in users:
        user.board.game.letters[1] = 3
    users[1].wait(500)
    users[1].tap(keys.TOP_LEFT)  # a false sign
    users[1].wait(2000)
    for user in users:
        user.board.power_off()
    for user in users:
        user.board.power_on(user.world.now)
    seen = [[], [], []]
    for _ in range(20):
        users[0].wait(500)
        for texts, user in zip(seen, users, strict=True):
            texts.append(user.board.texts())
    assert all(any({"Ola", "The reigning pig!"} <= set(shown) for shown in texts) for texts in seen)


def lose_three():
    users = duel()
    for winner in (1, 0, 1, 1):
        play_out(users, winner)
        assert not users[0].screen._offers_help
    play_out(users, 1)
    users[0].press(keys.GO)
    assert users[0].on == "Offer" and users[1].on == "Result"
    users[0].wait(1200)
    return users


def test_green_passes_the_offer_by_and_it_is_not_made_again():
    kari, ola = users = lose_three()
    play_out(users, 1)
    kari.restart()
    start(*users)
    assert not kari.front.helper


def test_the_offer_turns_on_the_helper():
    kari, _ = lose_three()
    kari.choose("helper")
    assert kari.front.helper and kari.on == "Result"


def test_the_offer_of_a_head_start_gives_the_rival_more_cards():
    kari, ola = users = lose_three()
    kari.choose("handicap")
    kari.wait(1000)
    ola.press(keys.GO)  # which only ends the result, as the rules have changed
    assert (kari.on, ola.on) == ("Lobby", "Lobby")
    start(*users)
    assert kari.board.game.left == [26 + 1 - 4, 26 - 1 + 4]


def at_gris(*kinds):
    users = switch_on(*kinds, names=NAMES[: len(kinds)])
    users[0].press(keys.RIGHT, keys.RIGHT)
    return users


@pytest.mark.parametrize(("third", "look_up"), [("pybadge", 1), ("pico-lcd", 0)])
def test_three_are_asked_once_with_look_up_chosen_unless_someones_lights_are_hidden(third, look_up):
    first, second, last = users = at_gris("macropad", "pico", third)
    for user in (first, second):
        user.press(keys.GO)
        assert user.on == "Looking"
    first.press(keys.GO)
    assert [user.on for user in users] == ["Lobby"] * 3
    start(second, last)
    assert first.board.game.rules["look-up"] == look_up
    first.pause()
    first.choose("leave", "yes")
    start(*users)


def test_two_are_not_asked():
    start(*at_gris("macropad", "pybadge"))


def test_of_two_answers_at_once_the_first_counts():
    setup = Setup()
    setup.adjust(GAME_ROW, catalog.GAMES.index("gris"), 3)
    row = RULE_ROW + [option[0] for option in catalog.RULES[setup.kind]].index("look-up")
    for answer in (1, 1, 0):
        setup.adjust(row, ANSWER + answer, 3)
        assert setup.rules["look-up"] == 1


def test_under_look_up_a_helpers_board_still_shows_the_sign():
    signer, helped, other = users = switch_on(
        *["macropad"] * 3, setup=setup_for("gris", 3, look_up=1, tempo=0)
    )
    helped.front.helper = True
    start(*users)
    for user in users:
        user.board.game.cards.sort()
    signer.wait(500)
    signer.tap(keys.TOP_LEFT)
    signer.wait(2000)
    assert ("✦" in helped.reads(), "✦" in other.reads()) == (True, False)
