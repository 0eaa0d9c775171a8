"""A round of Gris on three emulated MacroPads, with nothing but their keys, screens and lights."""

from collections import Counter

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.games.gris.grid import GRID_CARDS
from kortkamp.ui import keys
from kortkamp.ui.style import BAR, CENTRE, GOLD, WHITE
from kortkamp_tools.build import drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.world import World

pytestmark = pytest.mark.emulator("macropad")

NAMES = ("Ada", "Bo", "Cato")
GO = keys.GRID.index(keys.GO)
GRIS_FOR_THREE = [
    keys.GRID.index(meaning)
    for meaning in (keys.RIGHT, keys.RIGHT, keys.DOWN, keys.DOWN, keys.OK, keys.LEFT, keys.BACK)
]
SIGN_KEY = 1
DARK = (0, 0, 0)


class Eyes:
    """Reads an emulated screen by comparing it with what a simulated one paints."""

    def __init__(self):
        self._twin = World(["macropad"]).boards[0]
        self._cards = {self._painted("card", 0, 0, 17, 29, card, (0, 0, 17, 29)): card for card in range(52)}

    def _painted(self, kind, *args):
        view = self._twin.front.view
        getattr(view, kind)(*args[:-1])
        view.finish()
        while view.stale:
            view.paint_one()
        return self._twin.image().crop(args[-1]).tobytes()

    def hand(self, board):
        """None unless six cards lie face up."""
        image = board.screen.image()
        corners = [(slot % 3 * 18, slot // 3 * 35) for slot in range(6)]
        hand = [self._cards.get(image.crop((x, y, x + 17, y + 29)).tobytes()) for x, y in corners]
        return None if None in hand else hand

    def watch(self, y, text, style):
        """A test of whether a board shows this line."""
        box = (0, y, 128, y + 9)
        pixels = self._painted("text", 0, y, 128, text, style, box)
        return lambda board: board.screen.image().crop(box).tobytes() == pixels


def press(rig, board, *sequence):
    for key in sequence:
        board.tap(key)
        rig.run_ms(120)


def settled_hands(rig, eyes):
    def settled():
        return all(rig.now_ms - b.screen.last_change_ms > 100 and eyes.hand(b) for b in rig.boards)

    rig.run_until(settled, 4000, poll_ms=50)
    return [eyes.hand(board) for board in rig.boards]


def test_three_macropads_play_a_round_to_a_letter():
    eyes = Eyes()
    files = drive_files("macropad")
    rig = Rig(
        [
            Board("macropad", files | {"settings.toml": f'KORTKAMP_NAME = "{name}"\n'}, nvm=introduced_nvm())
            for name in NAMES
        ]
    )
    boards = rig.boards
    rig.run_until_printed("kortkamp ready")
    with rig.dozing():
        rig.run_ms(1800)
    press(rig, boards[0], *GRIS_FOR_THREE)
    with rig.dozing():
        rig.run_ms(900)  # until a new screen takes presses
    press(rig, boards[0], GO)
    with rig.dozing():
        rig.run_ms(1000)
    assert eyes.watch(0, "Where do signs show?", GOLD | CENTRE)(boards[0])
    press(rig, boards[0], GO)
    with rig.dozing():
        rig.run_ms(400)
    for board in boards[1:]:
        board.tap(GO)
    hands = settled_hands(rig, eyes)
    assert len({card for hand in hands for card in hand}) == 18
    rig.run_ms(400)

    # To keep the round short, everyone feeds the one who is nearest to a full hand.
    suit = Counter(card // 13 for hand in hands for card in hand).most_common(1)[0][0]
    starter = max(range(3), key=lambda at: sum(card // 13 == suit for card in hands[at]))
    before = [[], [], []]
    for _ in range(15):
        if all(card // 13 == suit for card in hands[starter]):
            break
        picks = [
            max(hand, key=lambda card: ((card // 13 == suit) != (at == starter), card not in before[at]))
            for at, hand in enumerate(hands)
        ]
        rig.run_ms(200)
        for board, hand, card in zip(boards, hands, picks, strict=True):
            board.tap(GRID_CARDS + hand.index(card))
        before = hands
        rig.run_until(lambda old=before: not any(eyes.hand(b) in old for b in boards), 500, poll_ms=20)
        hands = settled_hands(rig, eyes)
        for hand, old, card in zip(hands, before, picks, strict=True):
            assert hand == sorted(hand)
            assert set(old) - set(hand) == {card}
    assert {card // 13 for card in hands[starter]} == {suit}

    copier, last = (starter + 1) % 3, (starter + 2) % 3
    press(rig, boards[starter], SIGN_KEY)
    rig.run_ms(150)
    assert [board.pixels.colours[SIGN_KEY] != DARK for board in boards] == [at == starter for at in range(3)]
    press(rig, boards[copier], SIGN_KEY)

    verdict = eyes.watch(0, f"{NAMES[last]} gets G", GOLD | BAR | CENTRE)
    cause = eyes.watch(10, f"{NAMES[starter]} signed first", WHITE | CENTRE)
    rig.run_until(lambda: all(verdict(board) and cause(board) for board in boards), 2500, poll_ms=50)
    assert not any("Traceback" in board.console.text for board in boards)
