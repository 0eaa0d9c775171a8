"""What holds in both kinds of Gris whatever is pressed, and whatever state another board sends."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from host_tests.matches import Match
from host_tests.referee import gris, gris_table
from kortkamp.games.gris.rules import PICK, SIGN
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, NONE

REFEREES = {"gris": gris.referee, "gris-table": gris_table.referee}
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@st.composite
def setups(draw):
    name = draw(st.sampled_from(("gris", "gris", "gris-table")))
    seats = draw(st.integers(3, 8))
    rules = {
        rule[0]: draw(st.integers(rule[2], rule[3])) for rule in catalog.RULES[catalog.GAMES.index(name)]
    }
    return (
        name,
        seats,
        rules,
        draw(st.integers(0, 9999)),
        draw(st.integers(0, 2**seats - 1)),
        draw(st.integers(0, 2)),
    )


def parts(match):
    return [part for owner in (match.game, *match.contest.bots) for part in (owner, owner.rng)]


def values(part, name):
    value = getattr(part, name)
    return [value] if isinstance(value, int) else list(value)


def put(part, name, items):
    if isinstance(getattr(part, name), int):
        setattr(part, name, items[0])
    else:
        getattr(part, name)[:] = items


def copy_of(match, setup):
    twin = Match(*setup)
    for source, target in zip(parts(match), parts(twin), strict=True):
        for name, _, _ in source.STATE:
            put(target, name, values(source, name))
    return twin


def mash(match, chance, presses):
    """Real picks and copies, mixed with junk and with waits from none to longer than the idle pause."""
    game = match.game
    for _ in range(presses):
        if game.finished:
            return
        if not game.playing:
            game.deal()
        seat = chance.randrange(game.seats)
        roll = chance.random()
        if roll < 0.6 and hasattr(game, "hand") and game.hand(seat):
            game.act(seat, PICK, chance.choice(game.hand(seat)), game.ballot(chance.randrange(2)))
        elif roll < 0.8 and game.starter != NONE:
            game.act(seat, SIGN, chance.choice((game.sign_suit, 0)), 1)
        else:
            game.act(
                seat,
                chance.randrange(16),
                chance.randrange(chance.choice((4, 256))),
                chance.choice((0, 1, 255)),
            )
        match.wait(chance.choice((0, 0, 1, 50, 400, 1000, 1000, 31_000 if roll < 0.1 else 2000)))


@seeded
@given(setups())
def test_any_presses_leave_a_legal_record_and_a_state_that_can_be_sent(setup):
    match = Match(*setup)
    chance = random.Random(setup[3])
    for _ in range(15):
        mash(match, chance, 15)
        assert match.game.consistent()
        for part in parts(match):
            for name, low, high in part.STATE:
                assert all(low <= value <= high for value in values(part, name)), name
    REFEREES[setup[0]](match.lines)


@seeded
@given(setups(), st.integers(1, 80))
def test_a_copy_of_the_state_plays_on_identically(setup, presses):
    match = Match(*setup)
    mash(match, random.Random(setup[3]), presses)
    twin = copy_of(match, setup)
    for each in (match, twin):
        each.lines.clear()
        mash(each, random.Random(presses), 80)
    assert twin.lines == match.lines


@seeded
@given(setups())
def test_any_consistent_state_plays_on(setup):
    chance = random.Random(setup[3])
    match = Match(*setup)
    mash(match, chance, chance.randrange(1, 60))
    match.write = lambda line: None
    for _ in range(60):
        part = chance.choice((match.game, chance.choice(parts(match))))
        name, low, high = chance.choice(part.STATE)
        before = values(part, name)
        damaged = list(before)
        near = min(high, match.game.now + 2000)
        damaged[chance.randrange(len(damaged))] = chance.choice((low, high, chance.randint(low, near)))
        put(part, name, damaged)
        if not match.game.consistent() or match.game.now == NEVER:
            put(part, name, before)
    due = match.contest.due
    calls = iter(range(100_000))
    match.contest.due = lambda: (next(calls), due())[1]  # an endless advance runs out of calls
    mash(match, chance, 60)
    assert match.game.consistent()
