"""The lessons of Stress and Four Alike, by the keys."""

import pytest

from host_tests.ui.user import LAYOUTS, setup_for, switch_on
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY
from kortkamp.ui import keys


def practising(kind, game):
    (user,) = switch_on(kind, setup=setup_for(game))
    user.choose("practice")
    return user


def advice(user):
    assert user.world.run_until(lambda: user.on == "Practice", 12000)
    user.wait(500)
    return user.reads()


def place_of(rank, cards):
    return [card % 13 + 1 if card >= 0 else 0 for card in cards].index(rank)


def lay(user, *ranks, wait_ms=0):
    """Start a position, press the cards of these ranks, and return the advice that follows."""
    user.press(keys.GO)
    screen = user.screen
    for rank in ranks:
        user.tap(screen.keys[place_of(rank, screen.game.active)], gap_ms=300)
        user.wait(wait_ms)
    return advice(user)


def swap(user, *moves):
    """The same, with pairs of ranks to give and take. None takes up the next pile."""
    user.press(keys.GO)
    screen = user.screen
    for move in moves:
        if move:
            give = place_of(move[0], screen.game.pile(0, screen.pile))
            user.tap(
                screen.keys[HAND_KEYS + give], screen.keys[place_of(move[1], screen.game.table)], gap_ms=250
            )
        else:
            user.tap(screen.keys[NEXT_KEY])
    return advice(user)


@pytest.mark.parametrize("kind", LAYOUTS)
def test_stress_moves_on_only_when_the_lesson_is_learnt(kind):
    user = practising(kind, "stress")
    assert lay(user, 13, 5, wait_ms=1000).startswith("Think two ahead")
    assert lay(user, 3).startswith("Once more")
    assert lay(user, 5, 6).startswith("Don't freeze")
    assert lay(user).startswith("The bot was first")
    assert lay(user, 10).startswith("When you are stuck")
    assert lay(user, 2).startswith("Once more")
    assert lay(user, 8, 7, wait_ms=6000).startswith("You are ready!")
    user.press(keys.GO)
    assert not user.board.game and user.on != "Practice"


@pytest.mark.parametrize("kind", LAYOUTS)
def test_fire_like_moves_on_only_when_the_lesson_is_learnt(kind):
    user = practising(kind, "firelike")
    assert swap(user, (7, 2), (13, 9)).startswith("Once more")
    assert swap(user, (13, 2), (2, 7)).startswith("Your other piles")
    assert swap(user, None, (3, 12)).startswith("Be quick!")
    assert swap(user).startswith("Once more")
    assert swap(user, (3, 9)).startswith("By way of the table")
    assert swap(user, (8, 2), None, (4, 8), (2, 4)).startswith("You are ready!")


def test_a_lesson_stays_on_its_own_board():
    user, other = switch_on(*LAYOUTS)
    user.choose("practice")
    lay(user, 5)
    assert (other.on, other.board.game, other.board.table.events) == ("Lobby", None, 0)
