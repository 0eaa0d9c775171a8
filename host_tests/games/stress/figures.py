"""Measures the Stress bots: `python -m host_tests.games.stress.figures` prints the manual's figures."""

import random
import statistics
from collections import Counter

from kortkamp.games.stress.rules import BY_SHOUT, PLAY, SHOUT, UNAIMED
from kortkamp.match.contest import Contest
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE

EASY, NORMAL, HARD, BEGINNER = range(4)


def press(game, seat, slot):
    """What a card key sends."""
    card = game.active[4 * seat + slot]
    if game.must_shout(seat):
        game.act(seat, SHOUT, 0, 0)
    elif card >= 0:
        pile = game.first_fit(card, 0)
        game.act(seat, PLAY, card, pile if pile >= 0 else UNAIMED)


class Masher:
    """Presses a random card key eight times a second."""

    def __init__(self):
        self.random = random.Random(1)

    def move(self, game):
        press(game, 0, self.random.randrange(4))
        return 125


class Child:
    """Takes this long over each card, counted from when it first has one that fits, and 0.6 s to shout."""

    def __init__(self, card_ms=2500):
        self.card_ms = card_ms
        self.ready = False

    def move(self, game):
        if game.must_shout(0):
            if game.flip_at:
                return game.flip_at + 600 - game.now
            press(game, 0, 0)
        slots = [slot for slot in range(4) if game.first_fit(game.active[slot], 0) >= 0 and not game.flip_at]
        if slots and self.ready:
            press(game, 0, slots[0])
        self.ready = bool(slots) and not self.ready
        return self.card_ms if self.ready else 100


def played(first, level, rounds):
    """Each round, once it is over, of seat 0 against a bot. Seat 0 is a bot's level or a scripted person."""
    for seed in range(rounds):
        scripted = not isinstance(first, int)
        contest = Contest(0, 2, catalog.default_rules(0), seed, 2 if scripted else 3, level, lambda *_: None)
        game = contest.game
        if not scripted:
            contest.bots[0].level = first
        game.deal()
        while game.playing:
            contest.advance(game.now + first.move(game) if scripted else contest.due())
        yield game


def duel(first, level, rounds):
    """Seat 0's share of the wins, and the rounds' lengths."""
    games = list(played(first, level, rounds))
    winners = [game.winner for game in games if game.winner >= 0]
    return winners.count(0) / len(winners), [game.length_ms for game in games]


if __name__ == "__main__":
    for label, first, level in (
        ("masher against normal", Masher(), NORMAL),
        ("child against easy", Child(), EASY),
        ("slower child against beginner", Child(3000), BEGINNER),
        *((f"two {name} bots", level, level) for level, name in enumerate(catalog.ALL_LEVELS[:3])),
    ):
        games = list(played(first, level, 1000))
        wins = Counter(game.winner for game in games)
        shouts = Counter(game.winner for game in games if game.reason == BY_SHOUT)
        median_s = statistics.median(game.length_ms for game in games) / 1000
        print(
            f"{label}: wins {wins[0] / (wins[0] + wins[1]):.1%}, median round {median_s:.0f} s,"
            f" {wins[NONE]} draws, wins {shouts[0]} of {shouts.total()} races to shout"
        )
