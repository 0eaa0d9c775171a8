"""What a round of Stress shows beside its cards: the rival's moods, and where a card came from."""

import pytest

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.games.common import moods
from kortkamp.games.stress.rules import PLAY
from kortkamp.ui import renderer, style

FOUR, FIVE, SIX, NINE, KING = 3, 4, 5, 8, 12


def against_a_still_bot(kind, own, rivals):
    (user,) = switch_on(kind, setup=setup_for("stress"))
    start(user)
    user.board.table.contest.bots.clear()
    user.wait(3100)
    game = user.board.game
    game.tops[:] = [FOUR, KING + 13]
    game.active[:] = own + rivals
    game.flip_at = 0
    game.due = game.now + 60_000  # no hint, and no deadlock
    user.board.table.changes += 1
    user.wait(300)
    return user, game


def shown(user, kind):
    return [thing for thing in user.front.view.shown if thing and thing[0] == kind]


def mood(user):
    (face,) = [thing for thing in shown(user, renderer.PICTURE) if len(thing[5].names) == 40]
    return (face[6] >> 8) % 5


def bot_lays(user, game, card):
    user.world.after(
        0, lambda: (user.board.table.advance(user.board.node.time_ms()), game.act(1, PLAY, card, 0))
    )
    user.front.wake(0)
    user.wait(100)


@pytest.mark.parametrize("kind", ["macropad", "pybadge", "pico-lcd"])
def test_a_bot_dozes_over_a_card_that_fits_hurries_through_two_and_gloats_at_a_miss(kind):
    user, game = against_a_still_bot(
        kind, [NINE, NINE + 13, NINE + 26, NINE + 39], [FIVE, SIX, KING - 1, KING]
    )
    user.wait(3000)
    assert mood(user) == moods.DOZING
    bot_lays(user, game, FIVE)
    assert mood(user) == moods.CALM
    bot_lays(user, game, SIX)
    assert mood(user) == moods.HURRYING
    user.wait(300)
    user.tap(user.screen.keys[0])
    assert mood(user) == moods.GLOATING


def test_a_bot_with_nothing_to_lay_stays_awake_and_sulks_at_two_quick_cards():
    user, _ = against_a_still_bot(
        "pybadge", [FIVE, SIX, KING, KING + 26], [NINE, NINE + 13, NINE + 26, NINE + 39]
    )
    user.wait(3500)
    assert mood(user) == moods.CALM
    user.tap(*user.screen.keys[:2])
    assert mood(user) == moods.SULKING


def test_the_rim_flashes_in_the_colour_of_who_laid_and_a_rivals_slot_lights_up():
    user, game = against_a_still_bot(
        "pybadge", [FIVE, NINE, KING, KING + 26], [NINE + 13, SIX, NINE + 26, NINE + 39]
    )

    def rim():
        return {thing[6] for thing in shown(user, renderer.BOX)[-4:]}

    assert rim() == {style.BROWN}
    user.tap(user.screen.keys[0], gap_ms=100)
    assert rim() == {style.GOLD}
    user.wait(300)
    bot_lays(user, game, SIX)
    slots = [
        thing[6] & style.INK
        for thing in shown(user, renderer.TEXT)
        if thing[6] & style.CENTRE and thing[6] & style.BAR
    ]
    assert rim() == {style.ORANGE} and slots.index(style.ORANGE) == 1
    user.wait(300)
    assert rim() == {style.BROWN}
