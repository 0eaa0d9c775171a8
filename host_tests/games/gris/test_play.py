"""Gris on simulated boards: the hand, the keys and passing."""

import re

import pytest

from host_tests.games.gris.scenes import (
    GRID_SHOUT,
    GRID_VOTE,
    MIXED,
    NAMES,
    SUITED,
    cards,
    deal,
    pass_cards,
    pictures,
    seated,
    sign,
    start,
    tempo_left,
    things,
)
from host_tests.ui.inspector import Inspector
from kortkamp.games.gris import rules as gris
from kortkamp.games.gris.grid import GRID_CARDS, GRID_SIGNS
from kortkamp.ui import keys, renderer, style
from kortkamp_tools import cli
from kortkamp_tools.sim.player import Player

POINTERS = "udc^>v<"
NAME_STARTS = [name[:2] for name in NAMES]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_screen_has_letters_and_progress_and_asks_only_a_complete_hand_to_sign(seat):
    world = start(MIXED[:3], {"tempo": 0}, full=(2, 0))
    board = world.boards[seat]
    sign(world, board, then_ms=1500)
    deal(world)
    suits = [card // 13 for card in cards(board)]
    longest = max(map(suits.count, suits))
    assert "●" * longest + "○" * (6 - longest) in board.texts()
    assert [thing[5] for thing in things(board, renderer.TEXT) if thing[6] & style.BAR][0] == "G"
    assert "Sign now!" in world.boards[2].texts()
    sign(world, world.boards[2], then_ms=5500)
    assert pictures(board, "SHDC") and not re.search("Sign|Press", " ".join(board.texts()))


@pytest.mark.parametrize("collect", [0, 1])
def test_a_helpers_hints_never_give_up_what_the_hand_has_gained(collect):
    world = seated(["pybadge"], 4, {"tempo": 0, "collect": collect})
    (board,) = world.boards
    board.front.helper = True
    deal(world)
    game = board.game
    while game.playing and game.complete(0) < 0 and game.passes < 6:
        (hinted,) = [thing[5] for thing in things(board, renderer.CARD) if thing[6] == style.HINT]
        kinds = [game.kind(card) for card in cards(board)]
        assert kinds.count(game.kind(hinted)) == min(map(kinds.count, kinds))
        passes = game.passes
        world.tap(board, keys.PAD_A)
        assert hinted in (game.picks[0], game.newest[1], game.returned[1])
        assert world.run_until(lambda passes=passes: game.passes > passes or not game.playing, 5000)
        world.run(500)
    assert game.passes


def test_left_handed_keys_swap_shout_and_vote_and_let_the_left_thumb_pass():
    world = seated(MIXED[:3], 3, {"both-ways": 1, "shout": 1, "tempo": 0})
    keypad, badge, _ = world.boards
    keypad.front.left_handed = badge.front.left_handed = True
    game = deal(world).boards[0].game
    world.tap(keypad, GRID_SHOUT, GRID_CARDS)
    world.tap(badge, keys.PAD_DOWN, keys.PAD_RIGHT, keys.PAD_UP)
    assert game.picks[:2] == [game.hand(0)[0], game.hand(1)[1]] and game.votes[:2] == [gris.RIGHT] * 2
    world.tap(badge, keys.PAD_DOWN)
    keypad.tap(world.now, GRID_VOTE, 150)
    keypad.tap(world.now + 50, GRID_SIGNS[1])
    world.run(200)
    assert (game.votes[1], game.starter) == (gris.LEFT, 0)


@pytest.mark.parametrize(
    ("vote", "sides", "arrows"), [((), [0, 1, 2, 3], "^>v"), ((keys.PAD_DOWN,), [0, 3, 2, 1], "v<^")]
)
def test_a_pass_runs_round_the_table_the_way_that_the_arrows_point_while_the_hand_lies_still(
    vote, sides, arrows
):
    world = start(["pybadge"] * 4, {"tempo": 0, "both-ways": 1})
    board = world.boards[1]
    for other in world.boards[1:]:
        world.tap(other, *vote, keys.PAD_A)
    assert pictures(board, POINTERS)[1:] == ["c", "c", "v"]
    world.boards[0].tap(world.now, keys.PAD_A)
    assert world.run_until(lambda: board.game.passes, 3000)
    world.run(50)
    frames = []
    for _ in range(4):
        rim = [thing[6] for thing in things(board, renderer.BOX)][-4:]
        frames.append((things(board, renderer.CARD), rim.index(style.GOLD)))
        world.run(100)
    hands, lit = zip(*frames, strict=True)
    assert hands == (hands[0],) * 4 and list(lit) == sides
    assert "".join(pictures(board, POINTERS)[1:]) == arrows


@pytest.mark.parametrize("kind", ["macropad", "pybadge", "pico-lcd"])
def test_five_see_the_others_clockwise_with_their_letters(kind):
    world = start([kind] * 5, {"tempo": 0})
    for board in world.boards:
        board.game.letters[:] = [3, 0, 1, 0, 2]
        board.front.wake(0)
    world.run(300)
    texts = [thing for thing in things(world.boards[1], renderer.TEXT) if thing[5]]
    initials = [
        text[0] for *_, text, _ in sorted(texts, key=lambda thing: thing[1]) if text[:2] in NAME_STARTS
    ]
    assert initials == ["C", "D", "E", "A"]
    assert [text for *_, text, look in texts if look & style.INK == style.PINK] == ["G", "GR", "GRI"]


def test_the_tempo_says_that_it_took_a_card_but_not_to_one_who_picked():
    world = start(MIXED[:3], {"tempo": 2})
    world.tap(world.boards[0], GRID_CARDS)
    assert world.run_until(lambda: world.boards[0].game.passes, 3000)
    world.run(300)
    assert ["Too slow" in " ".join(board.texts()) for board in world.boards] == [False, True, True]


def test_the_hand_is_sorted_with_the_pick_dark_and_the_new_card_pointed_out():
    world = start(MIXED[:3])
    keypad, badge, _ = world.boards
    world.tap(keypad, GRID_CARDS + 4)
    world.tap(badge, keys.PAD_LEFT, keys.PAD_A)
    for board, slot in ((keypad, 4), (badge, 5)):
        assert [thing[6] for thing in things(board, renderer.CARD)] == [
            style.DARK * (at == slot) for at in range(6)
        ]
    chosen = [cards(keypad)[4], cards(badge)[5], cards(world.boards[2])[0]]
    pass_cards(world, chosen)
    for seat, board in enumerate(world.boards):
        assert cards(board) == sorted(cards(board)) and chosen[seat] not in cards(board)
        card = next(thing for thing in things(board, renderer.CARD) if thing[5] == chosen[seat - 1])
        pointer = things(board, renderer.PICTURE)[0]
        assert card[1] <= pointer[1] < card[1] + 8
        assert pictures(board, POINTERS)[0] == "ud"[bool(board.front.grid and card[2])]


def test_the_card_keys_change_colour_together_at_a_pick():
    world = start(MIXED[:3])
    keypad = world.boards[0]
    (waiting,) = set(keypad.pixels[GRID_CARDS:])
    world.tap(keypad, GRID_CARDS + 4)
    (picked,) = set(keypad.pixels[GRID_CARDS:])
    assert any(waiting) and any(picked) and picked != waiting


def test_a_press_just_after_a_pass_does_not_pick_from_the_unseen_hand():
    world = start(["macropad"] * 3, {"tempo": 2})
    board = world.boards[0]
    assert world.run_until(lambda: board.game.passes, 3000)
    world.tap(board, GRID_CARDS)
    assert board.game.picks[0] == -1


def test_returned_cards_are_shown_on_every_board():
    world = start(MIXED[:3])
    chosen = [cards(board)[0] for board in world.boards]
    for _ in range(3):
        pass_cards(world, chosen)
        chosen = chosen[-1:] + chosen[:-1]
    world.run(300)
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    for board in world.boards:
        assert {ranks[card % 13] + "♠♥♦♣"[card // 13] for card in chosen} <= set(
            " ".join(board.texts()).split()
        )
        assert not set(chosen) & set(cards(board))


def test_the_majority_turns_the_pass_and_a_vote_can_follow_the_pick():
    world = start(MIXED[:3], {"both-ways": 1})
    keypad, badge, third = world.boards
    chosen = [cards(board)[0] for board in world.boards]
    world.tap(keypad, GRID_CARDS, GRID_VOTE)
    world.tap(badge, keys.PAD_DOWN, keys.PAD_A)
    assert "Pass right ▶" in keypad.texts() and "Pass right ▶" in badge.texts()
    world.tap(third, GRID_CARDS, gap_ms=600)
    assert all(chosen[(seat + 1) % 3] in cards(board) for seat, board in enumerate(world.boards))


def test_slips_of_the_finger_are_not_signs():
    world = start(MIXED[:3], SUITED | {"tempo": 0})
    keypad, badge, _ = world.boards
    world.tap(badge, keys.PAD_B, keys.PAD_LEFT, keys.PAD_UP, keys.PAD_DOWN, keys.PAD_RIGHT, keys.PAD_B)
    badge.tap(world.now, keys.PAD_RIGHT, 400)  # and then B in place of A
    badge.tap(world.now + 200, keys.PAD_B)
    world.tap(keypad, GRID_SHOUT, GRID_VOTE)
    keypad.tap(world.now, GRID_CARDS + 1, 80)
    keypad.tap(world.now + 20, GRID_SIGNS[3])
    world.run(500)
    assert keypad.game.playing
    badge.tap(world.now, keys.PAD_UP, 80)  # meant as one, though the arrow lands first
    badge.tap(world.now + 30, keys.PAD_B)
    world.run(1500)
    assert keypad.texts()[:2] == ["Bo gets G", "False sign: Bo"]


def test_a_double_tap_on_the_key_that_deals_is_not_a_sign():
    world = seated(["macropad"], 3, SUITED)
    (board,) = world.boards
    world.tap(board, GRID_SIGNS[3], gap_ms=150)
    assert board.game.playing
    world.tap(board, GRID_SIGNS[3], looking=False)
    assert board.game.playing


def test_the_tempo_counts_down_and_an_idle_round_waits_for_a_key():
    world = start(["pybadge"], {"tempo": 40}, seats=3)
    (board,) = world.boards
    assert tempo_left(board) == 1
    world.run(10000)
    assert tempo_left(board) == 0.75
    world.tap(board, keys.PAD_RIGHT)  # even moving the pointer counts as a touch
    world.run(29500)
    assert board.game.passes == 1 and "Press a key" not in board.texts()
    world.run(60000)
    assert board.game.passes == 1 and "Press a key" in board.texts()
    sign(world, board)
    assert board.game.playing and "Didn't count" in board.texts() and 0.95 < tempo_left(board) < 1


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize(
    ("seats", "rules"),
    [(3, {"hand": 5}), (8, dict.fromkeys(("signs", "spoons", "shout", "both-ways", "double"), 1))],
)
def test_every_screen_fits(language, seats, rules):
    world = seated(MIXED[:2], seats, rules, language=language, names=["MÆÆÆÆÆÆM", NAMES[1]])
    inspectors = [Inspector(board.model.name) for board in world.boards]
    for board, inspector in zip(world.boards, inspectors, strict=True):
        inspector.watch(board)
        Player(world, board, 2, 2)
    first = world.boards[0]
    assert world.run_until(lambda: first.game and first.game.round == 3, 300000, 200)
    assert [inspector.faults for inspector in inspectors] == [set(), set()]


def test_eight_boards_agree_on_noisy_wires(capsys):
    assert cli.main(["simulate", "--game", "gris", "--seats", "8", "--rounds", "3", "--noise", "0.005"]) == 0
    last_line = capsys.readouterr().out.splitlines()[-1]
    assert last_line.startswith("3 rounds") and last_line.endswith("all 8 boards agree")
