import pytest

from host_tests.matches import Match
from kortkamp.games.stress.rules import CALL, PICK, PLAY, RUN, SHOUT, TURN, UNAIMED
from kortkamp.rules.game import NEVER, NONE, RANKS, SUITS


def card(name):
    return RANKS.index(name[0]) + 13 * SUITS.index(name[1])


class Position(Match):
    """A round just after a flip. A hand is its active cards and then its draw pile."""

    def __init__(self, tops, *hands, bots=0, **rules):
        super().__init__("stress", len(hands), {name.replace("_", "-"): rules[name] for name in rules})
        game = self.game
        game.deal()
        self.wait(3000)
        game.bots = bots
        game.flip_at = 0
        game.due = min(game.limit_at, game.now + 5000)
        game.tops = [card(name) for name in tops.split()]
        for seat, hand in enumerate(hands):
            cards = [card(name) for name in hand.split()]
            game.active[4 * seat : 4 * seat + 4] = (cards + [NONE] * 4)[:4]
            game.left[seat] = len(cards)
            end = game.cuts[seat + 1]
            game.deck[end - len(cards[4:]) : end] = bytes(cards[4:])
        assert game.consistent()

    def press(self, seat, name, pile=0, verb=PLAY, after=0):
        """The record lines that one action brings about."""
        self.wait(after)
        return self.during(lambda: self.game.act(seat, verb, card(name), pile))

    def during(self, action):
        self.lines.clear()
        action()
        return list(self.lines)

    def passing(self, span_ms):
        return self.during(lambda: self.wait(span_ms))


def events(lines):
    return [line["event"] for line in lines]


def race(**rules):
    """Both seats have a card for pile 0, and seat 1 keeps the table from being stuck."""
    return Position("4S 9S", "5H JH QH KH 2H", "3D TD QD KD 2D", **rules)


@pytest.mark.parametrize(
    ("seats", "handicap", "sizes"),
    [(2, 0, [26, 26]), (2, 10, [36, 16]), (2, -3, [23, 29]), (3, 5, [34] * 3), (4, 0, [26] * 4)],
)
def test_the_deal_and_the_first_flip(seats, handicap, sizes):
    match = Match("stress", seats, {"handicap": handicap})
    match.game.deal()
    hands = match.lines[-1]["hands"]
    assert [len(hand) for hand in hands] == match.game.left == sizes
    match.wait(3000)
    flip = {"event": "flip", "t": 3000, "cards": [hand[4] for hand in hands], "called": False}
    assert match.lines[2] == flip


@pytest.mark.parametrize(("top", "fitting"), [("5", "46"), ("A", "2K"), ("K", "AQ"), ("2", "A3")])
def test_ranks_form_a_circle_whatever_the_suit_or_deck(top, fitting):
    game = Match("stress", 4).game
    game.tops = [card(top + "D")] * 4
    found = [number for number in range(104) if game.first_fit(number, 0) == 0]
    assert [RANKS[number % 13] for number in found] == list(fitting) * 8


def test_a_played_slot_is_refilled_while_the_draw_pile_lasts():
    table = Position("4S 9S", "5H JH QH KH 6H", "3D TD")
    table.press(0, "5H")
    assert table.game.active[0] == card("6H")
    table.press(0, "6H")
    assert (table.game.active[0], table.game.left[0], table.game.tops[0]) == (NONE, 3, card("6H"))


@pytest.mark.parametrize("name", ["3D", "2H", "4S", "8C"])
def test_only_ones_own_active_cards_can_be_played(name):
    assert race().press(0, name) == []


@pytest.mark.parametrize(("aim", "pile"), [(0, 0), (2, 2), (UNAIMED, 0), (UNAIMED + 1, 2), (1, 2)])
def test_a_card_goes_on_its_pile_or_else_the_first_that_fits_from_the_mark(aim, pile):
    table = Position("4S 9S 6S", "5H KH", "TD", "QC")
    assert table.press(0, "5H", aim)[0]["pile"] == pile


@pytest.mark.parametrize("aim", [0, UNAIMED, UNAIMED + 1])
@pytest.mark.parametrize("late_ms", [0, 37, 800])
def test_a_lost_race_costs_nothing_and_shows_its_margin(aim, late_ms):
    table = race()
    table.press(0, "5H")
    [lost] = table.press(1, "3D", aim, after=late_ms)
    assert (lost["event"], lost["pile"], lost["by_ms"]) == ("lost", 0, late_ms)
    assert events(table.press(1, "TD", 1)) == ["play"]


def test_after_800_ms_it_is_a_miss():
    table = race()
    table.press(0, "5H")
    assert events(table.press(1, "3D", after=801)) == ["miss"]


@pytest.mark.parametrize("aim", [0, UNAIMED + 1])
def test_a_lost_card_is_never_sent_to_another_pile(aim):
    table = Position("4S 2S", "5H 6H", "3D KD")
    table.press(0, "5H")
    assert events(table.press(1, "3D", aim, after=20)) == ["lost"]
    assert events(table.press(1, "3D", 1)) == ["play"]


