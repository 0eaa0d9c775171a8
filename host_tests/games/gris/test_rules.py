"""Each rule and ruling of Gris, as presses and waits. The referee judges every record too."""

import pytest

from host_tests.games.gris.figures import dead_pair_share, reference
from host_tests.matches import Match
from host_tests.referee.gris import referee
from kortkamp.games.gris.rules import LEFT, PICK, RIGHT, SIGN, TOUCH
from kortkamp.rules import signs
from kortkamp.rules.game import NEVER, NONE
from kortkamp_tools.record.writer import card_name

CARDS = {card_name(card): card for card in range(52)}
SPADES, HEARTS = "AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H"
FIVE_SPADES = "AS 2S 3S 4S 5S KC"


class People(Match):
    """People in every seat. A hand that is not given is filled with mixed suits and ranks."""

    def __init__(self, seats, hands, rules, bots):
        super().__init__("gris", seats, rules, bots=bots)
        self.deal(*hands)

    def deal(self, *hands):
        given = [[CARDS[name] for name in hand.split()] for hand in hands]
        rest = [
            card for card in (step * 14 % 52 + step // 26 for step in range(52)) if card not in sum(given, [])
        ]
        order = []
        for hand in given:
            order += hand or [rest.pop(0) for _ in range(self.game.size)]
        self.game.rng.shuffle = lambda cards: cards.__setitem__(slice(None), order + rest)
        self.game.deal()

    def pick(self, seat, name=None, direction=LEFT):
        card = CARDS[name] if name else self.game.hand(seat)[-1]
        self.game.act(seat, PICK, card, self.game.ballot(direction))

    def pass_cards(self, *names, votes=(LEFT,) * 8):
        """Seats beyond `names` pass a card that they have not passed or just received."""
        game = self.game
        passes = game.passes
        for seat in range(game.seats):
            hand = game.hand(seat)
            if hand:
                fresh = card_name(min(hand, key=lambda card: game.passed_by[card]))
                self.pick(seat, names[seat] if seat < len(names) else fresh, votes[seat])
        while game.passes == passes and game.playing:
            self.contest.advance(self.contest.due())

    def pass_on_newest(self):
        self.pass_cards(*(card_name(card) for card in self.game.newest if card != NONE))

    def sign(self, *seats, suit=0, shout=0, gap_ms=10):
        for seat in seats:
            self.game.act(seat, SIGN, suit, shout)
            self.wait(gap_ms)

    def fidget(self, seconds):
        for _ in range(seconds):
            self.game.act(0, TOUCH, 0, 0)
            self.wait(1000)

    def holds(self, seat):
        return [card_name(card) for card in self.game.hand(seat)]

    def events(self, name):
        return [line for line in self.lines if line["event"] == name]

    def result(self):
        assert not self.game.playing
        return self.lines[-1]["letters"], self.lines[-1]["reason"]


@pytest.fixture
def table():
    made = []

    def make(seats, *hands, bots=0, **rules):
        made.append(People(seats, hands, {name.replace("_", "-"): rules[name] for name in rules}, bots))
        return made[-1]

    yield make
    for people in made:
        referee(people.lines)


def test_all_pass_left_at_once_and_never_too_fast_to_see(table):
    people = table(3, FIVE_SPADES, "AH 2H 3H 4H 5H KD", "AD 2D 3D 4D 5D KH")
    for seat, name in enumerate(("KC", "KD", "KH")):
        people.pick(seat, name)
    people.wait(999)
    assert people.game.passes == 0
    people.wait(1)
    assert [card_name(card) for card in people.game.newest] == ["KH", "KC", "KD"]
    assert people.holds(0) == "AS 2S 3S 4S 5S KH".split()


def test_a_pick_can_be_changed_until_the_pass(table):
    people = table(3, FIVE_SPADES)
    people.pick(0, "AS")
    people.pass_cards("KC")
    assert "AS" in people.holds(0) and "KC" in people.holds(1)


def test_a_pick_meant_for_the_last_pass_or_of_a_card_not_held_is_dropped(table):
    people = table(3, FIVE_SPADES)
    stale = people.game.ballot()
    people.pass_cards("KC")
    people.game.act(0, PICK, CARDS["AS"], stale)
    people.pick(0, "KC")
    assert people.game.picks[0] == NONE


def test_a_player_who_never_picks_passes_on_their_newest_card(table):
    people = table(3, tempo=2)
    people.pass_cards()
    newest = card_name(people.game.newest[2])
    people.pick(0)
    people.pick(1)
    people.wait(1999)
    assert people.game.passes == 1
    people.wait(1)
    line = people.events("pass")[1]
    assert line["picked_for"] == [2] and line["cards"][2] == newest


def test_tempo_zero_waits_but_not_for_ever(table):
    people = table(3, tempo=0)
    people.pick(0)
    people.fidget(299)
    assert people.game.playing and not people.game.passes
    people.fidget(1)
    assert people.result() == ([], "stalled")


def test_a_sign_that_is_never_copied_does_not_hold_the_round_for_ever(table):
    people = table(3, SPADES)
    people.sign(0)
    people.fidget(300)
    assert people.result() == ([], "stalled")


def test_the_round_pauses_after_30_s_and_its_clocks_stand_still(table):
    people = table(4, SPADES, tempo=7)
    people.sign(0, gap_ms=29_999)
    assert not people.game.idle
    people.wait(1)
    assert people.game.idle and people.contest.due() == NEVER
    people.wait(600_000)
    people.sign(1, gap_ms=0)
    assert people.game.reactions[1] == 30_000
    assert people.game.tempo_at() - people.game.now == 5000


def test_a_paused_state_cannot_hold_a_lock_out_from_after_the_pause_began(table):
    people = table(3)
    people.wait(40_000)
    assert people.game.consistent()
    people.game.locked_until[0] = 35_000
    assert not people.game.consistent()


def test_the_press_that_ends_a_pause_is_no_false_sign(table):
    people = table(3, tempo=0)
    people.wait(40_000)
    people.sign(1)
    assert people.game.playing and not people.game.idle and not people.game.signed


def test_bots_do_not_keep_a_round_awake_until_they_have_every_seat(table):
    people = table(3, bots=0b110, tempo=0)
    people.wait(100_000)
    assert people.game.idle
    people.contest.seat_bot(0)
    people.wait(600_000)
    assert people.result()[1] == "last" and len(people.events("idle")) == 1


def test_returned_cards_are_shown_set_aside_and_replaced(table):
    people = table(3)
    people.pass_cards()
    first = people.events("pass")[0]["cards"]
    people.pass_on_newest()
    people.pass_on_newest()
    game = people.game
    assert [card_name(card) for card in game.returned] == first
    assert [card_name(card) for card in game.newest] == people.events("deal")[0]["stock"][:3]
    assert game.stock_left == 31 and not any(first[seat] in people.holds(seat) for seat in range(3))
    shown_at = game.now
    people.pass_cards()
    assert game.now - shown_at == 1500 and game.returned == [NONE] * 3


def test_with_the_stock_empty_a_returned_card_is_kept(table):
    people = table(8)
    people.pass_cards()
    first = people.events("pass")[0]["cards"]
    for _ in range(7):
        people.pass_on_newest()
    assert [line["seat"] for line in people.events("swap")] == [0, 1, 2, 3]
    assert [first[seat] in people.holds(seat) for seat in range(8)] == [False] * 4 + [True] * 4


def test_a_round_is_redealt_once_no_hand_can_be_completed(table):
    people = table(3, FIVE_SPADES, "6H 7H 8H 9H TH KD", "AD 2D 3D JD QD KH", collect=1)
    people.pass_cards("KC", "KD", "KH")
    while people.game.playing:
        people.pass_on_newest()
    assert people.result() == ([], "no-hand") and people.game.passes < 100


@pytest.mark.parametrize("sign_out", (False, True))
def test_a_round_is_redealt_after_100_passes_unless_a_sign_is_out(table, sign_out):
    people = table(8, SPADES)
    if sign_out:
        people.sign(0)
    for _ in range(100):
        assert people.game.playing
        people.pass_on_newest()
    assert people.game.playing if sign_out else people.result() == ([], "pass-limit")


def test_the_last_to_copy_gets_a_letter(table):
    people = table(4, SPADES)
    people.sign(0, 3, 1, 2, gap_ms=200)
    assert people.result() == ([2], "last")
    assert people.game.reactions == [0, 400, NONE, 200] and people.game.letters == [0, 0, 1, 0]


@pytest.mark.parametrize(("gap_ms", "result"), ((0, ([], "tie")), (1, ([1], "last"))))
def test_a_tie_for_last_takes_the_same_millisecond(table, gap_ms, result):
    people = table(3, SPADES)
    people.sign(0)
    people.sign(2, 1, gap_ms=gap_ms)
    people.wait(1)
    assert people.result() == result


def test_a_false_sign_earns_a_letter_at_once(table):
    people = table(3, FIVE_SPADES, HEARTS)
    people.sign(0, gap_ms=0)
    assert people.result() == ([0], "false")


@pytest.mark.parametrize("starter", (0, 1))
def test_either_of_two_complete_hands_may_start(table, starter):
    people = table(3, SPADES, HEARTS)
    people.sign(starter, 2)
    assert people.game.starter == starter and people.result() == ([1 - starter], "last")


@pytest.mark.parametrize(("late_ms", "playing"), ((999, 1), (1000, 0)))
def test_a_sign_just_after_the_tempo_broke_the_hand_is_ignored(table, late_ms, playing):
    people = table(3, SPADES, HEARTS, "AD 2D 3D 4D 5D KC")
    people.wait(5000 + late_ms)
    people.sign(0)
    assert (people.game.playing, people.game.letters[0]) == (playing, 1 - playing)


def test_a_player_who_breaks_their_own_hand_has_no_grace(table):
    people = table(3, SPADES, HEARTS, "AD 2D 3D 4D 5D KC")
    people.pass_cards()
    people.sign(0)
    assert people.result() == ([0], "false")


def test_passing_goes_on_at_the_signers_own_pace_even_with_no_tempo(table):
    people = table(4, FIVE_SPADES, "", "", "6S 7H 8H 9D TD JC", tempo=0)
    people.wait(2000)
    people.pass_cards("KC", *(people.holds(seat)[0] for seat in (1, 2)), "6S")
    people.sign(0)
    for _ in range(2):
        people.pass_cards()
    times = [line["t"] for line in people.events("pass")]
    assert times[1] - times[0] == 2000 and abs(times[2] - times[1] - 2000) <= 200
    assert people.events("pass")[2]["picked_for"] == [0]
    people.sign(1, 2)
    assert people.result() == ([3], "last")


def test_with_a_sign_per_suit_another_suits_sign_is_false(table):
    people = table(3, HEARTS, signs=1)
    people.sign(0, suit=0)
    assert people.result() == ([0], "false")


def test_a_wrong_copy_locks_out_for_a_second_even_with_a_complete_hand(table):
    people = table(4, HEARTS, SPADES, signs=1)
    people.sign(0, suit=1)
    people.sign(1, suit=0, gap_ms=999)
    people.sign(1, suit=1, gap_ms=1)
    assert people.game.signed == 0b01 and len(people.events("miss")) == 1
    people.sign(1, suit=1)
    assert people.game.signed == 0b11 and people.game.locked_until[1] == 0


def test_five_of_a_suit_complete_a_hand_of_five(table):
    people = table(3, "AS 2S 3S 4S 5S", hand=5)
    people.sign(0, 1)
    assert people.result() == ([2], "last") and people.game.stock_left == 37


def test_four_of_a_rank_complete_a_hand_and_have_the_single_sign(table):
    people = table(3, "7S 2S 7H 7D 9C 7C", SPADES.replace("2S", "KS"), collect=1, signs=1)
    assert people.holds(0) == "2S 7S 7H 7D 7C 9C".split() and people.game.complete(1) == NONE
    people.sign(0, suit=3)
    people.sign(1, suit=2)
    assert people.result() == ([2], "last")


@pytest.mark.parametrize(("seats", "double", "spoons"), ((5, 0, 4), (5, 1, 3), (3, 1, 2)))
def test_a_spoon_vanishes_at_each_grab(table, seats, double, spoons):
    people = table(seats, SPADES, spoons=1, double=double)
    for seat in range(spoons):
        assert people.game.spoons_left() == spoons - seat
        people.sign(seat)
    assert people.result() == (list(range(spoons, seats)), "last")


def test_the_pass_follows_the_majority_and_a_tie_keeps_the_direction(table):
    people = table(4, FIVE_SPADES, both_ways=1)
    people.pass_cards("KC", votes=(LEFT, RIGHT, RIGHT, RIGHT))
    assert "KC" in people.holds(3)
    people.pass_cards(votes=(LEFT, LEFT, RIGHT, RIGHT))
    people.pick(0, direction=LEFT)
    people.wait(5000)
    assert [line["direction"] for line in people.events("pass")] == ["right", "right", "left"]


def test_votes_count_only_under_both_ways(table):
    people = table(3)
    people.pass_cards(votes=(RIGHT,) * 3)
    assert people.game.direction == LEFT


def test_under_shout_a_sign_needs_the_shout_key(table):
    people = table(3, SPADES, shout=1)
    people.sign(1, 0)
    assert people.game.playing and not people.game.signed
    people.sign(0, 1, shout=1)
    assert people.result() == ([2], "last")


def test_two_who_finish_the_word_together_are_both_pigs(table):
    people = table(4, SPADES, double=1)
    for _ in signs.WORD:
        assert not people.game.finished
        people.sign(0, 1)
        if not people.game.finished:
            people.deal(SPADES)
    game = people.game
    assert (game.finished, game.pigs, game.winners, game.places) == (1, 0b1100, 0b0011, [1, 1, 3, 3])


def test_under_play_on_the_pig_leaves_and_the_rest_play_for_places(table):
    people = table(3, play_on=1)
    for _ in signs.WORD:
        people.sign(1)
        people.deal(FIVE_SPADES)
    assert people.holds(1) == []
    people.sign(1)
    people.pass_cards("KC")
    assert "KC" in people.holds(2) and not people.game.signed
    while people.sign(0) or not people.game.finished:
        people.deal()
    assert (people.game.winners, people.game.places) == (0b100, [2, 3, 1])


@pytest.mark.parametrize(("seats", "passes"), ((3, 7), (4, 6), (6, 5), (8, 5)))
def test_reference_figures(seats, passes):
    median, two_at_once = reference(seats, 400)
    assert abs(median - passes) <= 0.5 and 0.09 <= two_at_once <= 0.28


def test_reference_figure_for_a_last_pair_collecting_ranks():
    assert 0.015 <= dead_pair_share(400) <= 0.07
