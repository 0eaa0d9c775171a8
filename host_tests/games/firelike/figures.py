"""Measures the Four Alike bots: `python -m host_tests.games.firelike.figures` prints the manual's figures."""

import statistics

from host_tests.matches import finish_round
from kortkamp.match.contest import Contest
from kortkamp.rules import catalog


def contest(levels, rounds):
    """Seat 0's share of the decided rounds between bots of these levels, the redeals, and round lengths."""
    winners = []
    lengths = []
    for seed in range(rounds):
        seats = len(levels)
        match = Contest(1, seats, catalog.default_rules(1), seed, (1 << seats) - 1, 0, lambda *_: None)
        for bot, level in zip(match.bots, levels, strict=True):
            bot.level = level
        match.game.deal()
        finish_round(match)
        winners.append(match.game.winner)
        lengths.append(match.game.length_ms)
    redeals = winners.count(-1)
    return winners.count(0) / (rounds - redeals), redeals, lengths


if __name__ == "__main__":
    for levels in ((3, 3), (0, 0), (1, 1), (2, 2), (4, 4), (1, 1, 1), (1, 1, 1, 1)):
        share, redeals, lengths = contest(levels, 300)
        names = " against ".join(catalog.ALL_LEVELS[level] for level in levels)
        median_s = statistics.median(lengths) / 1000
        print(f"{names}: wins {share:.1%}, {redeals} redeals, median round {median_s:.0f} s")
