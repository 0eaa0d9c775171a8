"""Gris with real cards, through the keys of one or two shared boards."""

from itertools import combinations
from math import dist

import pytest

from host_tests.games.gris.scenes import DARK, deal, key_for, pictures, record_tones, seated
from host_tests.ui.inspector import Inspector
from kortkamp.games.gris_table.play import HOLD_MS
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player

BOTH = ("macropad", "pybadge")


class Party:
    def __init__(self, kinds, seats, rules=(), claimed=True):
        self.world = deal(seated(kinds, seats, rules, "gris-table"))
        self.boards = self.world.boards
        self.game = self.boards[0].game
        self.keys = [(board, key) for board in self.boards for key in board.front.screen.keys]
        if claimed:
            self.press(*range(seats), gap_ms=60)
            self.world.run(700)

    def press(self, *seats, gap_ms=200):
        for seat in seats:
            self.world.tap(*self.keys[seat], gap_ms=gap_ms, looking=False)

    def open_menu(self, board):
        self.world.tap(board, keys.KNOB if board.front.grid else keys.PAD_START)

    def choose(self, board, label):
        self.world.run(700)
        for _ in range([row[1] for row in board.front.screen.menu.rows()].index(label)):
            self.world.tap(board, key_for(board, keys.DOWN), gap_ms=100)
        self.world.run(200)
        assert label in board.texts()
        self.world.tap(board, key_for(board, keys.OK), gap_ms=1500)

    def shows(self, *lines):
        return all(board.texts()[: len(lines)] == list(lines) for board in self.boards)


def test_six_people_on_two_boards_reach_a_pig_through_a_false_sign_and_two_quiet_minutes():
    party = Party(BOTH, 6)
    keypad, badge = party.boards
    party.press(4, 0, 1, 2, 3)
    party.world.run(300)
    assert party.shows("Last: White", "Purple: all one suit?")
    party.choose(badge, "No, a false sign")
    assert party.shows("Purple gets G", "False sign: Purple")

    deal(party.world)
    before = [(board.image(), board.pixels) for board in party.boards]
    party.world.run(120000)
    # Had they dimmed, waking at the sign would give it away.
    assert [(board.image(), board.pixels) for board in party.boards] == before
    for letter, judge in zip("RIS", (keypad, badge, keypad), strict=True):
        party.press(1, 5, 0, 3, 2)
        party.choose(judge, "Yes, all one suit")
        if letter != "S":
            assert party.shows(f"Purple gets {letter}", "Blue signed first")
            deal(party.world)
    assert party.shows("GRIS!", "Purple", "is the pig!")
    assert party.game.finished and all(pictures(board, "p") for board in party.boards)


@pytest.mark.parametrize("people", range(2, 9))
def test_keys_are_as_far_apart_as_they_can_be_and_each_has_its_own_colour(people):
    party = Party(["macropad"] * (2 if people == 2 else 1), 4 if people == 2 else people, claimed=False)
    pixels = party.boards[0].pixels
    lit = [key for key in range(12) if pixels[key] != DARK]

    def spread(chosen):
        gaps = [dist(divmod(a, 3), divmod(b, 3)) for a, b in combinations(chosen, 2)]
        return min(gaps), -gaps.count(1)

    assert len({pixels[key] for key in lit}) == len(lit) == people
    assert spread(lit) == max(map(spread, combinations(range(12), people)))


def test_claiming_ticks_a_name_and_a_double_tap_is_no_sign():
    party = Party(BOTH, 3, claimed=False)
    keypad, badge = party.boards
    unclaimed = list(keypad.pixels)
    party.press(0, 2, gap_ms=400)
    assert {"Red✓", "Blue"} <= set(keypad.texts()) and "A: Yellow✓" in badge.texts()
    assert keypad.pixels != unclaimed and DARK not in badge.pixels
    party.press(1, 1)
    assert party.shows("Six of a suit? Press your key") and party.game.starter < 0


@pytest.mark.parametrize("starter", [0, 5])
def test_the_sign_shows_on_its_own_board_first_and_in_silence(starter):
    party = Party(BOTH, 6, {"spoons": 0})
    home, away = party.boards[:: -1 if starter else 1]
    tones = [record_tones(board) for board in party.boards]
    before = (home.pixels, away.pixels, away.image())
    party.press(starter, gap_ms=1400)
    assert home.pixels != before[0] and (away.pixels, away.image()) == before[1:]
    party.world.run(200)
    faint = sum(map(sum, away.pixels))
    assert away.pixels != before[1]
    party.world.run(3600)
    assert sum(map(sum, away.pixels)) > 4 * faint and tones == [[], []]


