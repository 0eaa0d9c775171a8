"""Lights and sound reach the whole table, so the same presses must give the same ones with any cards."""

from random import Random

import pytest

from host_tests.games.gris.scenes import GRID_SHOUT, GRID_VOTE, deal, record_tones, seated
from host_tests.match.scenes import lay_out, started
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY
from kortkamp.games.gris.grid import GRID_CARDS, GRID_SIGNS
from kortkamp.ui import keys, renderer, style

# Lights under the keys, a strip as a phone has too, and a band on the screen.
KINDS = ("macropad", "pybadge", "pico-lcd")
EVERY_RULE = dict.fromkeys(("signs", "spoons", "both-ways", "double", "shout", "play-on"), 1)
GRIS_MODES = {
    "plain": {},
    "by rank": {"collect": 1, "hand": 5},
    "look up": {"look-up": 1, "signs": 1},
    "every rule": EVERY_RULE,
}


class Onlooker:
    """Notes each change of each board's lights, and each tone."""

    def __init__(self, world):
        self.tones = [record_tones(board) for board in world.boards]
        self.lights = [self._watch(board) for board in world.boards]

    @staticmethod
    def _watch(board):
        lights = board.front.lights
        seen = []

        def look():
            now = [
                (hue, level) if level else None
                for hue, level in zip(lights._shown_hues, lights._shown_levels, strict=True)
            ]
            if [now] != seen[-1:]:
                seen.append(now)

        look()
        board.after_step.append(look)
        return seen

    def noticed(self):
        return self.lights, self.tones


def set_helpers(world, helper):
    for board in world.boards:
        board.front.helper = helper


def shuffle_the_deal(world, arrange):
    """`arrange` changes the game just after its deal, before any screen has seen it."""

    def rig(game):
        honest_deal = game.deal

        def rigged_deal():
            emit, game.emit = game.emit, lambda *_: None
            honest_deal()
            arrange(game)
            game.emit = emit
            emit("deal", -1, 0, 0)

        game.deal = rigged_deal

    for board in world.boards:
        board.listeners.append(lambda event, *_, board=board: event == "match" and rig(board.game))


def gris_table(rules, helper, seed, complete):
    """The seats in `complete` are dealt a complete hand: spades for the first of them, or aces."""

    def arrange(game):
        cards = list(range(52))
        Random(seed).shuffle(cards)
        for kind, seat in enumerate(complete):
            wanted = [card for card in cards if game.kind(card) == kind][: game.needed]
            for slot, card in enumerate(wanted, seat * game.size):
                at = cards.index(card)
                cards[at], cards[slot] = cards[slot], card
        game.cards = cards

    world = seated(KINDS, len(KINDS), rules | {"tempo": 2})
    set_helpers(world, helper)
    shuffle_the_deal(world, arrange)
    onlooker = Onlooker(world)
    return deal(world), onlooker


def pick_and_pass(world, slot):
    """Two passes are too few for a card to come back, which would be shown to all."""
    keypad, badge, _ = world.boards
    passes = keypad.game.passes
    world.tap(keypad, GRID_CARDS + slot, GRID_VOTE, GRID_VOTE, gap_ms=100)
    world.tap(badge, keys.PAD_RIGHT, keys.PAD_A, gap_ms=100)  # the third is picked for
    assert world.run_until(lambda: keypad.game.passes > passes, 2500)
    world.run(500)


@pytest.mark.parametrize("helper", [False, True])
@pytest.mark.parametrize("mode", GRIS_MODES)
def test_gris_looks_and_sounds_the_same_with_any_hands_and_any_card_picked(mode, helper):
    def noticed(seed, complete, slot):
        world, onlooker = gris_table(GRIS_MODES[mode], helper, seed, complete)
        assert [seat for seat in range(3) if world.boards[0].game.complete(seat) >= 0] == list(complete)
        pick_and_pass(world, slot)
        pick_and_pass(world, slot)
        return onlooker.noticed()

    lights, tones = first = noticed(1, (), 0)
    assert all(len(seen) > 2 for seen in lights) and all(tones)
    assert noticed(2, (0, 1, 2), 0) == first
    assert noticed(3, (), 4) == first


@pytest.mark.parametrize("mode", GRIS_MODES)
def test_a_board_that_picks_for_its_signer_shows_nothing_of_the_hand(mode):
    def noticed(seed):
        world, onlooker = gris_table(GRIS_MODES[mode] | {"double": 0}, False, seed, (0,))
        keypad = world.boards[0]
        keypad.tap(world.now, GRID_SHOUT, 150)
        keypad.tap(world.now + 50, GRID_SIGNS[0])
        world.run(5500)  # until the sign is plain
        assert keypad.game.signed == 1 and keypad.game.passes >= 2
        return onlooker.noticed()

    assert noticed(1) == noticed(2)


def test_fire_likes_helper_advises_on_the_screen_alone():
    def play(helper):
        world = seated(KINDS[:2], 2, game="firelike")
        set_helpers(world, helper)
        onlooker = Onlooker(world)
        deal(world).run(3000)
        framed = False
        for board in world.boards:
            for index in (HAND_KEYS, 1, NEXT_KEY, HAND_KEYS + 2):
                world.tap(board, board.front.screen.keys[index], gap_ms=500)
                framed |= has_frame(board)
        assert framed == helper
        return onlooker.noticed()

    assert play(True) == play(False)


@pytest.mark.parametrize("helper", [False, True])
def test_stress_with_hidden_cards_hints_on_the_screen_alone(helper):
    def noticed(fitting):
        world = started(KINDS[:2], hidden=1)
        set_helpers(world, helper)
        hands = [[0, 13, 26, 39], [12, 25, 38, 51]]
        hands[fitting][1] = 4
        lay_out(world, [3, 9], *hands)
        onlooker = Onlooker(world)
        world.run(5500)
        assert [has_frame(board) for board in world.boards] == [fitting == 0, fitting == 1]
        return onlooker.noticed()

    assert noticed(0) == noticed(1)


def has_frame(board):
    return any(
        thing and thing[0] == renderer.CARD and thing[6] & style.HINT for thing in board.front.view.shown
    )
