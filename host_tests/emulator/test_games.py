"""Every game on every kind of board, in mixed pairs on real CircuitPython, by keys and screens alone."""

from functools import cache

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.games.gris.scenes import things
from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.games.firelike import controls as firelike
from kortkamp.games.gris import grid as gris
from kortkamp.ui import keys, renderer
from kortkamp_tools.bench import reader, trials
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.emulated import EmulatedStage
from kortkamp_tools.sim.models import MODELS

MENU_MS = 1800  # from the start until the menu takes every key
READING_MS = 900  # the same for any other screen
PAIRS = [
    pytest.param(pair, id="+".join(pair), marks=pytest.mark.emulator(*pair))
    for pair in (("macropad", "pybadge"), ("pico", "pico-lcd"))
]
pytestmark = pytest.mark.parametrize("kinds", PAIRS)


@cache
def twin(kind, game):
    """A simulated board of this kind in mid-round, beside another, to learn where things lie."""
    users = switch_on(kind, kind, setup=setup_for(game))
    start(*users)
    users[0].wait(1000)
    return users[0]


class Pair:
    def __init__(self, kinds, game):
        self.kinds = kinds
        self.game = game
        self.stage = EmulatedStage(kinds)
        self.grids = [MODELS[kind].board.grid for kind in kinds]

    def tap(self, board, *roles, then_ms=0):
        for role in roles:
            self.stage.tap(board, role, self.stage.now)
            self.stage.run(150)
        self.stage.run(then_ms)

    def press(self, board, *meanings, then_ms=0):
        self.tap(board, *map((keys.GRID if self.grids[board] else keys.PAD).index, meanings), then_ms=then_ms)

    def start(self, *choices, then_ms):
        self.stage.wait(MENU_MS)
        self.press(0, *choices)
        self.stage.wait(READING_MS)
        self.press(0, keys.GO)
        self.press(1, keys.GO, then_ms=then_ms)

    def cards(self, board):
        boxes = things(twin(self.kinds[board], self.game).board, renderer.CARD)
        image = self.stage.image(board)
        return [
            reader.card_in(image, (x, y, x + width, y + height)) for _, x, y, width, height, _, _ in boxes
        ]

    def both_show_one_of(self, *texts):
        assert not any("Traceback" in board.console.text for board in self.stage.rig.boards)
        return any(all(reader.shows(self.stage.image(board), text) for board in (0, 1)) for text in texts)


def test_stress_to_its_time_limit(kinds):
    pair = Pair(kinds, "stress")
    pair.stage.wait(MENU_MS)
    pair.press(0, keys.DOWN, keys.DOWN, keys.OK, *[keys.DOWN] * 4, keys.RIGHT, keys.BACK, keys.UP, keys.UP)
    # A duel checks that each card that it lays reaches both screens.
    duel = Duel(pair.stage, 1)
    duel.start()
    assert len(duel.play(trials.alone(4))) == 4
    pair.stage.rig.run_until(
        lambda: pair.both_show_one_of("wins the round", "Time up, and level"), 18_000, 1000
    )


def test_fire_like_swaps_and_a_redeal(kinds):
    pair = Pair(kinds, "firelike")
    pair.start(keys.RIGHT, then_ms=3900)
    roles = [firelike.GRID_KEYS if grid else firelike.PAD_KEYS for grid in pair.grids]
    for board in (0, 1):
        before = pair.cards(board)
        assert None not in before
        pair.tap(board, roles[board][firelike.HAND_KEYS + 1], roles[board][2], then_ms=600)
        assert (pair.cards(0)[2], pair.cards(1)[2], pair.cards(board)[5]) == (before[5], before[5], before[2])
    for board in (0, 1):
        pair.tap(board, roles[board][firelike.STUCK_KEY])
    pair.stage.run(1800)
    assert pair.both_show_one_of("No winner: play it again")


def test_gris_passes_and_a_false_sign(kinds):
    pair = Pair(kinds, "gris")
    pair.start(keys.RIGHT, keys.RIGHT, then_ms=1500)
    hands = [pair.cards(board) for board in (0, 1)]
    assert len({*hands[0], *hands[1]} - {None}) == 12
    for board in (0, 1):
        pair.tap(board, gris.GRID_CARDS if pair.grids[board] else keys.PAD_A)
    pair.stage.run(2500)
    now = [pair.cards(board) for board in (0, 1)]
    assert [set(old) - set(new) for old, new in zip(hands, now, strict=True)] == [{hand[0]} for hand in hands]
    assert hands[0][0] in now[1] or hands[1][0] in now[0]
    signer = pair.stage.rig.boards[1]
    signer.tap(keys.PAD_B, hold_ms=200)
    signer.tap(keys.PAD_DOWN, pair.stage.now + 80)
    pair.stage.run(2000)
    assert pair.both_show_one_of("False sign: Player 1", "False sign: Player 2")


def test_gris_with_real_cards_to_a_letter(kinds):
    pair = Pair(kinds, "gris-table")
    pair.start(keys.LEFT, then_ms=1500)
    people = [(board, role) for board in (0, 1) for role in twin(kinds[board], "gris-table").screen.keys]
    for person in people:
        pair.tap(*person)
    pair.stage.wait(READING_MS)
    for person in people[:3]:
        pair.tap(*person)
    pair.stage.run(900)
    pair.press(1, keys.DOWN, keys.OK, then_ms=1800)
    assert pair.both_show_one_of("Blue gets G", "Green gets G")
