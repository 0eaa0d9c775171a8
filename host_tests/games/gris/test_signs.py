"""How a sign in Gris looks and sounds on each board."""

import pytest

from host_tests.games.gris.scenes import (
    DARK,
    MIXED,
    SUITED,
    cards,
    glow,
    marks,
    move,
    pictures,
    record_tones,
    sign,
    sign_lights,
    start,
)
from kortkamp.games.gris import rules as gris
from kortkamp.games.gris.grid import GRID_SIGNS
from kortkamp.games.gris.play import SQUEAL


def test_the_sign_glows_at_home_then_faintly_elsewhere_and_grows_until_it_is_plain():
    world = start(rules={"tempo": 0}, full=(0, 0))
    signer, strip, keypad, copier = world.boards
    tones = [record_tones(board) for board in world.boards]
    before = [(board.texts(), board.pixels) for board in world.boards[1:]]
    assert "Sign now!" in signer.texts() and not glow(signer)

    sign(world, signer, then_ms=1400)
    assert [(board.texts(), board.pixels) for board in world.boards[1:]] == before
    world.run(200)
    faint = [glow(strip), glow(keypad)]
    assert all(0 < level < glow(signer) / 3 for level in faint)
    assert marks(strip) == marks(keypad) == "✦"

    sign(world, copier)
    assert glow(strip) > faint[0] and glow(keypad) > faint[1]
    assert marks(keypad) == "✦✦"
    world.run(2900)
    assert not pictures(strip, "SHDC")
    world.run(400)
    assert glow(strip) > 8 * faint[0] and glow(keypad) > 8 * faint[1]
    assert pictures(strip, "SHDC") == pictures(keypad, "SHDC") == ["S"]
    assert tones == [[]] * 4


def test_delay_and_faintness_are_each_boards_own_settings():
    world = start(["macropad"] * 4, {"tempo": 0}, full=(0, 0))
    signer, early, strong, late = world.boards
    early.front.saved.set("sign_delay", 0)
    strong.front.saved.set("sign_strength", 5)
    late.front.saved.set("sign_delay", 30)
    late.front.saved.set("sign_strength", 1)
    sign(world, signer)
    assert glow(early) and not glow(strong)
    world.run(2600)
    assert glow(strong) > glow(early) and not glow(late)
    world.run(400)
    assert 0 < glow(late) < glow(early)


@pytest.mark.parametrize("look_up", [0, 1])
def test_a_bots_sign_shows_at_once(look_up):
    world = start(["pybadge"], {"look-up": look_up}, seats=8, full=(3, 0))
    (board,) = world.boards
    assert not glow(board)
    assert world.run_until(lambda: board.game.starter == 3, 4000)
    world.run(100)
    assert glow(board) and marks(board)


def test_under_look_up_only_the_signers_boards_ever_show_a_sign():
    world = start(rules={"tempo": 0, "look-up": 1, "spoons": 1}, full=(0, 0))
    signer, copier, *others = world.boards
    before = [(board.texts(), pictures(board, "s"), board.pixels) for board in others]
    sign(world, signer, then_ms=7000)
    assert glow(signer) and not glow(copier)
    sign(world, copier, then_ms=2000)
    assert glow(copier)
    assert [(board.texts(), pictures(board, "s"), board.pixels) for board in others] == before


def test_passing_goes_on_as_before_while_a_sign_is_out():
    world = start(full=(0, 0))
    signer, *others = world.boards
    tones = [record_tones(board) for board in world.boards]
    sign(world, signer)
    for board in others:
        move(world, board, gris.PICK, cards(board)[0], 0, then_ms=0)
    assert world.run_until(lambda: signer.game.passes, 2000)
    world.run(300)
    assert tones[0] and tones == [tones[0]] * 4
    assert "You are safe" in signer.texts()


def test_each_suit_lights_other_pixels_and_has_its_own_picture():
    seen = []
    for suit in range(4):
        world = start(MIXED, SUITED | {"tempo": 0}, full=(2, suit))
        sign(world, world.boards[2], suit, then_ms=1700)
        assert [marks(board) for board in world.boards] == ["♠♥♦♣"[suit] * (at != 2) for at in range(4)]
        assert pictures(world.boards[2], "SHDC") == ["SHDC"[suit]]
        seen.append([tuple(pixel != DARK for pixel in sign_lights(board)) for board in world.boards])
        assert seen[-1][0].index(True) == GRID_SIGNS[suit]
    assert [len(set(patterns)) for patterns in zip(*seen, strict=True)] == [4] * 4


def test_a_wrong_copy_is_locked_out_in_silence():
    world = start(rules=SUITED, full=(0, 1))
    copier = world.boards[1]
    tones = record_tones(copier)
    sign(world, world.boards[0], 1)
    sign(world, copier, 2)
    sign(world, copier, 1)
    assert "Wrong sign" in copier.texts() and not tones
    world.run(600)
    sign(world, copier, 1)
    assert "You are safe" in copier.texts()


def test_a_spoon_vanishes_at_each_grab():
    world = start(rules={"spoons": 1}, full=(1, 0))
    for grabber, left in ((1, 3), (2, 2)):
        assert [len(pictures(board, "s")) for board in world.boards] == [left] * 4
        sign(world, world.boards[grabber])
    assert [len(pictures(board, "s")) for board in world.boards] == [1] * 4


@pytest.mark.parametrize("seat", [0, 1])
def test_a_sign_counts_only_with_the_shout_and_only_that_board_squeals(seat):
    world = start(rules={"shout": 1}, full=(seat, 0))
    board = world.boards[seat]
    tones = [record_tones(board) for board in world.boards]
    sign(world, board, shout=0)
    assert "Shout too!" in board.texts() and not glow_of_sign(board)
    sign(world, board, then_ms=600)
    assert glow_of_sign(board)
    assert tones == [list(SQUEAL[::2]) * (at == seat) for at in range(4)]


def glow_of_sign(board):
    return board.pixels[2] != DARK


def test_one_board_shouts_for_a_bot():
    world = start(MIXED[:2], {"shout": 1}, seats=5, full=(4, 0))
    tones = [record_tones(board) for board in world.boards]
    assert world.run_until(lambda: world.boards[0].game.starter == 4, 4000)
    world.run(100)
    assert tones[0][0] == SQUEAL[0] and not tones[1]
