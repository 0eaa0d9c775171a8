import itertools
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tests.matches import Match
from host_tests.referee.stress import referee
from kortkamp.games.stress.rules import PICK, PLAY
from kortkamp.match.contest import Contest
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE


def test_the_reference_figures():
    rounds = 3000
    seen = Counter()
    choose = random.Random(1).choice
    rules = catalog.default_rules(0)
    for seed in range(rounds):
        contest = Contest(0, 2, rules, seed, 0, 0, lambda event, *_: seen.update([event]))
        game = contest.game
        game.deal()
        picked = False
        while game.playing:
            hands = [[c for c in game.active[4 * seat : 4 * seat + 4] if c >= 0] for seat in (0, 1)]
            if game.flip_at or 0 in game.left:
                for seat in filter(game.must_pick, (0, 1)):
                    picked = True
                    game.act(seat, PICK, choose(hands[seat]), 0)
                contest.advance(game.due)
                continue
            moves = [
                [
                    (seat, PLAY, c, p)
                    for c in hands[seat]
                    for p in (0, 1)
                    if (c - game.tops[p]) % 13 in (1, 12)
                ]
                for seat in (0, 1)
            ]
            game.act(*choose(choose([own for own in moves if own])))
        seen["both out" if game.winner < 0 else ("on a play", "on a flip")[game.reason]] += 1
        seen["picked"] += picked
    for name, share in {"on a play": 0.523, "on a flip": 0.394, "both out": 0.083, "picked": 0.835}.items():
        assert seen[name] / rounds == pytest.approx(share, abs=3 * (share * (1 - share) / rounds) ** 0.5)
    assert seen["countdown"] / rounds == pytest.approx(4.66, abs=0.1)
    assert seen["play"] / rounds == pytest.approx(37.0, abs=0.25)


RULE_SETS = st.fixed_dictionaries(
    {
        "runs": st.integers(0, 1),
        "hidden": st.integers(0, 1),
        "time-limit": st.sampled_from([0, 15]),
        "handicap": st.integers(-10, 10),
    }
)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.integers(2, 4), RULE_SETS, st.integers(0, 2**30 - 1))
def test_any_presses_lose_no_card_and_stuck_agrees_with_brute_force(seats, rules, seed):
    match = Match("stress", seats, rules, seed)
    game = match.game
    chance = random.Random(seed)
    buried = set()
    game.deal()
    dealt = sorted(game.deck[: game.cuts[-1]])
    emit = game.emit
    game.emit = lambda *event: (buried.update(game.tops), emit(*event))
    for _ in range(600):
        match.wait(chance.choice([0, 1, 2, 30, 400, 799, 801, 10_000 * (chance.random() < 0.1)]))
        seat = chance.randrange(seats)
        own = [c for c in game.active[4 * seat : 4 * seat + 4] if c >= 0] or [0]
        own += [c for c in own if game.first_fit(c, 0) >= 0] * 4
        if chance.random() < 0.9:
            game.act(seat, chance.randrange(6), chance.choice(own), chance.randrange(8))
        else:
            game.act(seat, chance.randrange(16), chance.randrange(256), chance.randrange(256))
        active = [c for c in game.active if c >= 0]
        drawn = [
            c
            for left, end in zip(game.left, game.cuts[1:], strict=True)
            for c in game.deck[end - left + 4 : end]
        ]
        assert sorted([*active, *drawn, *buried - {NONE}]) == dealt
        assert game.consistent()
        if NONE not in game.tops:
            gaps = {abs(c % 13 - top % 13) for c, top in itertools.product(active, game.tops)}
            assert game.stuck() == (not gaps & {1, 12})
        if not game.playing:
            break
    referee(match.lines)
