"""Measures the ladders on the rules alone: `python -m host_tests.games.ladders [ROUNDS]`."""

import itertools
import sys

from host_tests.games.firelike.figures import contest
from host_tests.games.gris.figures import letter_share
from host_tests.games.stress.figures import BEGINNER, Child, duel
from kortkamp.rules import catalog

# The stronger level's share of the decided rounds.
MEASURES = {
    "stress": lambda weaker, stronger, rounds: duel(stronger, weaker, rounds)[0],
    "firelike": lambda weaker, stronger, rounds: contest((stronger, weaker), rounds)[0],
    "gris": letter_share,
}


def steps(game):
    """Each level of the game's ladder, with the one above it."""
    return list(itertools.pairwise(catalog.ABOUT[catalog.GAMES.index(game)].ladder))


def slow_players_share(rounds):
    return duel(Child(5000), BEGINNER, rounds)[0]


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 1000
    print(f"stress: 5 s a card against beginner {slow_players_share(rounds):.1%}")
    for game, measure in MEASURES.items():
        for weaker, stronger in steps(game):
            pair = f"{catalog.ALL_LEVELS[stronger]} against {catalog.ALL_LEVELS[weaker]}"
            print(f"{game}: {pair} {measure(weaker, stronger, rounds):.1%}", flush=True)
