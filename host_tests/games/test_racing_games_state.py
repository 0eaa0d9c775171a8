"""Stress and Four Alike keep all that changes in STATE, and play on from any state that they accept."""

import copy
import random

import pytest

from host_tests.matches import Match

SETUPS = [
    ("stress", 2, {"runs": 1, "handicap": 10}),
    ("stress", 3, {"hidden": 1, "time-limit": 45}),
    ("stress", 4, {}),
    ("firelike", 2, {}),
    ("firelike", 4, {}),
]


def parts(match):
    players = [match.game, *match.contest.bots]
    return players + [player.rng for player in players]


def values(part, name):
    value = getattr(part, name)
    return [value] if isinstance(value, int) else value


def fresh(name, seats, rules, seed):
    return Match(name, seats, rules, seed, (1 << seats) - 1, seed % 3)


def copy_state(source, target):
    for old, new in zip(parts(source), parts(target), strict=True):
        for name, low, high in old.STATE:
            assert all(low <= value <= high for value in values(old, name)), name
            assert len(values(old, name)) == len(values(new, name)), name
            setattr(new, name, copy.copy(getattr(old, name)))
    return target


@pytest.mark.parametrize("setup", SETUPS)
def test_a_match_copied_at_random_moments_goes_on_identically(setup):
    chance = random.Random(1)
    for seed in range(3):
        whole, relay = fresh(*setup, seed), fresh(*setup, seed)
        relayed = []
        while whole.game.round < 3:
            span_ms = chance.randrange(3000)
            for match in (whole, relay):
                if not match.game.playing:
                    match.game.deal()
                match.wait(span_ms)
            relayed += relay.lines[1:]
            relay = copy_state(relay, fresh(*setup, seed))
            assert relay.game.consistent()
        assert relayed == whole.lines[1:]


@pytest.mark.parametrize("setup", SETUPS)
def test_a_damaged_state_is_refused_or_can_be_played_on(setup):
    chance = random.Random(2)
    source = fresh(*setup, 2)
    verdicts = []
    for _ in range(300):
        if not source.game.playing:
            source = fresh(*setup, 2)
            source.game.deal()
        source.wait(chance.randrange(500))
        match = copy_state(source, fresh(*setup, 2))
        for part in [match.game] * 2 + match.contest.bots * 3:
            name, low, high = chance.choice(part.STATE)
            value = chance.choice([low, chance.randint(low, min(high, 100_000))])
            if isinstance(getattr(part, name), int):
                setattr(part, name, value)
            else:
                getattr(part, name)[chance.randrange(len(values(part, name)))] = value
        verdicts.append(match.game.consistent())
        if verdicts[-1]:
            end = match.game.now + 6000
            for _ in range(1000):
                if match.contest.due() > end:
                    break
                match.contest.advance(match.contest.due())
            assert match.contest.due() > end
            assert copy_state(match, fresh(*setup, 2)).game.consistent()
    assert 50 < sum(verdicts) < 280
