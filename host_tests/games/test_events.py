"""Each game tells exactly the events that it declares."""

import importlib
import random

import pytest

from kortkamp.match.contest import Contest
from kortkamp.rules import catalog, sign_events
from kortkamp.rules.signs import SignGame


def declared_in(module):
    return {value for name, value in vars(module).items() if name.isupper()}


@pytest.mark.parametrize("kind", range(len(catalog.GAMES)), ids=catalog.GAMES)
def test_bots_and_random_presses_bring_about_every_declared_event_and_no_other(kind):
    chance = random.Random(kind)
    told = set()
    verbs = 6 if catalog.GAMES[kind] == "stress" else 5
    for seed in range(200):
        rules = catalog.default_rules(kind)
        rules |= {name: chance.randrange(2) for name, _, _, high, *_ in catalog.RULES[kind] if high == 1}
        bots = chance.choice((0b000, 0b110, 0b111))
        contest = Contest(kind, 3, rules, seed, bots, seed % 3, lambda event, *_: told.add(event))
        game = contest.game
        game.deal()
        for _ in range(200):
            verb, a, b = (
                chance.randrange(verbs),
                chance.randrange(chance.choice((4, 104))),
                chance.randrange(2),
            )
            # Half of the time it waits for a sign, or it would end every round with a false one.
            if seed % 2 or not isinstance(game, SignGame) or game.signed:
                game.act(0, verb, a, b)
            contest.advance(game.now + chance.choices((50, 500, 31_000), (50, 50, 1))[0])

    declared = declared_in(importlib.import_module(f"kortkamp.games.{catalog.module_name(kind)}.events"))
    if isinstance(game, SignGame):
        declared |= declared_in(sign_events)
    assert told == declared
