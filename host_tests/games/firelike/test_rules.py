import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tests.matches import Match
from host_tests.referee.firelike import referee
from kortkamp.games.firelike.rules import HOLD, STUCK, SWAP
from kortkamp.rules.game import NEVER, NONE


def started(seats=2, **rules):
    match = Match("firelike", seats, rules)
    match.game.deal()
    match.wait(3000)
    return match


def press(match, *action):
    before = len(match.lines)
    match.game.act(*action)
    return match.lines[before:]


def arrange(game, pile, rank):
    """Put three of `rank` in one of seat 0's piles and the fourth on the table. Returns the swap."""
    cards = game.cards + game.table
    for suit, place in enumerate((4 * pile, 4 * pile + 1, 4 * pile + 2, 48)):
        other = cards.index(rank + 13 * suit)
        cards[place], cards[other] = cards[other], cards[place]
    game.cards, game.table = cards[:48], cards[48:]
    return 0, SWAP, cards[4 * pile + 3], cards[48]


@pytest.mark.parametrize(("seats", "piles"), [(2, 6), (3, 4), (4, 3)])
def test_the_deal(seats, piles):
    deal = started(seats).lines[1]
    assert [[len(pile) for pile in own] for own in deal["piles"]] == [[4] * piles] * seats
    assert len({name for own in deal["piles"] for pile in own for name in pile} | set(deal["table"])) == 52


def test_a_deal_with_a_finished_pile_is_shuffled_again():
    game = Match("firelike").game
    orders = [list(range(52)), sorted(range(52), key=lambda card: card % 13)]
    game.rng.shuffle = lambda cards: cards.__setitem__(slice(None), orders.pop())
    game.deal()
    assert game.cards == list(range(48))


def test_no_swap_before_the_countdown_ends():
    match = Match("firelike")
    game = match.game
    game.deal()
    match.wait(2999)
    assert press(match, 0, SWAP, game.cards[0], game.table[0]) == []
    match.wait(1)
    assert press(match, 0, SWAP, game.cards[0], game.table[0])[0]["event"] == "swap"


def test_swapped_cards_take_each_others_places_and_that_pile_is_held():
    game = started().game
    gave, took = game.pile(1, 2)[3], game.table[1]
    game.act(1, SWAP, gave, took)
    assert (game.pile(1, 2)[3], game.table[1], game.held[1]) == (took, gave, 2)


@pytest.mark.parametrize(("late_ms", "by_ms"), [(0, 0), (800, 800), (801, None)])
def test_the_loser_of_a_race_gets_no_card(late_ms, by_ms):
    match = started()
    game = match.game
    wanted, before = game.table[0], game.pile(1, 0)
    game.act(0, SWAP, game.cards[0], wanted)
    match.wait(late_ms)
    [lost] = press(match, 1, SWAP, before[0], wanted)
    assert (lost["event"], lost["by_ms"], game.pile(1, 0)) == ("lost", by_ms, before)


def test_a_second_press_and_anothers_card_do_nothing():
    match = started()
    game = match.game
    gave, took = game.cards[0], game.table[0]
    assert press(match, 1, SWAP, gave, took) == []
    game.act(0, SWAP, gave, took)
    assert press(match, 0, SWAP, gave, game.table[1]) == press(match, 0, SWAP, game.cards[1], took) == []


def test_four_of_a_kind_is_laid_down_for_good_and_the_next_pile_taken_up():
    match = started()
    game = match.game
    assert [line["event"] for line in press(match, *arrange(game, 5, 0))] == ["swap", "down"]
    assert (game.held[0], game.piles_left(0), game.next_pile(0, 0, -1)) == (0, 5, 4)
    assert press(match, 0, HOLD, 5, 0) == press(match, 0, HOLD, 6, 0) == []
    assert press(match, 0, SWAP, game.pile(0, 5)[0], game.table[0]) == []
    assert press(match, 0, HOLD, 3, 0)[0]["pile"] == game.held[0] == 3


@pytest.mark.parametrize("target", [1, 2])
def test_the_first_to_lay_down_every_pile_wins(target):
    match = started(4, wins=target)
    game = match.game
    for pile in range(3):
        assert game.playing
        game.act(*arrange(game, pile, pile))
    assert match.lines[-1]["winners"] == [0]
    assert (game.playing, game.due, game.wins[0]) == (0, NEVER, 1)
    assert game.finished == game.winners == (target == 1)


def test_a_redeal_takes_everyone_and_a_laid_pile_clears_the_votes():
    match = started(3)
    game = match.game
    for seat, agrees in ((0, 1), (0, 1), (1, 1), (1, 0), (2, 1)):
        game.act(seat, STUCK, agrees, 0)
    assert game.stuck == 0b101
    game.act(*arrange(game, 0, 0))
    for seat in (1, 2, 0):
        assert game.playing
        game.act(seat, STUCK, 1, 0)
    assert (match.lines[-1]["winners"], game.winner, game.wins) == ([], NONE, [0, 0, 0])


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.integers(2, 4), st.integers(0, 2**30 - 1))
def test_any_presses_beside_a_bot_lose_no_card(seats, seed):
    match = Match("firelike", seats, seed=seed, bots=1, level=2)
    game = match.game
    chance = random.Random(seed)
    game.deal()
    for _ in range(400):
        stale = list(game.table)
        match.wait(chance.randrange(900))
        seat = chance.randrange(1, seats)
        if chance.random() < 0.7:
            own = game.pile(seat, chance.randrange(game.piles))
            game.act(seat, SWAP, chance.choice(own), chance.choice(stale))
        else:
            game.act(seat, chance.randrange(4), chance.choice([0, 1, 5, 51, 255]), chance.randrange(256))
        assert sorted(game.cards + game.table) == list(range(52))
        assert game.consistent()
    referee(match.lines)
