"""Measures the Stress bots: `python -m host_tests.games.stress.figures` prints the manual's figures."""

import random
import statistics

from kortkamp.games.stress.rules import PLAY, UNAIMED
from kortkamp.match.contest import Contest
from kortkamp.rules import catalog

EASY, NORMAL, HARD = range(3)


def press(game, seat, slot):
    """What a card key sends."""
    card = game.active[4 * seat + slot]
    if card >= 0:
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
    """Takes this long over each card, counted from when it first has one that fits."""

    def __init__(self, card_ms=2500):
        self.card_ms = card_ms
        self.ready = False

    def move(self, game):
        slots = [slot for slot in range(4) if game.first_fit(game.active[slot], 0) >= 0 and not game.flip_at]
        if slots and self.ready:
            press(game, 0, slots[0])
        self.ready = bool(slots) and not self.ready
        return self.card_ms if self.ready else 100


def duel(first, level, rounds):
    """Seat 0, a bot's level or a scripted person, against a bot: its share of wins, and round lengths."""
    wins = [0, 0]
    lengths = []
    for seed in range(rounds):
        scripted = not isinstance(first, int)
        contest = Contest(0, 2, catalog.default_rules(0), seed, 2 if scripted else 3, level, lambda *_: None)
        game = contest.game
        if not scripted:
            contest.bots[0].level = first
        game.deal()
        while game.playing:
            contest.advance(game.now + first.move(game) if scripted else contest.due())
        if game.winner >= 0:
            wins[game.winner] += 1
        lengths.append(game.length_ms)
    return wins[0] / sum(wins), lengths


if __name__ == "__main__":
    for label, first, level in (
        ("masher against normal", Masher(), NORMAL),
        ("child against easy", Child(), EASY),
        *((f"two {name} bots", level, level) for level, name in enumerate(catalog.ALL_LEVELS[:3])),
    ):
        share, lengths = duel(first, level, 1000)
        print(f"{label}: wins {share:.1%}, median round {statistics.median(lengths) / 1000:.0f} s")