def test_the_allowance_reaches_back_over_several_plays():
    table = Position("4S 9S", "5H 6H 7H KH", "3D TD")
    for name in ("5H", "6H", "7H"):
        table.press(0, name, after=300)
    assert table.press(1, "3D", after=100)[0]["by_ms"] == 700


def test_a_second_press_follows_ones_own_unconfirmed_card():
    table = Position("4S 9S", "5H 6H KH", "TD")
    table.press(0, "5H")
    assert table.press(0, "5H") == []
    assert table.press(0, "6H", UNAIMED + 1, after=5)[0]["pile"] == 0


def test_a_race_can_be_lost_to_the_play_that_starts_a_countdown():
    table = Position("4S 9S", "5H KH", "3D KD")
    assert events(table.press(0, "5H")) == ["play", "countdown"]
    assert events(table.press(1, "3D", after=10)) == ["lost"]
    assert table.press(1, "KD") == []


def test_lock_outs_double_up_to_4_s_until_a_legal_play():
    table = race()
    for lock_ms in (1000, 2000, 4000, 4000):
        assert table.press(0, "KH")[0]["lock_ms"] == lock_ms
        assert table.press(0, "5H", after=lock_ms - 1) == table.press(0, "KH") == []
        table.wait(1)
    table.press(0, "5H")
    assert table.press(0, "KH")[0]["lock_ms"] == 1000


def test_a_flip_ends_a_lock_out_and_its_doubling():
    table = Position("4S 9S", "JH JD JC 2S 7H", "5D KD KC KS 2D QD")
    for after in (0, 1000, 2000):
        table.press(0, "JH", after=after)
    assert events(table.press(1, "5D")) == ["play", "countdown"]
    assert table.passing(2000)[0]["cards"] == ["7H", "QD"]
    assert table.press(0, "2S")[0]["lock_ms"] == 1000


@pytest.mark.parametrize(("bots", "span_ms"), [(0, 3000), (1, 2000)])
@pytest.mark.parametrize(("pick", "flipped"), [(None, "QH"), ("KH", "KH")])
def test_with_no_draw_pile_the_picked_or_first_card_is_flipped(bots, span_ms, pick, flipped):
    table = Position("4S 9S", "5H QH KH", "2D 2C 2H 2S 7D", bots=bots)
    assert table.press(0, "KH", verb=PICK) == []
    table.press(0, "5H")
    assert table.press(1, "2D", verb=PICK) == []
    if pick:
        assert events(table.press(0, pick, verb=PICK)) == ["pick"]
    assert table.passing(span_ms - 1) == []
    assert table.passing(1)[0]["cards"] == [flipped, "7D"]


def test_a_snapshot_with_a_pick_but_no_countdown_is_refused():
    """The picked card could be laid, and the next flip would then find its slot empty."""
    game = Position("4S 9S", "KD 2D", "KH 5H").game
    game.picks[1] = 1
    assert not game.consistent()


def test_flipping_ones_last_card_counts():
    table = Position("4S 9S", "5H KH", "2D 2C")
    table.press(0, "5H")
    result = table.passing(3000)[-1]
    assert (result["event"], result["reason"], result["winners"]) == ("round", "flip", [0])


@pytest.mark.parametrize(
    ("shouts", "winners", "ends_ms"),
    [
        ([(1, 0)], [1], 3),
        ([(0, 300), (1, 303)], [0], 303),
        ([(0, 300), (0, 301)], [0], 303),
        ([(0, 300), (1, 302)], [], 303),
        ([(1, 4999)], [1], 5002),
        ([(1, 5000)], [], 5000),
        ([(0, -1001), (0, 10), (1, 400)], [0], 13),
        ([(0, -1000), (0, 10), (1, 400)], [1], 403),
        ([(0, -1), (0, 999), (0, 1000)], [0], 1003),
    ],
)
def test_two_who_go_out_on_one_flip_race_to_shout(shouts, winners, ends_ms):
    """Times count from the flip."""
    table = Position("4S 9S", "5H KH", "2D", time_limit=3)
    table.press(0, "5H")
    game, flip_at = table.game, table.game.flip_at
    for seat, at_ms in shouts:
        table.wait(flip_at + at_ms - game.now)
        game.act(seat, SHOUT, 0, 0)
        assert game.consistent()
    table.wait(60_000)
    (result,) = [line for line in table.lines if line["event"] == "round"]
    assert (result["reason"], result["winners"], result["t"] - flip_at) == ("shout", winners, ends_ms)


def test_one_who_still_has_cards_can_neither_shout_nor_play_on():
    table = Position("4S 9S 9D", "5H KH", "2D", "QC AC QD")
    table.press(0, "5H")
    assert table.press(2, "QC", verb=SHOUT, after=2500) == []
    assert events(table.passing(500)) == ["flip"]
    assert table.game.playable(2) == 0 and table.game.first_fit(card("AC"), 0) == 0
    assert table.press(2, "AC") == table.press(2, "AC", verb=SHOUT) == []