@pytest.mark.parametrize("kind", BOTH)
def test_the_first_sign_is_as_faint_on_a_shared_board_as_elsewhere(kind):
    party = Party([kind] * 2, 6)
    home, away = party.boards
    before = home.pixels
    party.press(0, gap_ms=400)
    added = max(sum(now) - sum(then) for now, then in zip(home.pixels, before, strict=True))
    party.world.run(1400)
    assert 0 < added <= min(sum(pixel) for pixel in away.pixels) + 2


def test_names_come_with_their_keys_and_the_lights_show_whose_hand_is_judged():
    party = Party(BOTH, 4)
    keypad, badge = party.boards
    assert {"①", "⑫"} <= set(keypad.texts())
    assert {"A", "◀"} <= set(badge.texts()) and "①" not in badge.texts()
    party.press(0, 1, 2, gap_ms=400)
    assert all(red and not green + blue for red, green, blue in badge.pixels)


@pytest.mark.parametrize("kind", BOTH)
def test_two_presses_in_one_scan_both_count(kind):
    party = Party([kind], 8)
    party.press(0)
    for pair in ((1, 7), (2, 3)):
        party.press(*pair, gap_ms=0)
        party.world.run(200)
    assert party.game.signed == 0b10001111
    party.press(4)
    party.press(5, 6, gap_ms=0)
    party.choose(party.boards[0], "Yes, all one suit")
    assert party.shows("Nobody gets a letter", "Red signed. A tie!")


@pytest.mark.parametrize("kind", BOTH)
def test_the_last_ones_late_presses_are_no_verdict(kind):
    party = Party([kind], 7)
    (board,) = party.boards
    last = party.keys.index((board, key_for(board, keys.OK)))
    party.press(*(seat for seat in range(7) if seat != last))
    party.press(*[last] * 8)
    assert party.game.playing and "Yes, all one suit" in board.texts()


def test_a_sign_that_nobody_copies_can_be_called_false():
    party = Party(BOTH, 4)
    party.press(3)
    party.open_menu(party.boards[0])
    party.choose(party.boards[0], "The sign is false")
    assert party.shows("Green gets G", "False sign: Green")


def test_letters_can_be_given_by_hand_with_no_key_claimed():
    party = Party(["macropad"], 4, claimed=False)
    (board,) = party.boards
    party.open_menu(board)
    board.turn(party.world.now, 3)
    party.world.run(200)
    party.world.tap(board, keys.KNOB, gap_ms=1500)
    assert party.shows("Blue gets G", "Given by the table")


@pytest.mark.parametrize(
    ("second", "verdict"), [("And to Red", "Letters: Red, Green"), ("Only Green", "Green gets G")]
)
def test_with_double_a_second_letter_can_be_given(second, verdict):
    party = Party(["pico"], 4, {"double": 1})
    (board,) = party.boards
    party.open_menu(board)
    party.choose(board, "Letter to Green")
    party.choose(board, second)
    assert party.shows(verdict)


def test_eight_people_on_eight_buttons_pause_by_holding_start_and_sign_by_tapping_it():
    party = Party(["pybadge"], 8)
    (board,) = party.boards
    assert sorted(key for _, key in party.keys) == list(range(8)) and "Hold START: menu" in board.texts()
    board.tap(party.world.now, keys.PAD_START, HOLD_MS + 100)
    party.world.run(HOLD_MS + 200)
    party.choose(board, "Pause")
    assert party.shows("Paused")
    party.world.tap(board, keys.PAD_START, gap_ms=4000)
    assert party.shows("Six of a suit? Press your key") and party.game.starter < 0
    party.press(7)
    assert party.game.starter == 7


@pytest.mark.parametrize(("lead_ms", "starter"), [(20, 7), (800, 0)])
def test_a_sign_made_while_start_is_down_keeps_its_order(lead_ms, starter):
    party = Party(["pybadge"], 8)
    party.boards[0].tap(party.world.now, keys.PAD_START, 1200)
    party.world.run(lead_ms)
    party.press(0)
    assert (party.game.starter, party.game.signed) == (starter, 0b10000001)


def test_an_open_menu_gives_way_to_a_race():
    party = Party(BOTH, 4)
    party.open_menu(party.boards[1])
    party.press(0, 3)
    assert party.game.signed == 0b1001


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize(("kinds", "seats"), [(BOTH, 4), (["macropad"], 8), (["pico"], 8)])
def test_every_screen_fits(language, kinds, seats):
    rules = {"spoons": 1, "double": 1, "play-on": 1}
    world = seated(kinds, seats, rules, "gris-table", language=language)
    inspectors = [Inspector(kind) for kind in kinds]
    for board, inspector in zip(world.boards, inspectors, strict=True):
        inspector.watch(board)
        Player(world, board, 1, len(kinds))
    first = world.boards[0]
    assert world.run_until(lambda: first.game and first.game.pigs, 600000, 500)
    world.run(5000)
    assert not any(inspector.faults for inspector in inspectors)
