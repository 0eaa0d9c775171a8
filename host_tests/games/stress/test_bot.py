import itertools
import random
import statistics

import pytest

from host_tests.games.stress.figures import BEGINNER, EASY, HARD, NORMAL, Child, Masher, duel, played
from host_tests.matches import Match
from host_tests.referee.stress import referee
from kortkamp.games.stress.bot import BOT
from kortkamp.games.stress.rules import BY_SHOUT, TURN
from kortkamp.rules.game import NONE


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_bots_finish_every_rule_combination_legally_and_never_miss(seats):
    handicaps = (0, 10, -10) if seats == 2 else (0,)
    for seed, values in enumerate(itertools.product((0, 1), (0, 1), (0, 15), handicaps)):
        rules = dict(zip(("runs", "hidden", "time-limit", "handicap"), values, strict=True), wins=2)
        match = Match("stress", seats, rules, seed, (1 << seats) - 1, seed % 3)
        while not match.game.finished:
            match.play_round()
        referee(match.lines)
        assert "miss" not in {line["event"] for line in match.lines}


def test_a_masher_wins_under_a_third_against_normal():
    assert duel(Masher(), NORMAL, 1000)[0] < 1 / 3


def test_a_masher_never_wins_the_shout_even_against_the_slowest_bot():
    winners = [game.winner for game in played(Masher(), BEGINNER, 150) if game.reason == BY_SHOUT]
    assert len(winners) >= 5 and set(winners) == {1}


def test_under_one_round_in_a_hundred_is_a_draw():
    winners = [game.winner for game in played(Child(3000), BEGINNER, 300)]
    assert winners.count(NONE) < 3


def test_a_slow_child_usually_beats_easy():
    assert duel(Child(), EASY, 60)[0] > 0.6


def test_a_round_at_normal_takes_30_to_40_s():
    assert 30_000 <= statistics.median(duel(NORMAL, NORMAL, 100)[1]) <= 40_000


def test_the_best_level_takes_human_time_and_loses_races():
    match = Match("stress", rules={"wins": 9}, bots=0b11, level=HARD)
    for _ in range(8):
        match.play_round()
    moves = [line for line in match.lines if line["event"] in ("flip", "play")]
    pairs = itertools.pairwise(moves)
    assert min(b["t"] - a["t"] for a, b in pairs if (a["event"], b["event"]) == ("flip", "play")) >= 340
    assert {line["seat"] for line in match.lines if line["event"] == "lost"} == {0, 1}


def first_move(level, seed, tops, hand, rules=None):
    game = Match("stress", rules=rules).game
    game.deal()
    game.flip_at, game.tops, game.active = 0, tops, hand + [NONE] * 4
    bot = BOT(game, 0, level, seed)
    return next(filter(None, (bot.think(game) for _ in range(3))))


def test_only_the_best_level_thinks_two_cards_ahead():
    # On the four, the five leads on to the six and the seven, and the three to nothing.
    def choices(level):
        return {first_move(level, seed, [3, 11], [2, 4, 5, 6])[1] for seed in range(20)}

    assert (choices(HARD), choices(NORMAL)) == ({4}, {2, 4})


def test_the_best_level_spares_a_pile_that_it_needs():
    # The five fits the four and the six, but only the four takes the three.
    moves = {first_move(HARD, seed, [3, 5], [2, 4, 10, 10 + 13])[1:] for seed in range(20)}
    assert moves == {(2, 0), (4, 1)}


def test_a_bot_cannot_see_through_a_hidden_card():
    for seed in range(10):
        slots = set()
        for hand in ([4, 8, 9, 22], [8, 9, 22, 4]):
            verb, card, _ = first_move(HARD, seed, [3, 11], hand, {"hidden": 1})
            slots.add((verb, hand.index(card)))
        assert len(slots) == 1 and verb == TURN


def test_a_bot_calls_a_flip_on_a_player_who_has_left():
    match = Match("stress", bots=0b10)
    match.play_round()
    assert any(line.get("called") for line in match.lines)
    referee(match.lines)


@pytest.mark.parametrize("hidden", [0, 1])
def test_a_bot_copes_with_its_moves_landing_late_or_never(hidden):
    match = Match("stress", rules={"hidden": hidden}, bots=0b10)
    game = match.game
    chance = random.Random(1)
    brain = BOT(game, 0, NORMAL, 1)
    emit = game.emit
    game.emit = lambda *event: (emit(*event), brain.notice(game, *event))
    game.deal()
    while game.playing and game.now < 600_000:
        match.contest.advance(min(brain.due, match.contest.due()))
        move = brain.think(game) if brain.due <= game.now else None
        if move and chance.random() < 0.8:
            match.wait(chance.randrange(300))
            game.act(0, *move)
    assert not game.playing
    assert sum(line["event"] == "play" and line["seat"] == 0 for line in match.lines) > 8
    referee(match.lines)