def test_a_shout_means_nothing_while_cards_are_laid():
    table = Position("4S 9S", "5H", "TD")
    assert table.press(0, "5H", verb=SHOUT) == []


@pytest.mark.parametrize(("gap_ms", "winners"), [(0, []), (2, []), (3, [0])])
def test_two_last_cards_give_exactly_one_result(gap_ms, winners):
    table = Position("4S 9S", "5H", "TD")
    assert events(table.press(0, "5H")) == ["play"]
    table.wait(gap_ms)
    table.game.act(1, PLAY, card("TD"), 1)
    table.wait(60_000)
    assert [line["winners"] for line in table.lines if line["event"] == "round"] == [winners]
    assert (table.game.wins, table.game.playing, table.game.due) == ([len(winners), 0], 0, NEVER)


def test_a_standstill_brings_a_hint_and_then_the_right_to_call_despite_mashing():
    table = race()
    game = table.game
    table.press(0, "KH", after=4999)
    assert game.hint(0) == 0
    assert events(table.passing(1)) == ["hint"]
    assert (game.hint(0), game.hint(1)) == (0b0001, 0b0011)
    assert table.press(1, "AS", verb=CALL, after=4999) == []
    assert events(table.passing(1)) == ["stall"]
    assert table.press(1, "AS", verb=CALL)[0]["caller"] == 1
    assert table.press(0, "5H") == table.press(0, "AS", verb=CALL) == []
    assert table.passing(2000)[0]["called"] is True


@pytest.mark.parametrize(
    ("hand", "rules", "laid"),
    [
        ("5H 7H 6H 8H 9H", {"runs": 1}, "5H 6H 7H 8H"),
        ("3H 2H KH AH", {"runs": 1}, "3H 2H AH KH"),
        ("5H 4H 6H 6D", {"runs": 1}, "5H 6H"),
        ("5H QH QD QC 6H", {"runs": 1}, "5H"),
        ("5H 6H 7H", {}, "5H"),
    ],
)
def test_a_run_goes_on_away_from_the_top_and_takes_no_refill(hand, rules, laid):
    table = Position("4S 9S", hand, "TD", **rules)
    lines = table.press(0, hand[:2], verb=RUN)
    assert [(line["event"], line["card"], line["t"]) for line in lines] == [
        ("play", name, 3000) for name in laid.split()
    ]


def test_nobody_can_cut_into_a_run():
    table = Position("4S 9S", "5H 6H 7H KH", "4D TD", runs=1)
    table.press(0, "5H", verb=RUN)
    assert events(table.press(1, "4D")) == ["miss"]


def test_hidden_cards_play_only_when_turned_and_never_as_runs():
    table = Position("4S 9S", "5H 6H KH QH 7H", "TD", hidden=1, runs=1)
    assert table.press(0, "5H") == []
    assert events(table.press(0, "5H", verb=TURN)) == ["turn"]
    assert table.press(0, "5H", verb=TURN) == []
    table.press(0, "KH", verb=TURN)
    assert table.press(0, "5H") == []
    table.press(0, "5H", verb=TURN)
    assert events(table.press(0, "5H", verb=RUN)) == ["play"]
    assert table.game.turned[0] == NONE


def test_a_hint_never_says_which_hidden_card_fits():
    table = Position("4S 9S", "KH 5H QH", "KD", hidden=1)
    table.wait(5000)
    assert (table.game.hint(0), table.game.hint(1)) == (0b0111, 0)


@pytest.mark.parametrize(("other", "winners"), [("TD", [1]), ("TD KD", [])])
def test_on_time_the_fewest_cards_win_and_level_players_replay(other, winners):
    table = Position("4S 9S", "5H KH", other, time_limit=15)
    assert "round" not in events(table.passing(14_999))
    [result] = table.passing(1)
    assert (result["reason"], result["winners"], result["length_ms"]) == ("time", winners, 15_000)


@pytest.mark.parametrize(("target", "winners"), [(1, 0b10), (2, 0)])
def test_the_match_goes_to_the_first_with_enough_wins(target, winners):
    table = Position("4S 9S", "KH", "TD", wins=target)
    table.press(1, "TD", 1)
    table.wait(3)
    assert (table.game.finished, table.game.winners) == (target == 1, winners)


def test_a_race_is_counted_once_for_whoever_covered_the_wanted_card():
    table = Position("4S 9S JS", "5H KH", "3D KD", "6C QC KC")
    table.press(0, "5H")
    table.press(2, "6C", after=10)
    table.press(1, "3D", after=19)
    game = table.game
    assert (game.race_winner, game.races, game.closest_ms) == (0, [1, 0, 0], 29)
    assert events(table.press(1, "3D", after=100)) == ["lost"]
    assert (game.race_winner, game.races, game.closest_ms) == (NONE, [1, 0, 0], 29)


def test_nobody_wins_a_race_against_themselves():
    table = Position("4S 9S", "5H 3H KH", "TD KD")
    table.press(0, "5H")
    assert events(table.press(0, "3H", after=50)) == ["lost"]
    assert (table.game.races, table.game.closest_ms) == ([0, 0], NONE)
