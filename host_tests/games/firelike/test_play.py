"""Four Alike, by the keys."""

import pytest

from host_tests.ui.user import LAYOUTS, setup_for, start, switch_on
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY, STUCK_KEY
from kortkamp.ui import keys, renderer, style
from kortkamp_tools.sim.player import Player


@pytest.fixture(params=(LAYOUTS, LAYOUTS[::-1]), ids="+".join)
def users(request):
    users = switch_on(*request.param, setup=setup_for("firelike"))
    start(*users)
    users[0].wait(3500)
    return users


def press(user, *indices):
    user.tap(*(user.screen.keys[index] for index in indices))


def test_a_hand_card_and_then_a_table_card_change_places(users):
    user, other = users
    game = other.board.game
    gave, took = game.pile(0, 1)[2], game.table[3]
    press(user, NEXT_KEY, HAND_KEYS + 2, 3)
    assert (game.pile(0, 1)[2], game.table[3]) == (took, gave)
    press(user, 3)
    assert game.table[3] == gave, "a double tap swapped it back"


def test_whoever_swaps_without_having_changed_pile_is_told_how(users):
    for user in users:
        assert "next pile" not in user.reads()
        press(user, HAND_KEYS, users.index(user))
        assert "Try the next pile" in user.reads()
        press(user, NEXT_KEY)
        assert "next pile" not in user.reads()


@pytest.mark.parametrize("behind_ms", (4, 30, 150, 380))
def test_the_loser_of_a_race_never_gets_the_card_that_took_its_place(users, behind_ms):
    for user in users:
        press(user, HAND_KEYS)
    winner, loser = users
    game = loser.board.game
    wanted, kept = game.table[1], game.pile(1, 0)
    winner.board.tap(winner.world.now, winner.screen.keys[1])
    loser.board.tap(winner.world.now + behind_ms, loser.screen.keys[1])
    loser.wait(behind_ms + 300)
    assert (game.pile(0, 0)[0], game.pile(1, 0)) == (wanted, kept)
    assert f"{game.closest_ms} ms late" in loser.reads()
    assert f"First by {game.closest_ms} ms" in winner.reads() and game.races == [1, 0]
    new = game.table[1]
    loser.wait(200)
    press(loser, HAND_KEYS, 1)
    assert game.pile(1, 0)[0] == new


def test_a_press_on_a_screen_that_has_fallen_behind_names_the_old_card(users):
    for user in users:
        press(user, HAND_KEYS)
    winner, loser = users
    kept = loser.board.game.pile(1, 0)
    loser.front.view.paint_one = lambda: None
    press(winner, 1)
    winner.wait(300)
    press(loser, 1)
    assert loser.board.game.pile(1, 0) == kept


def test_the_round_is_redealt_only_when_all_say_so(users):
    user, other = users
    press(user, STUCK_KEY)
    assert "Redeal? Votes: 1/2" in user.reads()
    assert ("① Purple" if other.front.grid else "SELECT: yes") in other.reads()
    press(user, STUCK_KEY)
    press(other, STUCK_KEY)
    assert user.board.game.playing
    press(user, STUCK_KEY)
    user.wait(1500)
    assert "No winner" in other.reads()
    for each in users:
        each.press(keys.GO)
    assert user.board.game.round == 2


def test_scripted_players_finish_a_round_by_the_keys(users):
    for user in users:
        Player(user.world, user.board, 2, 2).willing = False
    game = users[0].board.game
    assert users[0].world.run_until(lambda: not game.playing, 200000, 100)
    users[0].wait(1200)
    assert game.piles_left(game.winner) == 0
    assert f"Player {game.winner + 1} wins the round" in users[1].reads()


@pytest.mark.parametrize(("kind", "left_handed"), [("macropad", 1), ("pybadge", 0), ("pybadge", 1)])
def test_a_player_who_only_follows_the_helpers_frames_lays_down_piles(kind, left_handed):
    (user,) = switch_on(kind, setup=setup_for("firelike"))
    user.front.helper, user.front.left_handed = True, left_handed
    start(user)
    game = user.board.game
    user.wait(3200)
    for _ in range(400):
        if game.piles_left(0) <= 3 or not game.playing:
            break
        said = user.reads()
        cards = [thing for thing in user.front.view.shown if thing and thing[0] == renderer.CARD]
        framed = [at for at, card in enumerate(cards) if card[6] & style.HINT]
        if framed or "next pile" in said:
            press(user, framed[0] if framed else NEXT_KEY)
        user.wait(250)
    assert game.piles_left(0) <= 3
