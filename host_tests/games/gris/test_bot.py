"""The bots of both kinds of Gris play whole, legal matches, on what their seats can see."""

import copy
import random
import statistics

import pytest

from host_tests.games.gris.figures import first_copy_ms
from host_tests.matches import Match, finish_round
from host_tests.referee import gris, gris_table
from kortkamp.games.gris.bot import GrisBot
from kortkamp.games.gris.rules import TOUCH
from kortkamp.rules import catalog
from kortkamp.rules.bits import count
from kortkamp.rules.game import NONE

REFEREES = {"gris": gris.referee, "gris-table": gris_table.referee}
SWITCHES = ("signs", "collect", "spoons", "both-ways", "double", "shout", "play-on")
CHANGES = {
    "gris": [("hand", 5), ("tempo", 0), ("tempo", 1), *((name, 1) for name in SWITCHES)],
    "gris-table": [("spoons", 1), ("double", 1), ("play-on", 1)],
}


def play_out(match):
    while not match.game.finished:
        assert match.game.round < 200
        match.play_round()


@pytest.mark.parametrize("name", REFEREES)
@pytest.mark.parametrize("seats", range(3, 9))
def test_each_rule_alone_and_in_combination_plays_to_a_pig(name, seats):
    chance = random.Random(seats)
    changes = CHANGES[name]
    mixed = [dict(chance.sample(changes, chance.randint(2, len(changes)))) for _ in range(3)]
    for seed, rules in enumerate([{}, *(dict([change]) for change in changes), *mixed]):
        match = Match(name, seats, rules, seed, 2**seats - 1, (seed + seats) % 3)
        play_out(match)
        REFEREES[name](match.lines)
        assert match.game.pigs and match.game.winners == 2**seats - 1 - match.game.pigs
        assert not rules.get("play-on") or count(match.game.winners) == 1
        assert not any(line["event"] == "idle" or line.get("reason") == "stalled" for line in match.lines)


@pytest.mark.parametrize("name", REFEREES)
def test_scripted_people_finish_although_presses_land_late_or_never(name):
    match = Match(name, 4, {"tempo": 0, "signs": 1})
    game = match.game
    people = [catalog.load("bot", match.kind).BOT(game, seat, 1, seat) for seat in range(4)]
    record = game.emit
    game.emit = lambda *event: [record(*event), *(person.notice(game, *event) for person in people)]
    chance = random.Random(1)
    presses = {}
    while not game.finished:
        assert game.now < 3_600_000
        if not game.playing:
            presses.clear()
            game.deal()
        match.wait(100)
        for seat, move in presses.pop(game.now, ()):
            game.act(seat, *move)
        for person in people:
            if person.due <= game.now and (move := person.think(game)) and chance.random() < 0.7:
                presses.setdefault(game.now + chance.choice((100, 300)), []).append((person.seat, move))
    REFEREES[name](match.lines)


@pytest.mark.parametrize("level", range(3))
def test_a_bot_moves_alike_whatever_the_other_hands_and_the_stock_hold(level, monkeypatch):
    think = GrisBot.think
    chance = random.Random(level)
    moves = []

    def think_twice(bot, game):
        other_bot, other = copy.copy(bot), copy.copy(game)
        other_bot.rng = copy.copy(bot.rng)
        hidden = [card for card in game.cards if card not in game.hand(bot.seat)]
        swapped = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
        for name in ("cards", "picks", "newest"):
            setattr(other, name, [swapped.get(card, card) for card in getattr(game, name)])
        other.passed_by = other.rng = None
        moves.append(think(bot, game))
        assert (think(other_bot, other), other_bot.due) == (moves[-1], bot.due)
        return moves[-1]

    monkeypatch.setattr(GrisBot, "think", think_twice)
    match = Match("gris", 4, {"signs": 1, "both-ways": 1}, level, 0b1111, level)
    for _ in range(3):
        match.play_round()
    assert sum(map(bool, moves)) > 40


def test_a_starved_bot_changes_suit():
    match = Match("gris", 3, seed=3, bots=0b001, level=2)
    game, bot = match.game, match.contest.bots[0]
    game.deal()
    match.wait(2000)
    wanted = bot.target
    game.newest[0] = NONE
    for _ in range(14):
        bot.notice(game, "pass", NONE, 0, 0)
    game.picks[0] = NONE
    bot.look_at = game.now
    _, card, _ = bot.think(game)
    assert bot.target != wanted and game.kind(card) == wanted


def test_better_bots_notice_sooner_and_a_bots_sign_sooner_than_a_persons():
    times = [[list(first_copy_ms(level, by_bot, 80)) for level in range(3)] for by_bot in (0, 1)]
    person, bot = ([statistics.median(each) for each in row] for row in times)
    assert person[0] > person[1] > person[2] > 1500 and bot[0] > bot[1] > bot[2]
    assert bot[1] < person[1] and bot[2] < person[2]
    everything = sum(times[0] + times[1], [])
    assert 250 < min(everything) and max(everything) < 8000


def test_mashing_delays_no_bot():
    quiet, mashed = (Match("gris", 4, bots=0b1110) for _ in range(2))
    for match in (quiet, mashed):
        match.game.deal()
    quiet.wait(20_000)
    for _ in range(1000):
        mashed.game.act(0, TOUCH, 0, 0)
        mashed.wait(20)
    assert mashed.lines == quiet.lines and quiet.game.passes == 4


@pytest.mark.parametrize("name", REFEREES)
def test_bots_can_take_over_in_the_middle_of_a_round(name):
    match = Match(name, 4)
    match.game.deal()
    for seat in range(4):
        match.wait(40_000)
        match.contest.seat_bot(seat)
    finish_round(match.contest)
    REFEREES[name](match.lines)
    assert sum(match.game.letters) == 1
